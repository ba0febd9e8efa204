"""The built-in functions and types that have gone or changed."""

from __future__ import annotations

import importlib
import itertools
import sys
from types import ModuleType
from typing import Any, Iterable, Iterator

from tfcompat.core.patching import Function
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.python2.modules import tables
from tfcompat.python2.runtime import incoming, showing, text
from tfcompat.python2.runtime.members import member

_MISSING: Any = object()


class _UnicodeType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, str) and not text.is_bytes(instance)

    def __getattr__(cls, name: str) -> object:
        # NumPy takes any object with a `dtype` for one.
        return (
            sys.modules["numpy"].dtype(str) if name == "dtype" else type.__getattribute__(cls, name)
        )


class Unicode(str, metaclass=_UnicodeType):
    def __new__(
        cls, string: Any = "", encoding: str | None = None, errors: str | None = None
    ) -> Any:
        if encoding or errors:
            made = text.decode(string, encoding, errors or "strict")
        elif hasattr(type(string), "__unicode__"):
            made = text.by_default(string.__unicode__())
        else:
            made = text.by_default(showing.to_text(string))
        return made if cls is Unicode else str.__new__(cls, made)


def is_instance(value: object, kinds: Any) -> bool:
    if isinstance(kinds, tuple):
        return any(is_instance(value, each) for each in kinds)
    if kinds is str:
        return isinstance(value, str) and not text.is_unicode(value)
    # NumPy's default integer was an `int`.
    return isinstance(value, kinds) or (kinds is int and type(value).__name__ == "int64")


class _BaseStringType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, str)


class BaseString(metaclass=_BaseStringType):
    pass


def type_of(value: object, wanted: Any) -> type:
    """For `type(value) == wanted`. A string of ASCII alone has the type that is wanted."""
    if type(value) is not str or text.is_bytes(value):
        return type(value)
    kinds = wanted if isinstance(wanted, (list, tuple, set)) else [wanted]
    return Unicode if text.is_unicode(value) or Unicode in kinds else str


def range_list(*ends: int) -> list[int]:
    return list(range(*ends))


def map_list(function: Any, *iterables: Iterable[Any]) -> list[Any]:
    """It went on to the end of the longest."""
    function = showing.to_str if function is str else function
    if len(iterables) == 1:
        items = incoming.each(iterables[0])
        made = list(items) if function is None else [function(each) for each in items]
    else:
        rows = itertools.zip_longest(*map(incoming.each, iterables))
        made = list(rows) if function is None else [function(*each) for each in rows]
    return incoming.result(made)


def filter_list(function: Function | None, iterable: Iterable[Any]) -> object:
    kept = filter(function, incoming.each(iterable))
    if isinstance(iterable, str):
        return "".join(kept)
    return tuple(kept) if isinstance(iterable, tuple) else list(kept)


def zip_list(*iterables: Iterable[Any]) -> list[tuple[Any, ...]]:
    if not {list, tuple}.issuperset(map(type, iterables)) or len(iterables) < 16:
        iterables = tuple(map(incoming.each, iterables))
    return list(zip(*iterables))


def iterator(source: Any, *sentinel: object) -> Iterator[Any]:
    return iter(lambda: incoming.result(source()), *sentinel) if sentinel else iter(source)


def until_stopped(items: Iterator[Any]) -> Iterator[Any]:
    """A `StopIteration` inside a generator expression ended it."""
    try:
        yield from items
    except RuntimeError as error:
        if not isinstance(error.__cause__, StopIteration):
            raise


def get_attribute(owner: object, name: str, default: object = _MISSING) -> object:
    try:
        return member(owner, name) if name in tables.ALL_MEMBERS else as_old_code(owner, name)
    except AttributeError:
        if default is _MISSING:
            raise
        return default


def has_attribute(owner: object, name: str) -> bool:
    """It took any error for a no."""
    try:
        get_attribute(owner, name)
    except Exception:
        return False
    return True


def byte_array(*args: Any) -> bytearray:
    is_str = len(args) == 1 and isinstance(args[0], str)
    return bytearray(text.to_bytes(args[0])) if is_str else bytearray(*args)


def memory_view(data: Any) -> memoryview:
    return memoryview(text.to_bytes(data) if isinstance(data, str) else data)


def buffer(data: object, offset: int = 0, size: int = -1) -> str:
    return text.from_bytes(
        memory_view(data).tobytes()[offset : None if size < 0 else offset + size]
    )


def octal(number: int) -> str:
    return oct(number).replace("0o0", "0").replace("o", "")


def apply(function: Function, args: Iterable[object] = (), kwargs: Any = None) -> object:
    return function(*args, **(kwargs or {}))


def reload(module: ModuleType) -> ModuleType:
    return module if module is sys else importlib.reload(module)
