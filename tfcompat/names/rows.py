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


def from_files(module: str, package: str, files: dict[str, str]) -> dict[str, str]:
    """Rows for the names in each file of a package. `old=new` is a name that we spell otherwise."""
    return {
        f"{module}.{name.partition('=')[0]}": f"{package}.{file}:{name.rpartition('=')[2]}"
        for file, names in files.items()
        for name in names.split()
    }


def namesakes(module: str, other: str, names: str) -> dict[str, str]:
    """Rows that lead from each name in `module` to the same name in `other`."""
    return {f"{module}.{name}": f"{other}.{name}" for name in names.split()}
