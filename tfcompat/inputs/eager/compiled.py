"""`defun`, for a call that comes while a read is waiting for its batch."""

from __future__ import annotations

import functools
from typing import Any, Callable

from tfcompat.adapters.wrapping import like
from tfcompat.inputs.eager import provenance, scope
from tfcompat.types import Structure


def runs_at_once(defun: Callable[..., Any]) -> Callable[..., Any]:
    """A call without a record among its arguments is a step of the program, not of the pipeline."""

    @like(defun)
    def compiling(
        func: Callable[..., Structure] | None = None, *args: Any, **kwargs: Any
    ) -> object:
        if func is None:
            return lambda function: compiling(function, *args, **kwargs)
        compiled = defun(func, *args, **kwargs)
        compiled.__class__ = _leaving_the_scope(compiled.__class__)
        return compiled

    return compiling


@functools.lru_cache(maxsize=None)
def _leaving_the_scope(original: Any) -> type:
    def call(self: object, *args: Any, **kwargs: Any) -> Structure:
        if scope.is_active() and not scope.records_in((args, kwargs)):
            scope.leave()
            provenance.note_eager_random()  # It may be meant to draw for each record.
        return original.__call__(self, *args, **kwargs)

    return type(original.__name__, (original,), {"__call__": call})
