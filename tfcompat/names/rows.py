"""Helpers for writing tables. A target is "module" or "module:attribute"; "a|b" tries each."""

from __future__ import annotations

from typing import TypeVar

_Row = TypeVar("_Row")


def spread(rows: dict[str, _Row]) -> dict[str, _Row]:
    """Give each of the space-separated names in a key its own row."""
    return {name: value for names, value in rows.items() for name in names.split()}


def under(module: str, names: str) -> str:
    return " ".join(f"{module}.{name}" for name in names.split())


def from_module(module: str, home: str, names: str) -> dict[str, str]:
    """Rows for names that `home` defines under the same spelling."""
    return {f"{module}.{name}".lstrip("."): f"{home}:{name}" for name in names.split()}
