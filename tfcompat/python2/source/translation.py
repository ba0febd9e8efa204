"""Takes a Python 2 source through all the passes."""

from __future__ import annotations

import ast
import contextlib
import sys
from typing import Iterator

from tfcompat.core.legacy_source import tree_of
from tfcompat.python2.source import (
    boundary,
    comprehensions,
    imports,
    names,
    namespaces,
    operators,
    statements,
    syntax,
)

# The passes recurse, and a chain of `elif` or `+` nests as deeply as it is long.
_DEPTH = 10000


def parse(
    source: bytes | str,
    path: str,
    *,
    futures: frozenset[str] = frozenset(),
    mixes: bool = False,
    is_portable: bool = False,
) -> ast.Module:
    """A portable tree calls our functions only where it could not do without them."""
    text, encoding = (
        syntax.decoded(source, path) if isinstance(source, bytes) else (source, "utf-8")
    )
    edited, futures = syntax.translate(text, path, encoding, futures)
    tree = tree_of(edited, path)
    _forget_moved_columns(tree, text, edited)
    _mark_unicode(tree, edited)
    with _room_to_recurse():
        statements.rewrite(tree)
        comprehensions.rewrite(tree)
        if not is_portable:
            boundary.rewrite(tree)
        namespaces.rewrite(tree, futures)
        operators.rewrite(tree, "division" in futures, mixes and not is_portable, is_portable)
        names.rewrite(tree, is_portable)
        imports.rewrite(tree, "absolute_import" in futures)
    statements.restore_reserved_names(tree)
    return tree


def _forget_moved_columns(tree: ast.Module, text: str, edited: str) -> None:
    """A traceback would underline the wrong part of an edited line."""
    if sys.version_info < (3, 11):
        return
    pairs = enumerate(zip(text.replace("\r\n", "\n").split("\n"), edited.split("\n")), 1)
    moved = {number for number, (old, new) in pairs if not old.startswith(new.rstrip())}
    for node in ast.walk(tree):
        fields = vars(node)
        if fields.get("lineno") in moved or fields.get("end_lineno") in moved:
            fields.update(col_offset=-1, end_col_offset=-1)


def _mark_unicode(tree: ast.Module, edited: str) -> None:
    """Later Pythons note the prefix `u` themselves."""
    lines = edited.split("\n")
    for node in ast.walk(tree) if sys.version_info < (3, 8) else ():
        fields = vars(node)
        if "s" in fields and lines[fields["lineno"] - 1].startswith("u", fields["col_offset"]):
            fields["kind"] = "u"


@contextlib.contextmanager
def _room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEPTH))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
