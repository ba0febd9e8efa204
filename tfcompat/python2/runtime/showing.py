"""`str`, `repr` and formatting. A float had twelve digits, and a container showed escapes."""

from __future__ import annotations

import re
from typing import Any

from tfcompat.python2.runtime import text

_CONTAINERS = (list, tuple, dict, set, frozenset)
_ESCAPED_BYTE = re.compile(r"\\\\|\\udc([89a-f][\da-f])")
_HAS_NO_PRECISION = re.compile(r"(.?[<>=^])?[-+ ]?\d*,?", re.DOTALL)
_DIGITS = ".12"
_SAME = frozenset([int, str])
_IS_DEFINED_IN_PYTHON = 1 << 9


def to_text(value: Any) -> str:
    """What `print` and `%s` give, for which a `unicode` stays one."""
    kind: Any = type(value)
    if kind is str:
        return value
    if kind is int:
        return str(value)
    if kind is float or kind is complex:
        return format(value, _DIGITS)
    if kind in _CONTAINERS:
        return to_repr(value)
    if isinstance(value, (bytes, bytearray)):
        return text.from_bytes(value)
    if isinstance(value, BaseException) and kind.__str__ is BaseException.__str__:
        arguments = value.args
        return to_text(arguments[0] if len(arguments) == 1 else arguments or "")
    if kind is type:
        return to_repr(value)
    return str(value) if isinstance(value, str) else _with_byte_escapes(str(value))


def to_str(object: Any = "") -> str:
    if type(object) is int:
        return str(object)
    shown = to_text(object)
    return text.encode(shown) if isinstance(object, str) and text.is_unicode(shown) else shown


def to_repr(value: Any) -> str:
    try:
        return _repr(value)
    except RecursionError:  # It contains itself.
        return repr(value)


def _repr(value: Any) -> str:
    kind: Any = type(value)
    if kind is int or kind is float:
        return repr(value)
    if isinstance(value, str) and (kind is str or kind.__module__ in ("numpy", __name__)):
        return "u" + ascii(str(value)) if text.is_unicode(value) else repr(text.to_bytes(value))[1:]
    if isinstance(value, bytes):
        return repr(bytes(value))[1:]
    if kind is dict:
        return "{" + ", ".join(f"{_repr(key)}: {_repr(value[key])}" for key in value) + "}"
    if kind in _CONTAINERS:
        items = ", ".join(map(_repr, value))
        if kind is tuple:
            return f"({items},)" if len(value) == 1 else f"({items})"
        return f"[{items}]" if kind is list else f"{kind.__name__}([{items}])"
    if kind is type and not value.__flags__ & _IS_DEFINED_IN_PYTHON:
        module = "exceptions." * (
            issubclass(value, BaseException) and value.__module__ == "builtins"
        )
        return repr(value).replace("class '", f"type '{module}")
    if isinstance(value, BaseException) and kind.__repr__ is BaseException.__repr__:
        return kind.__name__ + _repr(value.args)
    return _with_byte_escapes(repr(value))


def _with_byte_escapes(shown: str) -> str:
    if "\\udc" not in shown:
        return shown
    return _ESCAPED_BYTE.sub(lambda found: f"\\x{found[1]}" if found[1] else found[0], shown)


class _Float(float):
    def __str__(self) -> str:
        return float.__format__(self, _DIGITS)

    def __format__(self, spec: str) -> str:
        return float.__format__(self, spec + _DIGITS if _HAS_NO_PRECISION.fullmatch(spec) else spec)


class _String(str):
    __repr__ = to_repr


class _Shown:
    """Stands for a value that is about to be formatted."""

    def __init__(self, value: Any) -> None:
        self.__value = value

    def __str__(self) -> str:
        return to_text(self.__value)

    def __repr__(self) -> str:
        return to_repr(self.__value)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __getitem__(self, key: object) -> object:
        return _shown(self.__value[key])

    def __getattr__(self, name: str) -> object:
        return _in_a_field(getattr(self.__value, name))


def _shown(value: Any) -> object:
    kind = type(value)
    if kind is float:
        return _Float(value)
    if kind is str:
        return value if value.isascii() else _String(value)
    is_changed = kind in _CONTAINERS or isinstance(value, (bytes, bytearray, BaseException, type))
    return _Shown(value) if is_changed else value


def _in_a_field(value: Any) -> object:
    """Any object could be padded, and NumPy's floats were formatted as Python's."""
    kind: Any = type(value)
    if kind.__name__ in ("float16", "float32", "float64"):
        return _Float(value)
    is_array = kind.__name__ == "ndarray" and value.ndim
    return _Shown(value) if is_array or kind.__format__ is object.__format__ else _shown(value)


def formatted(values: Any, has_a_repr: bool = True) -> object:
    """The right side of `%`."""
    if not isinstance(values, tuple):
        return _shown(values)
    is_same = not has_a_repr and _SAME.issuperset(map(type, values))
    return values if is_same else tuple(map(_shown, values))


def format_method(*args: Any, **kwargs: object) -> str:
    """A field may have any name, so the template has none."""
    if not kwargs and _SAME.issuperset(map(type, args)) and "!r" not in args[0]:
        return str.format(*args)
    kwargs = {name: _in_a_field(each) for name, each in kwargs.items()}
    return str.format(args[0], *map(_in_a_field, args[1:]), **kwargs)


def format_value(value: object, spec: str = "") -> str:
    return format(_in_a_field(value), spec)
