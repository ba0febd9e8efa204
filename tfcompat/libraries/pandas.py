"""What pandas has removed, and has no other name for."""

from __future__ import annotations

from typing import Iterable

from tfcompat.types import Array, Frame


def as_matrix(table: Frame, columns: Iterable[object] | None = None) -> Array:
    return (table if columns is None else table[list(columns)]).values
