"""Recovers TensorFlow's error when its message quotes data that is not UTF-8.

TensorFlow fails to decode such a message, and raises that failure instead.
"""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import tf


def _recovered(failure: UnicodeDecodeError) -> Any:
    message = failure.object.decode("utf-8", "backslashreplace")
    # The class is lost. Messages that quote a name or a value are of these two.
    is_missing = "No such file or directory" in message
    kind = tf.errors.NotFoundError if is_missing else tf.errors.InvalidArgumentError
    return kind(None, None, message)


def recovering(native_call: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return native_call(*args, **kwargs)
        except UnicodeDecodeError as failure:
            raise _recovered(failure) from None

    return call
