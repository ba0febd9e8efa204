"""Members that objects have lost. Each function gives one, or raises `AttributeError`."""

from __future__ import annotations

import functools
from typing import Any

from tfcompat.core.patching import Function


def _iterating(name: str, owner: Any) -> Function:
    view = getattr(owner, name)
    return lambda *unbound: iter(view(*unbound))


iteritems, iterkeys, itervalues = (
    functools.partial(_iterating, name) for name in ("items", "keys", "values")
)


def _renamed(name: str) -> Function:
    return lambda owner: getattr(owner, name)


viewitems, viewkeys, viewvalues = map(_renamed, ("items", "keys", "values"))
next, xreadlines, im_func, im_self = map(_renamed, ("__next__", "__iter__", "__func__", "__self__"))
func_code, func_defaults, func_globals, func_name, func_doc = map(
    _renamed, ("__code__", "__defaults__", "__globals__", "__name__", "__doc__")
)


def has_key(owner: Any) -> Function:
    return owner.keys and owner.__contains__


def message(owner: object) -> object:
    if not isinstance(owner, BaseException):
        raise AttributeError("message")
    return owner.args[0] if len(owner.args) == 1 else ""
