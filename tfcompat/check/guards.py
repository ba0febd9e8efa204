"""Recognises the ways in which a program asks what it is running on."""

from __future__ import annotations

import ast
import builtins
import operator
import re
from typing import Any, Callable, Sequence

from tfcompat.check.literals import literal
from tfcompat.check.outside import METHODS
from tfcompat.core.aliases import last_word

_PYTHON_FLAG = re.compile(r"_*(?:is_?)?py(?:thon)?_?([23])k?", re.IGNORECASE)
_PROBE = re.compile(
    r"__version__|version_info|_*(?i:(is_?)?py(thon)?_?[23]\d?k?)"
    r"|(?i:(\w*_)?(tf|tensorflow|py|python)_?(major_)?ver\w*)"
)
_PROBES = {("os", "name"), ("platform", "system"), ("sys", "platform"), ("sys", "version")}
_PROBES |= {(owner, "VERSION") for owner in ("tensorflow", "tf", "version")}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
_ABSENCE = (AttributeError, ImportError, NameError, NotImplementedError)
_SMALL_BODY = 3
_EXITS = ("os", "sys")
_COMPLAINTS = frozenset("error fatal print print_help print_usage usage warning write".split())


def is_probe(test: ast.AST, is_followed: Callable[[ast.AST], object]) -> bool:
    """Whether a condition depends on a version, the platform or what a library has."""
    for node in ast.walk(test):
        if isinstance(node, ast.Call) and last_word(node.func) in ("dir", "hasattr") and node.args:
            if is_followed(node.args[0]) or str(literal(node.args[-1])) in METHODS:
                return True
        elif isinstance(node, (ast.Attribute, ast.Name)):
            word = last_word(node)
            if _PROBE.fullmatch(word) or (last_word(getattr(node, "value", None)), word) in _PROBES:
                return True
    return False


def is_main_test(test: ast.AST) -> bool:
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], (ast.Eq, ast.In)):
        return False
    left, right = test.left, test.comparators[0]
    return any(
        last_word(one) == "__name__" and literal(other) == "__main__"
        for one, other in [(left, right), (right, left)]
    )


def is_exit(step: ast.AST) -> bool:
    function = getattr(getattr(step, "value", None), "func", None)
    if function is None or last_word(function) not in ("_exit", "exit", "quit"):
        return False
    return isinstance(function, ast.Name) or last_word(getattr(function, "value", None)) in _EXITS


def is_refusal(exit: ast.Call, before: Sequence[ast.AST]) -> bool:
    """Whether the program exits because it cannot go on, and not because it has finished."""
    if exit.args:
        return literal(exit.args[0]) != 0
    functions = [getattr(getattr(each, "value", None), "func", None) for each in before]
    return bool(before) and all(last_word(each) in _COMPLAINTS for each in functions)


def swallows_errors(statement: ast.With) -> bool:
    managers = (getattr(each.context_expr, "func", None) for each in statement.items)
    return any(re.search(r"[rR]aises|^suppress$", last_word(each)) for each in managers)


def truth(
    test: ast.AST, has: Callable[[ast.AST, str], bool | None], python: Sequence[object]
) -> bool | None:
    """The value of a condition here, if it is known. `has` answers for `hasattr`."""
    if type(test).__name__ in ("Constant", "NameConstant", "Num"):
        return bool(literal(test))
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = truth(test.operand, has, python)
        return None if inner is None else not inner
    if isinstance(test, ast.Call) and last_word(test.func) == "hasattr" and len(test.args) == 2:
        name = literal(test.args[1])
        return has(test.args[0], name) if isinstance(name, str) else None
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in _COMPARISONS:
        return _python_comparison(test, python)
    flag = _PYTHON_FLAG.fullmatch(last_word(test))
    if flag:
        return int(flag[1]) == python[0]
    return False if last_word(test) == "TYPE_CHECKING" else None


def _python_comparison(test: ast.Compare, python: Sequence[object]) -> bool | None:
    value: Any = python
    if last_word(test.left) != "version_info":
        if last_word(getattr(test.left, "value", None)) != "version_info":
            return None
        index: Any = getattr(test.left, "slice", None)
        # Before Python 3.9, an index is wrapped in a node of its own.
        index = index.value if type(index).__name__ == "Index" else index
        if last_word(test.left) != "major" and literal(index) != 0:
            return None
        value = value[0]
    other = literal(test.comparators[0])
    try:
        return None if other is None else bool(_COMPARISONS[type(test.ops[0])](value, other))
    except TypeError:
        return None


def caught_by(handler: ast.ExceptHandler, body: list[ast.stmt]) -> tuple[type, ...]:
    """The errors that it is there for. Around a long body, `except Exception` only reports."""
    named = getattr(handler.type, "elts", [handler.type])
    words = ["Exception" if each is None else last_word(each) for each in named]
    classes = [getattr(builtins, word, None) for word in words]
    steps = [each for each in body if not only_names_something(each)]
    is_small = len(steps) <= _SMALL_BODY and not any(hasattr(each, "body") for each in steps)
    return tuple(
        each
        for each in classes
        if isinstance(each, type) and (is_small or not issubclass(Exception, each))
    )


def only_names_something(step: ast.stmt) -> bool:
    is_alias = isinstance(step, ast.Assign) and isinstance(step.value, (ast.Attribute, ast.Name))
    return is_alias or isinstance(step, (ast.Import, ast.ImportFrom))


def is_fallback(caught: tuple[type, ...]) -> bool:
    """Whether the handler runs only if something is absent."""
    return bool(caught) and all(
        issubclass(each, _ABSENCE) or issubclass(Exception, each) for each in caught
    )


def gives_up(handler: ast.ExceptHandler) -> bool:
    last = handler.body[-1]
    return isinstance(last, ast.Raise) or is_exit(last)
