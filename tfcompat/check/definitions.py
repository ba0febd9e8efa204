"""Turns `def`, `lambda` and `class` into the objects of `program`."""

from __future__ import annotations

import ast
import functools
import re

from tfcompat.check import installed
from tfcompat.check.findings import MAY
from tfcompat.check.literals import literal
from tfcompat.check.program import Class, Edge, Function, Parameter
from tfcompat.check.uses import Uses
from tfcompat.core.aliases import Scope, last_word

_REGISTRATION = re.compile(r"""^@ops.RegisterGradient\(["'](\w+)""", re.MULTILINE)
# Any other decorator may hand the function to a library, which calls it when it likes.
_PLAIN_DECORATORS = frozenset(
    """
    abstractmethod add_arg_scope classmethod contextmanager lru_cache property setter staticmethod
    wraps
""".split()
)


def function(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, owner: Class | None, uses: Uses
) -> tuple[Function, Scope]:
    """The function, and the scope of its body. `owner` is the class that is being defined."""
    is_lambda = isinstance(node, ast.Lambda)
    decorators = {last_word(getattr(x, "func", x)) for x in getattr(node, "decorator_list", [])}
    own = Function(None if is_lambda else owner)
    own.is_lazy = isinstance(node, ast.AsyncFunctionDef)
    own.is_bound &= "staticmethod" not in decorators
    uses.trail.bodies.append(own)

    scope = Scope(uses.scope)
    given = node.args
    parameters = [*getattr(given, "posonlyargs", []), *given.args, *given.kwonlyargs]
    for position, each in enumerate(parameters):
        scope.variables[each.arg] = Parameter(own, position, each.arg)
    scope.variables.update((each.arg, None) for each in (given.vararg, given.kwarg) if each)
    if own.owner is not None and own.is_bound and parameters:
        first = own.owner if "classmethod" in decorators else own.owner.itself
        scope.variables[parameters[0].arg] = first

    is_handed_over = is_lambda or not _PLAIN_DECORATORS.issuperset(decorators)
    if is_handed_over and not any(map(_cannot_register, getattr(node, "decorator_list", []))):
        (own.owner or uses.trail.body).edges.append(Edge(own, min(uses.trail.chance, MAY)))
    if not isinstance(node, ast.Lambda):
        if own.owner is not None:
            own.owner.methods.append((node.name, own))
        # Calling a property calls its value.
        uses.bind(node.name, None if decorators & {"property", "setter"} else own)
        uses.defined.add(f".{node.name}")
    return own, scope


def _cannot_register(decorator: ast.expr) -> bool:
    """A second gradient for an op is refused, and programs catch that on purpose."""
    if not isinstance(decorator, ast.Call) or last_word(decorator.func) != "RegisterGradient":
        return False
    return any(literal(each) in _ops_with_gradients() for each in decorator.args[:1])


@functools.lru_cache(maxsize=None)
def _ops_with_gradients() -> list[str]:
    folders = installed.folders("tensorflow_core") or installed.folders("tensorflow")
    sources = (file for folder in folders for file in folder.glob("python/ops/*_grad.py"))
    return [op for file in sources for op in _REGISTRATION.findall(installed.text_of(file))]


def new_class(node: ast.ClassDef, uses: Uses) -> Class:
    named = [each for each in node.bases if last_word(each) != "object"]
    bases = [uses.trail.value_of(each, uses.scope) for each in named]
    own = Class(Scope(uses.scope, is_class=True), bases, bool(node.decorator_list))
    uses.trail.bodies.append(own)
    if node.decorator_list:
        uses.trail.runs(own, MAY)
    return own
