"""Turns the `bytes` that libraries give into Python 2's `str`, and dictionary views into lists.

These run for most expressions, so a value of a type that needs nothing costs one lookup.
"""

from __future__ import annotations

import collections
import itertools
import operator
from collections.abc import MappingView
from types import GeneratorType
from typing import Any, Callable, Iterable

from tfcompat.core.targets import resolve
from tfcompat.python2 import own_files
from tfcompat.python2.runtime.text import from_bytes

Converter = Callable[[Any], Any]
_HERE = "tfcompat.python2.modules"
# By the name of a class or its base, so that no library has to be imported.
_CONVERTERS = {
    "ndarray": f"{_HERE}.arrays:incoming",
    "Series": f"{_HERE}.frames:incoming",
    "RepeatedScalarContainer": f"{_HERE}.messages:repeated",
    "RepeatedScalarFieldContainer": f"{_HERE}.messages:repeated",
}
_CONTAINERS = (list, tuple, dict)
# A container is judged by this many elements, and those by their first.
_SAMPLE = 16
_DEEPEST = 16

_converters: dict[type, Converter] = {}
# The types that need nothing, with the containers and without them.
_plain: set[type] = set()
_atoms: set[type] = set()
_plain_iterables = {
    *(range, str, dict, set, frozenset, enumerate, collections.defaultdict, collections.Counter),
    *(type(iter(getattr({}, view)())) for view in ("keys", "values", "items")),
}


def value(found: Any) -> Any:
    """For an attribute or an element. A container's own elements are checked as they are read."""
    if type(found) in _plain:
        return found
    convert = _converters.get(type(found)) or _learn(type(found))
    return found if convert is None else convert(found)


def result(found: Any) -> Any:
    """For what a call gives. A container may go straight on to `join` or `set`."""
    if type(found) in _atoms:
        return found
    if isinstance(found, _CONTAINERS):
        return fetched(found) if _seems_to_hold_bytes(found) else found
    return value(found)


def fetched(found: Any, depth: int = 0) -> Any:
    """For what a session gives, all the way down. It copies only what has to change."""
    if not isinstance(found, _CONTAINERS) or depth > _DEEPEST:
        return value(found)
    old = [*dict.keys(found), *dict.values(found)] if isinstance(found, dict) else found
    if _atoms.issuperset(map(type, old)):
        return found
    new = [fetched(each, depth + 1) for each in old]
    if all(map(operator.is_, old, new)):
        return found
    if isinstance(found, dict):
        copy = found.copy()
        copy.clear()
        copy.update(dict(zip(new, new[len(found) :])))
        return copy
    return found._make(new) if hasattr(found, "_make") else type(found)(new)


def each(items: Any) -> Iterable[Any]:
    """For what a loop goes through."""
    kind = type(items)
    if kind in _plain_iterables:
        return items
    if kind is list or kind is tuple:
        return items if not items or type(items[0]) is not bytes else fetched(items)
    if kind is GeneratorType and items.gi_frame is not None:
        names = items.gi_frame.f_globals
        if own_files.is_own(names.get("__name__"), names.get("__file__")):
            return items
    if kind.__name__ == "ndarray" and items.dtype.kind not in "OSV":
        return items
    return map(result, items)


def holds_bytes(found: Any) -> bool:
    """Judged by the first element at each level."""
    for _ in range(_DEEPEST):
        if isinstance(found, (list, tuple)) and found:
            found = found[0]
        elif isinstance(found, dict) and dict.__len__(found):
            key, found = next(iter(dict.items(found)))
            found = key if isinstance(key, bytes) else found
        elif type(found).__name__ == "ndarray" and found.size and found.dtype.kind in "OS":
            found = found.flat[0]
        else:
            break
    return isinstance(found, bytes)


def _seems_to_hold_bytes(found: Any) -> bool:
    if isinstance(found, dict):
        # A subclass, such as SciPy's `dok_matrix`, may go through something else.
        keys, values = dict.keys(found), dict.values(found)
        sample = [*itertools.islice(keys, 1), *itertools.islice(values, _SAMPLE)]
    else:
        sample = (
            found[:_SAMPLE] if type(found) in _CONTAINERS else [*itertools.islice(found, _SAMPLE)]
        )
    return not _atoms.issuperset(map(type, sample)) and any(map(holds_bytes, sample))


def _learn(kind: type) -> Converter | None:
    bases = itertools.filterfalse(own_files.is_own_class, kind.__mro__)
    targets = (_CONVERTERS.get(base.__name__) for base in bases)
    target = next(filter(None, targets), None)
    if target is not None:
        _converters[kind] = resolve(target)
    elif issubclass(kind, bytes):
        _converters[kind] = from_bytes
    elif issubclass(kind, MappingView):
        _converters[kind] = lambda view: result(list(view))
    else:
        _plain.add(kind)
        _atoms.update([] if issubclass(kind, _CONTAINERS) else [kind])
    return _converters.get(kind)


for _kind in (bool, int, float, str, type(None)):
    _learn(_kind)
