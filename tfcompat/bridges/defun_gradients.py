"""Keeps the gradient function that old code gives a `Defun`.

Only its own graph knows of that function, so a copy of the call would differentiate the body.
"""

from __future__ import annotations

import functools
from typing import Any, Callable, ContextManager

from tfcompat.bridges.overrides import overriding
from tfcompat.bridges.replaying import GRADIENT, custom_gradient
from tfcompat.namespace.backend import nest, private


def naming_defun_gradients() -> ContextManager[None]:
    """Each call of such a `Defun` names its gradient in an attribute, which a copy keeps."""
    return overriding(private("framework.function:_DefinedFunction"), "__call__", _call)


def _call(call: Callable[..., Any], defun: Any, *args: Any, **kwargs: Any) -> Any:
    result = call(defun, *args, **kwargs)
    op = getattr(nest.flatten(result)[0], "op", None)
    gradient = defun._python_grad_func
    if gradient is None and defun._grad_func is not None:
        gradient = functools.partial(_apply, defun._grad_func)
    if op is not None and gradient is not None:
        op._set_attr(GRADIENT, custom_gradient(gradient))
    return result


def _apply(grad_func: Callable[..., Any], op: Any, *gradients: Any) -> Any:
    return grad_func(*op.inputs, *gradients)
