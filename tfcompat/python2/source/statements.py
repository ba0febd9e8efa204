"""Gives definitions, handlers and generators their old meaning."""

from __future__ import annotations

import ast
from typing import Any

from tfcompat.python2.source import syntax
from tfcompat.python2.source.building import (
    call,
    expression,
    helper,
    last_name,
    located,
    name_of,
    own_nodes,
    prepend,
    statements,
)
from tfcompat.python2.source.scopes import bound_in, declared_global

_OLD_METHODS = frozenset("next __nonzero__ __cmp__ __eq__ __ne__ __getslice__ __setslice__".split())


def rewrite(tree: ast.Module) -> None:
    _Statements().visit(tree)
    _declare_globals_first(tree)


def restore_reserved_names(tree: ast.AST) -> None:
    """A syntax tree may use a keyword as a name."""
    plain = {ours: name for name, ours in syntax.RESERVED.items()}
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            node.names = [plain.get(each, each) for each in node.names]
        for field in ("id", "attr", "arg", "name", "asname", "module"):
            if vars(node).get(field) in plain:
                setattr(node, field, plain[getattr(node, field)])


def _declare_globals_first(scope: Any) -> None:
    """A declaration held for the whole function, wherever it stood."""
    names = sorted(declared_global(scope))
    for node in list(own_nodes(scope)) if names else ():
        if isinstance(node, ast.Global):
            node.__class__ = ast.Pass  # type: ignore[assignment]
    if names:
        prepend(scope, [located(ast.Global(names), scope.body[0])])


def _unpackings(function: ast.FunctionDef | ast.Lambda) -> list[tuple[str, str]]:
    found = ((syntax.target_in(each.arg), each.arg) for each in function.args.args)
    return [(target, name) for target, name in found if target]


def _joined(printing: Any) -> ast.expr:
    """An item that calls nothing prints nothing, so it can be written with the one before."""
    if not isinstance(printing.func.func, ast.Call):
        return printing
    earlier: Any = _joined(printing.func)
    if any(isinstance(each, ast.Call) for each in ast.walk(printing.args[0])):
        printing.func = earlier
        return printing
    earlier.args += printing.args
    return earlier


class _Statements(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        _declare_globals_first(node)
        if any(isinstance(each, ast.Yield) for each in own_nodes(node)):
            guard: Any = statements("try: pass\nexcept $StopIteration: return", node)[0]
            prepend(node, [guard])
            start = node.body.index(guard) + 1
            guard.body, node.body[start:] = node.body[start:], []
        for target, name in reversed(_unpackings(node)):
            prepend(node, statements(f"{target} = {name}", node))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        loops = "".join(f" for {target} in ({name},)" for target, name in _unpackings(node))
        if loops:
            node.body = expression(f"[$BODY{loops}][0]", node, BODY=node.body)
        return node

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        may_stop = any("next" in last_name(each.func) for each in calls)
        return call("until_stopped", node, node) if may_stop else node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        """The name outlived the handler."""
        self.generic_visit(node)
        if node.name:
            target = syntax.target_in(node.name) or node.name
            value = "$error.args" if target.startswith(("(", "[")) else "$error"
            node.body[:0] = statements(f"{target} = {value}", node)
            node.name = helper("error")
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        _declare_globals_first(node)
        names = bound_in(node)
        if names & _OLD_METHODS:
            node.decorator_list.append(expression("$old_class", node))
        if "__metaclass__" in names:
            node.keywords.append(
                located(ast.keyword("metaclass", expression("$metaclass", node)), node)
            )
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """`exec(code, names)` was the statement with a tuple."""
        self.generic_visit(node)
        value = node.value
        if isinstance(value, ast.Call) and name_of(value.func) == helper("exec"):
            if len(value.args) == 1 and isinstance(value.args[0], ast.Tuple):
                value.args = value.args[0].elts
        # A notebook would show the value of the calls that stand for `print`.
        is_a_print = any(name_of(each) == helper("print_to") for each in ast.walk(value))
        return statements("if $PRINT: pass", node, PRINT=_joined(value))[0] if is_a_print else node
