"""Reads a program and its imports, to tell whether it is written for TensorFlow 2."""

from __future__ import annotations

import ast
import contextlib
import os
from pathlib import Path
from typing import Iterator, Sequence

from tfcompat.core import import_graph, legacy_code, legacy_source
from tfcompat.core.aliases import dotted_names
from tfcompat.names import api, successors

_MOST_FILES = 300
# Graph code and eager code use these alike.
_NEUTRAL = ("keras", "python", "__version__")
_OF_KERAS_3 = ("keras.ops", "keras.random", "keras.saving", "keras.Layer")


@legacy_source.without_new_warnings()
def is_modern_program(source: bytes, path: str, folders: Sequence[str]) -> bool:
    """A program that gives no sign is not. One that imports tfcompat chooses for itself."""
    names = set(_names(source, path, folders))
    if any(name.partition(".")[0] == "tfcompat" for name in names):
        return True
    paths = {name.partition(".")[2] for name in names if name.startswith("tensorflow.")}
    if any(map(_is_only_in_1_13, paths)):
        return False
    if any(map(_is_later, paths)) or any(name.startswith(_OF_KERAS_3) for name in names):
        return True
    if any(name.startswith(("keras", "tensorflow.keras")) for name in names):
        return ".numpy" in names or "GradientTape" in paths
    # Graph code that makes an op has to run it, and that takes a name of 1.13's.
    return any(api.kind(each) in ("function", "class") for each in paths)


def _is_only_in_1_13(path: str) -> bool:
    if path.startswith(("contrib", "estimator", "examples")):
        return True
    is_known = api.kind(path) not in (None, "module") and not path.startswith((*_NEUTRAL, "compat"))
    return is_known and successors.renamed().get(path, [None])[0] != path


def _is_later(path: str) -> bool:
    module, _, name = path.rpartition(".")
    if path.startswith(("compat.v1", "compat.v2")):
        return True
    is_public = module in api.public_modules() and not name.startswith("_")
    return is_public and not api.is_inner(path) and api.kind(path) is None


def _names(source: bytes, path: str, folders: Sequence[str]) -> Iterator[str]:
    """What the files spell and import. Each attribute also comes alone, after a dot."""
    pending: list[tuple[bytes | None, str]] = [(source, path)]
    seen = {path}
    for text, file in pending:
        # Python itself reports a file that cannot be read or parsed.
        with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
            tree = ast.parse(Path(file).read_bytes() if text is None else text)
            nodes = list(ast.walk(tree))
            yield from dotted_names(nodes)
            yield from (f".{each.attr}" for each in nodes if isinstance(each, ast.Attribute))
            for name, files in import_graph.imports(nodes, file, folders):
                yield name
                for each in files:
                    code = {"__name__": name, "__file__": os.path.abspath(each)}
                    if (
                        each not in seen
                        and len(seen) < _MOST_FILES
                        and legacy_code.may_be_old(code)
                    ):
                        seen.add(each)
                        pending.append((None, each))
