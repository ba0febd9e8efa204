"""The strings that pass between the program and TensorFlow."""

from __future__ import annotations

import functools
from typing import Any, Iterator

from tfcompat.backend import private, tf
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.python2.modules import conversion
from tfcompat.python2.runtime import incoming, showing, text
from tfcompat.python2.runtime.outgoing import with_strings
from tfcompat.types import Dataset, Feeds, Session, Structure, Tensor


def _raw(value: Structure) -> Structure:
    return with_strings(text.to_bytes, value)


@patches(When.LEGACY)
def apply(patch: Patch) -> None:
    """Under --python2, a constant, a feed or a path may be a `str` that holds any bytes."""

    @patch.around(private.compat, "as_bytes")
    def encoding(real: Function, bytes_or_text: Any, *args: object, **kwargs: object) -> object:
        if isinstance(bytes_or_text, str) and text.is_bytes(bytes_or_text):
            return text.to_bytes(bytes_or_text)
        return real(bytes_or_text, *args, **kwargs)

    def decoding(real: Function) -> Function:
        def decoded(*args: object, **kwargs: object) -> object:
            found = real(*args, **kwargs)
            return text.as_unicode(found) if isinstance(found, str) else found

        return decoded

    for name in "as_str", "as_text", "path_to_str":
        patch.wrap(private.compat, name, decoding)

    @patch.around(private.constant_op, "convert_to_eager_tensor")
    def converting(real: Function, value: object, *args: object, **kwargs: object) -> Tensor:
        return real(_raw(value) if _starts_with_text(value) else value, *args, **kwargs)

    @patch.around(private.summary_writer.SummaryToEventTransformer, "add_summary")
    def adding(real: Function, self: object, summary: object, *args: Any, **kwargs: Any) -> None:
        real(self, _raw(summary), *args, **kwargs)

    patch.wrap(private.autograph_parser, "parse_entity", conversion.translating)

    @patch.around(private.BaseSession, "run")
    def running(
        real: Function,
        self: Session,
        fetches: Structure,
        feed_dict: Feeds | None = None,
        *args: object,
        **kwargs: object,
    ) -> Structure:
        if feed_dict and any(map(_may_take_text, feed_dict)):
            feed_dict = {
                key: _raw(value) if _may_take_text(key) else value
                for key, value in feed_dict.items()
            }
        return real(self, fetches, feed_dict, *args, **kwargs)


def _may_take_text(key: Tensor) -> bool:
    return getattr(key, "dtype", tf.string) is tf.string


def _starts_with_text(value: Any) -> bool:
    while isinstance(value, (list, tuple)) and value:
        value = value[0]
    return isinstance(value, str) or getattr(getattr(value, "dtype", None), "kind", "") in (
        "O",
        "U",
    )


def py_func(real: Function, func: Function, *args: object, **kwargs: object) -> Structure:
    @functools.wraps(func, updated=())
    def with_strings_of_python_2(*values: object) -> Structure:
        return _raw(func(*map(incoming.value, values)))

    return real(with_strings_of_python_2, *args, **kwargs)


def from_generator(real: Function, generator: Function, *args: object, **kwargs: object) -> Dataset:
    def elements(*values: object) -> Iterator[Structure]:
        return map(_raw, generator(*map(incoming.value, values)))

    return real(elements, *args, **kwargs)


def open_file(real: Function, name: str, mode: str = "r") -> object:
    return real(name, mode if "b" in mode else mode[0] + "b" + mode[1:])


def read_file_to_string(real: Function, filename: str, binary_mode: bool = True) -> bytes:
    return real(filename, True)


def as_bytes(real: Function, bytes_or_text: Any, encoding: str = "utf-8") -> object:
    is_raw = isinstance(bytes_or_text, str) and text.is_bytes(bytes_or_text)
    return bytes_or_text if is_raw else real(bytes_or_text, encoding)


def as_str(real: Function, bytes_or_text: object, encoding: str = "utf-8") -> object:
    return as_bytes(tf.compat.as_bytes, bytes_or_text, encoding)


def as_str_any(real: Function, value: object) -> str:
    return showing.to_str(value)


def as_text(real: Function, bytes_or_text: Any, encoding: str = "utf-8") -> str:
    is_raw = isinstance(bytes_or_text, str) and text.is_bytes(bytes_or_text)
    return real(text.to_bytes(bytes_or_text) if is_raw else bytes_or_text, encoding)
