"""Keeps the gradient function that old code gives a `Defun`.

Only its own graph knows of that function, so a copy of the call would differentiate the body.
"""

from __future__ import annotations

import functools
from typing import Any, ContextManager

from tfcompat.backend import members, nest, private
from tfcompat.bridges.replaying import GRADIENT, custom_gradient
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Graph, Structure

_PATCH = Patch(When.BRIEFLY, "A module keeps the gradient of a `Defun`.", "a Defun's __call__")


def naming_defun_gradients(graph: Graph) -> ContextManager[None]:
    """Each call of such a `Defun` names its gradient in an attribute, which a copy keeps."""
    call = functools.partial(_call, graph)
    return _PATCH.in_this_thread(private.DefinedFunction, "__call__", call)


def _call(graph: Graph, call: Function, defun: Any, *args: object, **kwargs: object) -> Structure:
    defun, gradient = members.without_gradient(defun, graph)
    result = call(defun, *args, **kwargs)
    op = getattr(nest.flatten(result)[0], "op", None)
    if op is not None and gradient is not None:
        private.set_attribute(op, GRADIENT, custom_gradient(gradient))
    return result
