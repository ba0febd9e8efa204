"""Adapters for functions that need `bytes` or text, or that give text for what was a `str`.

Each takes the library's function, and then the arguments of a call.
"""

from __future__ import annotations

import functools
import sys
from types import FunctionType, GeneratorType
from typing import Any, Callable

from tfcompat.core.patching import Function
from tfcompat.python2.runtime import text


def _call(function: Function, args: Any, kwargs: Any) -> object:
    return function(*args, **kwargs)


# Some repairs of a library look at who is calling.
_call_as_old_code = FunctionType(_call.__code__, {"__name__": "__main__"})


def with_strings(change: Callable[[str], object], value: Any) -> Any:
    """`value` with each string in it changed, through lists, tuples, dictionaries and arrays."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, (list, tuple)):
        if {int, float}.issuperset(map(type, value)):
            return value
        parts = [with_strings(change, each) for each in value]
        if hasattr(value, "_make"):
            return value._make(parts)
        return parts if isinstance(value, list) else tuple(parts)
    if type(value) is dict:
        return {key: with_strings(change, each) for key, each in value.items()}
    if getattr(getattr(value, "dtype", None), "kind", "") in ("O", "U") and hasattr(value, "flat"):
        from tfcompat.python2.modules import arrays

        return arrays.mapped(lambda each: with_strings(change, each), value)
    return value


def of_bytes(make: Function) -> Function:
    """For the callee of a call that seems to make an array of bytes."""
    if "numpy" not in sys.modules:
        return make
    from tfcompat.python2.modules import arrays

    return functools.partial(arrays.made_of_bytes, make)


def _changing(change: Callable[[str], object], real: Function, args: Any, kwargs: Any) -> object:
    changed = [change(each) if isinstance(each, str) else each for each in args]
    return _call_as_old_code(real, changed, kwargs)


def takes_bytes(real: Function, *args: object, **kwargs: object) -> object:
    """For each positional argument that is a string."""
    return _changing(text.to_bytes, real, args, kwargs)


def takes_bytes_after_a_name(real: Function, name: object, *args: object, **kwargs: Any) -> object:
    return takes_bytes(lambda *data: real(name, *data, **kwargs), *args)


def takes_unicode(real: Function, *args: object, **kwargs: object) -> object:
    named = {key: text.as_unicode(v) if isinstance(v, str) else v for key, v in kwargs.items()}
    return _changing(text.as_unicode, real, args, named)


def gives_str(real: Function, *args: object, **kwargs: object) -> object:
    """It gave `unicode` only if it was given one."""
    found = real(*args, **kwargs)
    if any(isinstance(each, str) and text.is_unicode(each) for each in args):
        return found
    if isinstance(found, GeneratorType):
        return (_as_str_in_place(each) for each in found)
    return _as_str_in_place(found)


def _as_str_in_place(found: Any) -> object:
    """A program prunes `os.walk` by changing the lists that it gives."""
    if isinstance(found, list):
        found[:] = map(_as_str_in_place, found)
    elif type(found) is tuple:
        return tuple(map(_as_str_in_place, found))
    return text.as_str(found) if isinstance(found, str) else found
