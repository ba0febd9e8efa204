"""Finds the source files that a program imports, without running any of it."""

from __future__ import annotations

import ast
import os
from typing import Iterator, Sequence

_INIT = "__init__.py"


def steps_of(module: str, folders: Sequence[str]) -> Iterator[tuple[str | None, list[str]]]:
    """For each part of the name, its file if it has one, and the folders of its own parts."""
    for part in filter(None, module.split(".")):
        bases = [os.path.join(folder, part) for folder in folders]
        choices = (each for base in bases for each in (os.path.join(base, _INIT), f"{base}.py"))
        file = next(filter(os.path.isfile, choices), None)
        if file is None:
            # Folders without an `__init__.py` make one package together.
            folders = list(filter(os.path.isdir, bases))
        else:
            folders = [os.path.dirname(file)] * (os.path.basename(file) == _INIT)
        yield file, folders


def files_of(module: str, folders: Sequence[str]) -> list[str]:
    """The files that importing `module` runs, its packages first, as far as they exist."""
    return [file for file, _ in steps_of(module, folders) if file is not None]


def imports(
    nodes: Sequence[ast.AST], path: str, folders: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    """Each module that the file at `path` may import, with its files. A relative one has a dot."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((each.name, files_of(each.name, folders)) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = os.path.abspath(os.path.join(path, *[os.pardir] * node.level))
            for each in node.names:
                name = f"{node.module or ''}.{each.name}"
                yield "." * node.level + name, files_of(name, [package] if node.level else folders)
