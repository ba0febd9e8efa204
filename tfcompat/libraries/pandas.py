"""What pandas has removed, and has no other name for."""

from __future__ import annotations

from typing import Any, Iterable

from tfcompat.types import Array


def as_matrix(table: Any, columns: Iterable[object] | None = None) -> Array:
    return (table if columns is None else table[list(columns)]).values
