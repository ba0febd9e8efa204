"""Passes what a call, an attribute, a subscript or a loop gives through `runtime/incoming`.

Any library may hand over `bytes`, and one that reached a dictionary would silently miss. So all
are checked, except where the value can only be the program's own or is used as a number.
"""

from __future__ import annotations

import ast
import re
from typing import Any, Sequence

from tfcompat.python2.source.building import (
    call,
    constant,
    is_helper,
    is_load,
    last_name,
    name_of,
    root_of,
)
from tfcompat.python2.source.operators import is_number
from tfcompat.python2.source.scopes import ScopedTransformer, imported_packages

_PLAIN_METHODS = frozenset(
    """
    append count endswith find format index isalpha isdigit join lower lstrip replace
    rstrip split startswith strip upper viewitems viewkeys viewvalues
""".split()
)
_PLAIN_ATTRIBUTES = frozenset("dtype ndim shape size".split())
_PLAIN_PACKAGES = frozenset(["numpy", "tensorflow"])
_PLAIN_BUILTINS = frozenset(
    """
    abs all any bool chr dict enumerate filter float hasattr int isinstance len list map max min
    open ord print range repr round set sorted str sum super tuple type unicode xrange zip
""".split()
)
# These give one of a container's own elements, which may itself be large.
_TAKING = frozenset(["get", "pop", "popleft", "setdefault"])
_GIVE_ANYTHING = frozenset(["max", "min", "open"])
_FETCHING = frozenset(["eval", "evaluate", "partial_run", "run"])
_ITERATING = frozenset("enumerate frozenset list set tuple".split())
_TAKE_NUMBERS = frozenset("abs float int len range round xrange".split())
_TYPE_OF_BYTES = re.compile(r"\bS(\b|\d)|^(string_?|bytes_)$")
_LITERALS = (ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.GeneratorExp)


def rewrite(tree: ast.Module) -> None:
    _Boundary(tree).visit(tree)


def _makes_an_array_of_bytes(node: ast.Call) -> bool:
    """Judged by the text, so that other arrays are made at no cost."""
    name = last_name(node.func)
    if name not in ("array", "asarray", "astype"):
        return name in ("bytes_", "ndarray", "string_")
    types = [*node.args[name != "astype" :], *node.keywords]
    words = (last_name(each) or constant(each) for kind in types for each in ast.walk(kind))
    return any(isinstance(each, str) and _TYPE_OF_BYTES.search(each) for each in words)


class _Boundary(ScopedTransformer):
    def __init__(self, tree: ast.Module) -> None:
        super().__init__(tree)
        self._imported = imported_packages(tree)
        definitions = (ast.FunctionDef, ast.ClassDef)
        self._defined = {each.name for each in ast.walk(tree) if isinstance(each, definitions)}
        self._callees = {each.func for each in ast.walk(tree) if isinstance(each, ast.Call)}
        self._unchecked: set[ast.AST] = set()
        for node in ast.walk(tree):
            self._unchecked.update(self._needing_no_check(node))

    def _needing_no_check(self, node: Any) -> Sequence[ast.AST]:
        """The children for which `bytes` would make no difference, or raise."""
        if isinstance(node, ast.Expr):
            return [node.value]
        if isinstance(node, (ast.If, ast.While, ast.IfExp, ast.Assert)):
            return [node.test]
        if isinstance(node, (ast.UnaryOp, ast.Slice)):
            return list(ast.iter_child_nodes(node))
        if isinstance(node, ast.BinOp):
            may_be_text = isinstance(node.op, (ast.Add, ast.Mult, ast.Mod))
            is_a_sum = isinstance(node.op, ast.Add) and is_number(node)
            return [] if may_be_text and not is_a_sum else [node.left, node.right]
        if isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
            if isinstance(node.ops[0], (ast.In, ast.NotIn)):
                keys = getattr(operands[1], "func", node)
                return operands[1:] if last_name(keys) == "keys" else []
            return operands * any(is_number(each) or constant(each) is None for each in operands)
        if isinstance(node, ast.Call):
            if isinstance(node.func, ast.Attribute) and self._is_imported(node.func):
                return [node.func, node.func.value]
            return [node.func, *node.args * (name_of(node.func) in _TAKE_NUMBERS)]
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Attribute):
            return [] if node in self._callees else [node.value]
        if isinstance(node, ast.Subscript) and not is_load(node):
            return [] if isinstance(node.value, ast.Attribute) else [node.value]
        return []

    def _is_imported(self, node: ast.AST) -> bool:
        return root_of(node) in self._imported

    def visit_Call(self, node: ast.Call) -> ast.AST:
        check, name = self._check_for(node.func), last_name(node.func)
        if self.builtin(node.func) in _ITERATING or name in ("extend", "join"):
            is_iterated = len(node.args) == 1 and not self._is_imported(node.func)
            is_iterated = is_iterated or name == "enumerate"
            node.args[:1] = map(self._iterated, node.args[:1]) if is_iterated else node.args[:1]
        makes_bytes = name not in self._defined and _makes_an_array_of_bytes(node)
        self.generic_visit(node)
        if makes_bytes:
            node.func = call("of_bytes", node.func, node.func)
        elif node.keywords and (name == "add" or name[:1].isupper() and name not in self._defined):
            node.func = call("constructor", node.func, node.func)
        return node if check is None or node in self._unchecked else call(check, node, node)

    def _check_for(self, function: ast.expr) -> str | None:
        name = last_name(function)
        if is_helper(function) or self.builtin(function) in _PLAIN_BUILTINS:
            return None
        if name in self._defined and name_of(getattr(function, "value", function)) in (
            "self",
            name,
        ):
            return None
        if not isinstance(function, ast.Attribute):
            return "result"
        if name in _PLAIN_METHODS:
            return None
        return "value" if name in _TAKING else "fetched" if name in _FETCHING else "result"

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        root, is_own = root_of(node), name_of(node.value) == "self"
        self.generic_visit(node)
        if is_own or node.attr in _PLAIN_ATTRIBUTES and is_load(node):
            return node
        if isinstance(node.ctx, ast.Store):
            node.value = call("assignable", node.value, node.value)
        is_plain = self._imported.get(root, {""}) <= _PLAIN_PACKAGES
        return node if is_plain else self._checked(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        return self._checked(node)

    def _checked(self, node: ast.expr) -> ast.AST:
        return call("value", node, node) if is_load(node) and node not in self._unchecked else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        is_unpacked = isinstance(node.targets[0], (ast.Tuple, ast.List))
        if is_unpacked and isinstance(node.value, (ast.Attribute, ast.Subscript)):
            self._unchecked.add(node.value)
            node.value = call("result", node.value, node.value)
        return self.generic_visit(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        node.iter = self._iterated(node.iter)
        return self.generic_visit(node)

    def visit_scope(self, node: Any) -> ast.AST:
        for generator in getattr(node, "generators", ()):
            generator.iter = self._iterated(generator.iter)
        return super().visit_scope(node)

    def _iterated(self, node: ast.expr) -> ast.expr:
        is_plain = self.builtin(getattr(node, "func", node)) in _PLAIN_BUILTINS - _GIVE_ANYTHING
        is_plain = is_plain and isinstance(node, ast.Call)
        if is_plain or isinstance(node, (*_LITERALS, ast.Starred)):
            return node
        return call("each", node, node)
