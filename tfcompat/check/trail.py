"""Knows where the walk is, and notes what the code there mentions and calls."""

from __future__ import annotations

import ast
from typing import Sequence

from tfcompat.check.findings import MAY, WILL
from tfcompat.check.program import (
    CALL,
    MAX_STEPS,
    SUPER,
    Body,
    Call,
    Caught,
    Class,
    Edge,
    Function,
    Module,
    Own,
    Reference,
    Value,
)
from tfcompat.core.aliases import Binding, Scope, attribute_chain


class Trail:
    """`chance` is that of the current line, given that `body` runs."""

    def __init__(self, module: Module, bodies: list[Body]) -> None:
        self.module, self.bodies = module, bodies
        self.body: Body = module
        self.chance = WILL
        self.caught: Caught = ()

    def runs(self, target: Body, chance: int = WILL) -> None:
        self.body.edges.append(Edge(target, min(self.chance, chance), self.caught))

    def calls(self, target: Value, arguments: dict[int | str, Value]) -> None:
        if isinstance(target, Own):
            self.body.calls.append(Call(target, self.chance, self.caught, arguments))

    def mentions(self, value: Value, attributes: Sequence[str] = ()) -> None:
        """Whatever code gets hold of, it may call."""
        origin = value.origin if isinstance(value, Reference) else value
        if isinstance(origin, Module) and isinstance(value, Own):
            self.opens(Reference(value, attributes))
        elif isinstance(origin, Body):
            self.runs(origin, MAY)

    def opens(self, value: Own) -> None:
        """The code may ask a module or an instance for any of its names."""
        self.body.calls.append(Call(value, self.chance, (), None))

    def as_bound_here(self, value: Value) -> Value:
        is_doubtful = self.chance != WILL and isinstance(value, Own)
        return Reference(value, (), True) if is_doubtful else value  # type: ignore[arg-type]

    def value_of(self, node: ast.AST, scope: Scope, depth: int = 0) -> Value:
        """What an expression stands for, if it starts with something of the program's own."""
        base, attributes = attribute_chain(node)
        value: Value = None
        if isinstance(base, ast.Name):
            holder = scope.holder(base.id)
            value = holder.variables[base.id] if holder else None
        elif isinstance(base, ast.Call) and depth < MAX_STEPS:
            if getattr(base.func, "id", None) == "super":
                value = _after(self._class(), [SUPER])
            else:
                value = _after(self.value_of(base.func, scope, depth + 1), [CALL])
        return _after(value, attributes)

    def _class(self) -> Class | None:
        return self.body.owner if isinstance(self.body, Function) else None


def through_modules(value: Value, attributes: list[str]) -> tuple[Value, list[str]]:
    """Takes the steps that lead through modules which have been read."""
    while attributes:
        is_plain = isinstance(value, Reference) and not value.steps
        module = value.origin if is_plain else value  # type: ignore[union-attr]
        if not isinstance(module, Module) or attributes[0] not in module.scope.variables:
            break
        value, attributes = module.scope.variables[attributes[0]], attributes[1:]
        if is_plain and isinstance(value, Own):
            value = Reference(value, (), True)
    return value, attributes


def _after(value: Binding | None, steps: list[str]) -> Own | None:
    if not isinstance(value, Own):
        return None
    if not steps:
        return value
    found = Reference(value, tuple(steps))
    return found if len(found.steps) <= MAX_STEPS else None
