"""Works out, once every file has been read, which function each call leads to."""

from __future__ import annotations

from collections import defaultdict
from typing import Iterator, Sequence, Tuple

from tfcompat.check.findings import MAY
from tfcompat.check.program import (
    CALL,
    SUPER,
    Body,
    Call,
    Class,
    Edge,
    Function,
    Instance,
    Module,
    Parameter,
    Reference,
    Value,
)

# A value, and whether it is certain.
_Found = Tuple[Value, bool]
_UNKNOWN: _Found = (None, False)
_MAX_DEPTH = 100


class Linker:
    """Turns the calls of each body into edges."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        self._found: dict[Value, _Found] = {}
        self._depth = 0
        self._passed: dict[Function, list[tuple[Call, int]]] = {}
        self._lineages: dict[Class, list[Class]] = {}
        self._overridden: set[tuple[Class, str]] = set()
        self._opened: dict[Body, Body] = {}
        for each in bodies:
            if isinstance(each, Class):
                self._take_class(each)
        # The first round finds what each parameter is given, and the second can use that.
        passed = defaultdict(list)
        for call in (each for body in bodies for each in body.calls if each.arguments is not None):
            for function, _, skipped in self._callees(call):
                passed[function].append((call, skipped))
        self._passed, self._found = dict(passed), {}
        for body in bodies:
            body.edges += [edge for call in body.calls for edge in self._edges(call)]

    def value(self, binding: Value) -> Value:
        return self._follow(binding)[0]

    def _take_class(self, own: Class) -> None:
        lineage = self._lineage(own)
        for base in lineage[1:]:
            self._overridden.update((base, name) for name in own.scope.variables)
        # A framework calls the methods of a class that extends one of its own.
        if any(each.has_foreign_base for each in lineage):
            own.edges += [Edge(method, MAY) for each in lineage for _, method in each.methods]

    def _lineage(self, own: Class) -> list[Class]:
        if own not in self._lineages:
            self._lineages[own] = [own]
            bases = [each for each in map(self.value, own.bases) if isinstance(each, Class)]
            own.has_foreign_base |= len(bases) < len(own.bases)
            inherited = (each for base in bases for each in self._lineage(base))
            self._lineages[own] = list(dict.fromkeys([own, *inherited]))[:_MAX_DEPTH]
        return self._lineages[own]

    def _edges(self, call: Call) -> Iterator[Edge]:
        if call.arguments is None:
            yield from (Edge(each, min(call.chance, MAY)) for each in self._mentioned(call.target))
            return
        for function, is_certain, _ in self._callees(call):
            chance = call.chance if is_certain and not function.is_lazy else min(call.chance, MAY)
            yield Edge(function, chance, call.caught)

    def _mentioned(self, target: Value) -> Iterator[Body]:
        """A module or an instance that is used as a whole gives access to all that it holds."""
        value, steps = (
            (target.origin, target.steps) if isinstance(target, Reference) else (target, ())
        )
        for step in steps:
            if isinstance(value, Module):
                value = self._step(value, step)[0]
        if isinstance(value, Module):
            yield self._all_of(value)
        elif isinstance(value, Instance) and value is target:
            yield from (method for each in self._lineage(value.of) for _, method in each.methods)
        elif isinstance(value, Body):
            yield value

    def _all_of(self, module: Module) -> Body:
        if module not in self._opened:
            whole = self._opened[module] = Body()
            for value in map(self.value, list(module.scope.variables.values())):
                if isinstance(value, Class):
                    whole.edges += [Edge(method, MAY) for _, method in value.methods]
                if isinstance(value, (Class, Function)):
                    whole.edges.append(Edge(value, MAY))
                elif isinstance(value, Module) and module.folders:
                    whole.edges.append(Edge(self._all_of(value), MAY))
        return self._opened[module]

    def _callees(self, call: Call) -> Iterator[tuple[Function, bool, int]]:
        """The function if it is known, whether for certain, and how many arguments Python adds."""
        value, is_certain = self._follow(call.target)
        is_bound = True
        if isinstance(value, (Class, Instance)):
            value, is_sure = self._step(
                value, "__init__" if isinstance(value, Class) else "__call__"
            )
            is_certain &= is_sure
        elif isinstance(call.target, Reference) and call.target.steps[-1:] == ("__init__",):
            is_bound = SUPER in call.target.steps
        if isinstance(value, Function):
            yield value, is_certain, is_bound and value.is_bound

    def _follow(self, binding: Value) -> _Found:
        if not isinstance(binding, (Parameter, Reference)):
            return binding, True
        if binding not in self._found and self._depth < _MAX_DEPTH:
            self._found[binding] = _UNKNOWN  # For a cycle.
            self._depth += 1
            is_parameter = isinstance(binding, Parameter)
            self._found[binding] = (self._argument if is_parameter else self._end)(binding)  # type: ignore[arg-type]
            self._depth -= 1
        return self._found.get(binding, _UNKNOWN)

    def _end(self, reference: Reference) -> _Found:
        value, is_certain = self._follow(reference.origin)
        for step in reference.steps:
            value, is_sure = self._step(value, step)
            is_certain &= is_sure
        return value, is_certain and not reference.is_doubtful

    def _argument(self, parameter: Parameter) -> _Found:
        """Known only if every call passes the same."""
        given = {
            self._follow(each.get(parameter.keyword) or each.get(parameter.position - skipped))
            for call, skipped in self._passed.get(parameter.function, ())
            for each in [call.arguments or {}]
        }
        distinct = {value and (value.name or value) for value, _ in given}
        return (given.copy().pop()[0], all(x for _, x in given)) if len(distinct) == 1 else _UNKNOWN

    def _step(self, value: Value, step: str) -> _Found:
        if isinstance(value, Function):
            is_known = step == CALL and len(value.results) == 1 and not value.is_lazy
            return self._follow(value.results[0]) if is_known else _UNKNOWN
        if isinstance(value, Module):
            return self._follow(value.scope.variables.get(step))
        if isinstance(value, Class):
            if step == SUPER:
                bases = self._lineage(value)[1:]
                return (bases[0] if bases else None), len(value.bases) == 1
            return (value.instance, True) if step == CALL else self._member(value.instance, step)
        return self._member(value, step) if isinstance(value, Instance) else _UNKNOWN

    def _member(self, instance: Instance, name: str) -> _Found:
        for each in self._lineage(instance.of):
            for members in (each.attributes, each.scope.variables):
                if name in members:
                    value, is_certain = self._follow(members[name])
                    may_differ = not instance.is_exact and (instance.of, name) in self._overridden
                    return value, is_certain and not may_differ
        return _UNKNOWN
