"""Division, formatting, ordering, and the mixing of `str` with `unicode`."""

from __future__ import annotations

import ast
import copy
import re
from typing import Any

from tfcompat.python2.source.building import (
    call,
    constant,
    expression,
    helper,
    last_name,
    name_of,
    statements,
)

_ORDERS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_SEARCHES = frozenset(
    """
    count endswith find index lstrip partition replace rfind rindex rpartition rsplit rstrip split
    startswith strip
""".split()
)
_STRING_TYPES = frozenset(["str", "bytes", "unicode"])


def rewrite(tree: ast.Module, divides_truly: bool, mixes: bool, is_portable: bool) -> None:
    """`mixes` is whether the program may set a default encoding."""
    _Operators(divides_truly, is_portable).visit(tree)
    if mixes:
        _Mixing().visit(tree)


def is_number(node: ast.AST) -> bool:
    """Whether it is certainly no text and not None."""
    if isinstance(node, ast.BinOp):
        if isinstance(node.op, (ast.Mod, ast.Mult)):
            return is_number(node.left) and is_number(node.right)
        return not isinstance(node.op, ast.Add) or is_number(node.left) or is_number(node.right)
    if isinstance(node, ast.Call):
        return name_of(node.func) in ("abs", "float", "int", "len", helper("div"))
    return isinstance(node, ast.UnaryOp) or isinstance(constant(node), (int, float))


def _is_simple(node: ast.AST) -> bool:
    """Whether it may be evaluated twice."""
    if isinstance(node, ast.Call):
        return name_of(node.func) == "len" and all(map(name_of, node.args))
    return isinstance(node, ast.Name) or constant(node) is not ...


def _mentions(node: ast.AST, names: frozenset[str]) -> bool:
    return any(last_name(each) in names for each in ast.walk(node))


class _Operators(ast.NodeTransformer):
    def __init__(self, divides_truly: bool, is_portable: bool) -> None:
        self._divides_truly, self._is_portable = divides_truly, is_portable

    def _function_for(self, operator: ast.operator, left: ast.AST, right: ast.AST) -> str | None:
        if isinstance(operator, ast.Div) and not self._divides_truly:
            has_a_float = any(isinstance(constant(each), float) for each in (left, right))
            return None if has_a_float and self._is_portable else "div"
        if isinstance(operator, ast.Mod) and not self._is_portable:
            return None if is_number(left) or type(constant(right)) is int else "mod"
        return None

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        function, text = self._function_for(node.op, node.left, node.right), constant(node.left)
        if function == "mod" and isinstance(text, str):
            if re.search(r"%(\([^)]*\))?[-#+ \d.*]*[rs]", text):
                has_a_repr = bool(re.search(r"%[^a-zA-Z]*r", text))
                node.right = call("formatted", node.right, node.right, has_a_repr)
            return node
        if function is None:
            return node
        general, operands = call(function, node, node.left, node.right), [node.left, node.right]
        names = [each.id for each in operands if isinstance(each, ast.Name)]
        if not names or not all(name_of(each) or type(constant(each)) is int for each in operands):
            return general
        whole: Any = copy.deepcopy(node)
        whole.op = ast.FloorDiv() if function == "div" else node.op
        test = " is ".join([*(f"{name}.__class__" for name in names), "$long"])
        return expression(f"$A if {test} else $B", node, A=whole, B=general)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        function = self._function_for(node.op, node.target, node.value)
        if function is None:
            return node
        # The parts of the target must be evaluated only once.
        target: Any = node.target
        parts, setup, place = {"VALUE": node.value}, "", name_of(target)
        if isinstance(target, ast.Attribute):
            setup, place = "$owner = $OWNER\n", f"$owner.{target.attr}"
            parts.update(OWNER=target.value)
        elif isinstance(target, ast.Subscript):
            key = expression("$keys[0]", node)
            key.slice = target.slice
            setup, place = "$owner, $key = $OWNER, $KEY\n", "$owner[$key]"
            parts.update(OWNER=target.value, KEY=key)
        clean_up = "\ndel $owner" + ", $key" * ("KEY" in parts) if setup else ""
        template = f"{setup}{place} = $i{function}({place}, $VALUE){clean_up}"
        return statements(template, node, **parts)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if name_of(node.func) == "type" and len(node.args) == 1 and _is_unicode(node.args[0]):
            return expression("unicode", node)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        left, right, order = node.left, node.comparators[0], _ORDERS.get(type(node.ops[0]))
        if len(node.ops) > 1 or self._is_portable:
            return node
        if name_of(getattr(left, "func", None)) == "type" and _mentions(right, _STRING_TYPES):
            node.left = call("type_of", left, *vars(left)["args"][:1], copy.deepcopy(right))
        if order is None or (is_number(left) and is_number(right)):
            return node
        ordered = call(order, node, left, right)
        if not (_is_simple(left) and _is_simple(right)):
            return ordered
        tests = [
            f"{each.id}.__class__ in $numbers" for each in (left, right) if type(each) is ast.Name
        ]
        plain = copy.deepcopy(node)
        return expression(f"$A if {' and '.join(tests) or 0} else $B", node, A=plain, B=ordered)


def _is_unicode(node: ast.AST) -> bool:
    return vars(node).get("kind") == "u"


class _Mixing(ast.NodeTransformer):
    """With a default encoding, a `str` that met a `unicode` was decoded."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, (ast.Add, ast.Mod)) or is_number(node):
            return node
        return call("unmixed", node, node, _is_unicode(node.left) or _is_unicode(node.right))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        name = name_of(node.target)
        if not isinstance(node.op, ast.Add) or is_number(node.value) or not name:
            return node
        return [node, *statements(f"{name} = $unmixed({name}, False)", node)]

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        names = {ast.Eq: "eq", ast.NotEq: "ne", ast.In: "is_in", ast.NotIn: "is_not_in"}
        name, operands = names.get(type(node.ops[0])), [node.left, *node.comparators]
        values = list(map(constant, operands))
        is_ascii = any(isinstance(each, str) and each.isascii() for each in values)
        if name is None or len(operands) > 2 or is_ascii or any(map(is_number, operands)):
            return node
        return call(name, node, *operands)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        method = node.func
        if name_of(method) == helper("mod"):
            return call("unmixed", node, node, False)
        if not isinstance(method, ast.Attribute):
            return node
        if method.attr in ("format", "join"):
            return call("unmixed", node, node, _is_unicode(method.value))
        is_ascii = all(
            isinstance(each, str) and each.isascii() for each in map(constant, node.args)
        )
        if method.attr in _SEARCHES and not is_ascii:
            method.value = call("searched", method.value, method.value)
        return node
