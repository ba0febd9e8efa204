"""Makes and reads the nodes of a syntax tree, on every supported Python."""

from __future__ import annotations

import ast
from typing import Any, Iterator, Sequence

from tfcompat.core.legacy_source import PREFIX

_HELPER = f"{PREFIX}py2_"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def helper(name: str) -> str:
    """The name of something in `runtime/entries.py`, or of a variable of ours."""
    return f"{_HELPER}{name}__"


def is_helper(node: ast.AST) -> bool:
    """Whether it is one of those names, or comes from calling one and then its results."""
    while isinstance(node, ast.Call):
        node = node.func
    return name_of(node).startswith(_HELPER)


def call(name: str, place: ast.AST, *arguments: ast.expr | str | bool) -> ast.Call:
    parts = [each if isinstance(each, ast.AST) else ast.Constant(each) for each in arguments]
    return located(ast.Call(ast.Name(helper(name), ast.Load()), parts, []), place)


def statements(template: str, place: ast.AST, **parts: ast.AST) -> list[ast.stmt]:
    """In `template`, `$name` is the part of that name, or else a helper."""
    pieces = template.split("$")
    for at, piece in enumerate(pieces[1:], 1):
        end = next((n for n, each in enumerate(piece) if not each.isidentifier()), len(piece))
        pieces[at] = helper(piece[:end]) + piece[end:]
    tree = ast.parse("".join(pieces))
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return _Filler(parts).visit(tree).body


def expression(template: str, place: ast.AST, **parts: ast.AST) -> Any:
    return vars(statements(template, place, **parts)[0])["value"]


class _Filler(ast.NodeTransformer):
    def __init__(self, parts: dict[str, ast.AST]) -> None:
        self._parts = {helper(name): part for name, part in parts.items()}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._parts.get(node.id, node)


def located(node: Any, place: ast.AST) -> Any:
    """Gives the position of `place` to the nodes that have none."""
    ast.copy_location(node, place)
    for child in ast.iter_child_nodes(node):
        if not hasattr(child, "lineno"):
            located(child, place)
    return node


def name_of(node: ast.AST | None) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else name_of(node)


def root_of(node: ast.AST) -> str:
    """The `a` of `a.b.c`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return name_of(node)


def constant(node: ast.AST | None) -> object:
    """The value of a literal, and otherwise `...`."""
    # Python 3.7 has a class for each kind.
    field = {"Constant": "value", "NameConstant": "value", "Num": "n", "Str": "s"}
    return vars(node)[field[type(node).__name__]] if type(node).__name__ in field else ...


def is_load(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """What is in the body of a module, class or function, but not inside an inner one's."""
    body: Any = vars(scope)["body"]
    pending: list[ast.AST] = list(body) if isinstance(body, list) else [body]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            pending += ast.iter_child_nodes(node)


def prepend(scope: Any, added: Sequence[ast.stmt]) -> None:
    """After the docstring, `from __future__` and `global`."""
    start = 0
    for at, each in enumerate(scope.body):
        is_doc = at == 0 and isinstance(each, ast.Expr) and isinstance(constant(each.value), str)
        if not (is_doc or isinstance(each, ast.Global) or vars(each).get("module") == "__future__"):
            break
        start = at + 1
    scope.body[start:start] = added
