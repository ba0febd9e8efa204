"""Finds the source files that a program imports, without running any of it."""

from __future__ import annotations

import ast
import os
from typing import Iterator, Sequence

_INIT = "__init__.py"


def files_of(module: str, folders: Sequence[str]) -> list[str]:
    """The files that importing `module` runs, its packages first, as far as they exist."""
    found = []
    for part in filter(None, module.split(".")):
        bases = [os.path.join(folder, part) for folder in folders]
        choices = (each for base in bases for each in (os.path.join(base, _INIT), f"{base}.py"))
        file = next(filter(os.path.isfile, choices), None)
        if file is not None:
            found.append(file)
        # Folders without an `__init__.py` make one package together.
        folders = bases if file is None else [os.path.dirname(file)] * file.endswith(_INIT)
    return found


def imports(tree: ast.AST, path: str, folders: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each module that the file at `path` may import, with its files. A relative one has a dot."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name, files_of(each.name, folders)) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = os.path.abspath(os.path.join(path, *[os.pardir] * node.level))
            for each in node.names:
                name = f"{node.module or ''}.{each.name}"
                yield "." * node.level + name, files_of(name, [package] if node.level else folders)
