"""`exec`, `eval` and their like, whose text is Python 2 too."""

from __future__ import annotations

import ast
import contextlib
import functools
import sys
from types import CodeType, FrameType
from typing import Any, Mapping

from tfcompat.core.legacy_source import PREFIX, without_new_warnings
from tfcompat.python2.runtime import text
from tfcompat.python2.source import syntax
from tfcompat.python2.source.building import helper

Names = Any


def _futures_of(frame: FrameType) -> frozenset[str]:
    return frozenset(frame.f_globals.get(helper("futures"), ()))


@functools.lru_cache(maxsize=256)
def _compiled(source: str, path: str, mode: str, futures: frozenset[str]) -> CodeType:
    from tfcompat.python2.source import translation

    plain = _as_an_expression(source) if mode == "eval" else source
    given = plain if text.is_unicode(plain) else text.to_bytes(plain)
    tree: Any = translation.parse(given, path, futures=futures)
    if mode == "eval":
        statements = [each for each in tree.body if not _is_ours(each)]
        if len(statements) != 1 or not isinstance(statements[0], ast.Expr):
            raise SyntaxError("invalid syntax", (path, 1, 1, source))
        tree = ast.Expression(statements[0].value)
    elif mode == "single":
        tree = ast.Interactive(tree.body)
    with without_new_warnings():
        return compile(tree, path, mode, dont_inherit=True)


def _as_an_expression(source: str) -> str:
    """Without brackets, a string would be taken for a docstring."""
    return f"({source}\n)" if source.strip() else source


def _is_ours(statement: ast.stmt) -> bool:
    """The passes put only such statements before an expression."""
    if isinstance(statement, ast.If):
        return type(statement.test).__name__ in ("Constant", "Num")
    return isinstance(statement, ast.Assign) and PREFIX in ast.dump(statement.targets[0])


def _run(frame: FrameType, mode: str, code: Any, outer: Names, inner: Names, path: str) -> object:
    futures = _futures_of(frame)
    if outer is None:
        outer, inner = frame.f_globals, frame.f_locals if inner is None else inner
    if hasattr(code, "read"):
        code = code.read()
    if isinstance(code, bytes):
        code = text.from_bytes(code)
    if isinstance(code, str):
        code = _compiled(code, path, mode, futures)
    return eval(code, outer, inner)


def execute(code: object, outer: Names = None, inner: Names = None) -> None:
    _run(sys._getframe(1), "exec", code, outer, inner, "<string>")


def execute_file(path: str, outer: Names = None, inner: Names = None) -> None:
    with open(path, "rb") as file:
        source = file.read()
    _run(sys._getframe(1), "exec", source, outer, inner, path)


def evaluate(code: object, outer: Names = None, inner: Names = None) -> object:
    # Programs read whole files of data in this way, and translating each line is slow.
    if isinstance(code, str) and code.isascii() and "\\" not in code and "b" not in code[:2]:
        with contextlib.suppress(SyntaxError, ValueError):
            return ast.literal_eval(code.strip())
    return _run(sys._getframe(1), "eval", code, outer, inner, "<string>")


def ask(prompt: str = "") -> object:
    return _run(sys._getframe(1), "eval", input(prompt), None, None, "<string>")


def compiled(
    source: Any, filename: str, mode: str, flags: int = 0, dont_inherit: int = 0
) -> object:
    if not isinstance(source, str) or flags & ast.PyCF_ONLY_AST:
        return compile(source, filename, mode, flags, True)
    futures = frozenset() if dont_inherit else _futures_of(sys._getframe(1))
    return _compiled(source, filename, mode, futures)


def literal_eval(source: Any) -> object:
    if isinstance(source, str):
        plain = text.to_bytes(_as_an_expression(source)).decode(errors="surrogateescape")
        source = syntax.translate(plain, "<string>").text
    return ast.literal_eval(source)


def refreshed(names: dict[str, object], variables: Mapping[str, object]) -> dict[str, object]:
    """A function's dictionary of names, with the present values of its variables."""
    names.update((name, each) for name, each in variables.items() if not name.startswith(PREFIX))
    return names
