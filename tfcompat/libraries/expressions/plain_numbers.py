"""Finds the expressions of a function that can only be Python's own numbers, and need no check."""

from __future__ import annotations

import ast
from typing import AbstractSet, Iterator

_GIVE_NUMBERS = ("float", "int", "len", "ord")


def variables(function: ast.AST) -> set[str]:
    """Its variables that are only ever given such an expression."""
    values: dict[ast.AST, ast.AST] = {}
    given: list[tuple[str, ast.AST | None]] = []
    for node in ast.walk(function):
        values.update(_assignments(node))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            given.append((node.id, values.get(node)))
        elif isinstance(node, ast.arg):
            given.append((node.arg, None))
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            given += [(name, None) for name in node.names]
    names = {name for name, _ in given}
    while True:
        unknown = {name for name, value in given if name in names and not is_plain(value, names)}
        if not unknown:
            return names
        names -= unknown


def _assignments(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    if isinstance(node, ast.AugAssign):
        yield node.target, node.value
    elif isinstance(node, (ast.For, ast.comprehension)) and is_call_of(node.iter, "range"):
        yield node.target, ast.Constant(0)
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            yield target, node.value
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(target.elts, node.value.elts)


def is_plain(node: ast.AST | None, names: AbstractSet[str] = frozenset()) -> bool:
    if isinstance(node, ast.BinOp):
        return is_plain(node.left, names) and is_plain(node.right, names)
    if isinstance(node, ast.UnaryOp):
        return is_plain(node.operand, names)
    if isinstance(node, ast.Call):
        return is_call_of(node, *_GIVE_NUMBERS) or _is_from_math(node)
    if isinstance(node, ast.Name):
        return node.id in names
    return isinstance(node, ast.Constant) and isinstance(node.value, (int, float, complex))


def _is_from_math(call: ast.Call) -> bool:
    module = getattr(getattr(call.func, "value", None), "id", None)
    # `prod` only multiplies, and so keeps NumPy's types.
    return module == "math" and getattr(call.func, "attr", None) != "prod"


def is_call_of(node: object, *names: str) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in names
