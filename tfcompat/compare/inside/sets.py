"""Gives the program's sets of strings one order. Each Python hashes text in its own way."""

from __future__ import annotations

import ast
from typing import Iterator

from . import strings
from .types import Function, Structure

NAME = "__tfcompat_set__"


class SortedSet(set):  # type: ignore[type-arg]
    def __iter__(self) -> Iterator[object]:
        members = list(set.__iter__(self))
        if all(isinstance(each, (strings.TYPES, tuple)) for each in members):
            members.sort(key=strings.spelled)
        return iter(members)

    def __repr__(self) -> str:
        return "{" + repr(list(self))[1:-1] + "}" if self else "set()"


def _keeping_the_order(name: str) -> Function:
    def method(self: SortedSet, *others: object) -> object:
        result = getattr(set, name)(self, *others)
        return result if result is NotImplemented else SortedSet(result)

    return method


for _name in """copy union difference intersection symmetric_difference __or__ __and__ __sub__
    __xor__ __ror__ __rand__ __rsub__ __rxor__""".split():
    setattr(SortedSet, _name, _keeping_the_order(_name))


def in_order(made: object) -> object:
    return SortedSet(made) if type(made) is set else made


class _Rewriter(ast.NodeTransformer):
    def visit(self, node: Structure) -> Structure:
        self.generic_visit(node)
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "set"
        if not is_call and not isinstance(node, (ast.Set, ast.SetComp)):
            return node
        function = ast.copy_location(ast.Name(NAME, ast.Load()), node)
        return ast.copy_location(ast.Call(func=function, args=[node], keywords=[]), node)


def rewrite(tree: ast.AST) -> None:
    _Rewriter().visit(tree)
