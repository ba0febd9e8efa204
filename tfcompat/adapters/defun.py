"""`contrib.eager.defun`, which TensorFlow has replaced by the stricter `tf.function`."""

from __future__ import annotations

import functools
from typing import Callable, Sequence

from tfcompat.backend import private


class _Function(private.TfFunction):
    """Any trace may make variables, as ordinary ones outside the function, and is made once."""

    def _generate_scoped_tracing_options(self, scope: object, scope_type: object) -> object:
        return super()._generate_scoped_tracing_options(_create_as_usual, scope_type)

    def _compiler_with_scope(self, scope: object) -> object:
        # The same method, up to TensorFlow 2.13.
        return super()._compiler_with_scope(_create_as_usual)


def _create_as_usual(create: Callable[..., object], **arguments: object) -> object:
    return create(**arguments)


def defun(
    func: Callable[..., object] | None = None,
    input_signature: Sequence[object] | None = None,
    autograph: bool = True,
) -> Callable[..., object]:
    """Compile `func` into a graph function for each signature that it is called with."""
    if func is None:
        return functools.partial(defun, input_signature=input_signature, autograph=autograph)
    name = getattr(func, "__name__", "function")
    compiled = _Function(func, name, input_signature=input_signature, autograph=autograph)
    return private.make_decorator(func, compiled, "defun")
