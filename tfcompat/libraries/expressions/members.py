"""Methods that built-in types have lost."""

from __future__ import annotations

import functools
from typing import Any

from tfcompat.core.patching import Function
from tfcompat.types import Array


def _itemset(array: Array, *index_and_value: Any) -> None:
    *index, value = index_and_value
    where = index[0] if len(index) == 1 else tuple(index) or 0
    (array if isinstance(where, tuple) else array.flat)[where] = value


def _newbyteorder(array: Array, new_order: str = "S") -> Array:
    return array.view(array.dtype.newbyteorder(new_order))


def _ptp(array: Array, *args: object, **kwargs: object) -> Array:
    import numpy as np

    return np.ptp(np.asanyarray(array), *args, **kwargs)


def _method(name: str) -> Function:
    return lambda value, *args, **kwargs: getattr(value, name)(*args, **kwargs)


_OF_NUMPY: dict[str, Function] = {
    "itemset": _itemset,
    "newbyteorder": _newbyteorder,
    "ptp": _ptp,
    "tostring": _method("tobytes"),
}
_REMOVED: dict[str, dict[str, Function]] = {
    "array.array": {"fromstring": _method("frombytes"), "tostring": _method("tobytes")},
    "numpy.generic": _OF_NUMPY,
    "numpy.ndarray": _OF_NUMPY,
    "xml.etree.ElementTree.Element": {"getchildren": list, "getiterator": _method("iter")},
    "xml.etree.ElementTree.ElementTree": {"getiterator": _method("iter")},
}


def removed(value: object, name: str) -> Function | None:
    found = _removed_from(type(value), name)  # type: ignore[arg-type]
    return None if found is None or hasattr(value, name) else functools.partial(found, value)


@functools.lru_cache(maxsize=256)
def _removed_from(kind: type, name: str) -> Function | None:
    tables = (_REMOVED.get(f"{each.__module__}.{each.__name__}", {}) for each in kind.__mro__)
    return next((table[name] for table in tables if name in table), None)
