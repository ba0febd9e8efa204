"""Attaches a value to an eager tensor for as long as the tensor lives."""

from __future__ import annotations

import weakref
from typing import Generic, TypeVar

from tfcompat.types import Tensor

_Value = TypeVar("_Value")


class Tags(Generic[_Value]):
    """An attribute would not do: on Python 3.11, an eager tensor never frees its attributes."""

    def __init__(self) -> None:
        self._by_id: dict[int, tuple[object, _Value]] = {}

    def set(self, tensor: Tensor, value: _Value) -> None:
        key, forget = id(tensor), self._by_id.pop
        self._by_id[key] = weakref.ref(tensor, lambda _: forget(key, None)), value

    def get(self, tensor: Tensor) -> _Value | None:
        entry = self._by_id.get(id(tensor))
        return None if entry is None else entry[1]
