"""Converts a program op by op. Those that have no rule run in one loop over the records."""

from __future__ import annotations

import contextlib
import functools
from typing import Callable, Container, Mapping, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.inputs.vectorize import rules  # noqa: F401  It fills `RULES`.
from tfcompat.inputs.vectorize.program import (
    CALLS,
    PY_FUNCS,
    RANDOM_OPS,
    READS_VARIABLES,
    STARTS_A_LOOP,
    Guard,
    Key,
    Program,
    called_graphs,
    key,
)
from tfcompat.inputs.vectorize.records import CORES, Deferred, Result, each_record
from tfcompat.inputs.vectorize.rules.branches import choose, settled
from tfcompat.inputs.vectorize.site import DEFERRING, RULES, SHORTCUTS, Job, Site, copy_op
from tfcompat.inputs.vectorize.values import (
    NoRule,
    Value,
    is_shared,
    only_measures,
    require,
    tensor_of,
)
from tfcompat.types import Graph, Operation, Tensor

_PLUMBING = ("Const", "Identity", "Merge", "NoOp", "Switch")
_FAIL_ONLY_ON_SHAPES = ("Add", "AddV2", "Cast", "Mul", "RealDiv", "Split", "Sub")


class Conversion:
    """Builds, in the default graph, the `program` for `job.count` records.

    The ops in `looped` run once a record. Any other op that proves to need that is listed in
    `without_rule`, and the result is then of no use: convert again, with a larger loop.
    """

    def __init__(
        self,
        program: Program,
        given: Mapping[Key, Value],
        job: Job,
        taken: Callable[[], Tensor] | None = None,
    ) -> None:
        self._program, self._job, self._taken = program, job, taken
        self.values = dict(given)
        self.without_rule: list[Operation] = []

    def build(
        self, looped: Container[Operation] = (), run_loop: Callable[[], None] | None = None
    ) -> None:
        program = self._program
        later: dict[Operation, None] = {}
        for op in program.ops:
            if op in looped or any(each in later for each in program.earlier(op)):
                later[op] = None
        self._convert_all([op for op in program.ops if op not in later])
        if run_loop is not None and not self.without_rule:
            run_loop()
            self._convert_all([op for op in later if op not in looped])
        if not self.without_rule:
            # The loop can give values of any size. And each op must run, but not twice.
            uneven = [at[0] for at in map(key, program.outputs) if self._is_deferred(at)]
            self.without_rule = uneven or [
                op for op in program.ops if op not in looped and self._job.built.get(op, 1) != 1
            ]

    def results(self) -> list[Value]:
        return [self.values[key(each)] for each in self._program.outputs]

    def note_unused(self) -> None:
        """An op may be there only to fail, so it must run though nothing takes its value."""
        made = {
            at: tensor_of(value).op
            for at, value in self.values.items()
            if not (at in self._program.given or self._is_deferred(at) or only_measures(value))
        }
        will_run = set(ancestors(made[at] for at in map(key, self._program.outputs) if at in made))
        pending = list(made.values())
        while pending:
            op = pending.pop()
            if op in will_run or not op.inputs or op.graph is not tf.get_default_graph():
                continue
            if _cannot_fail(op):
                will_run.add(op)
                pending += [each.op for each in op.inputs]
            else:
                self._job.checks.append(op)
                will_run.update(ancestors([op]))

    def _is_deferred(self, at: Key) -> bool:
        return isinstance(self.values.get(at), Deferred)

    def _convert_all(self, ops: list[Operation]) -> None:
        """Deferred values wait for each other, so that one loop can compute what they share."""
        program = self._program
        while ops:
            waiting: dict[Operation, None] = {}
            for op in ops:
                is_late = any(each in waiting for each in program.earlier(op))
                if is_late or any(map(self._can_stack, map(key, program.inputs(op)))):
                    waiting[op] = None
                else:
                    self._convert(op)
            ops, ready = list(waiting), list(filter(self._can_stack, self.values))
            if ready:
                self._stack(ready)

    def _can_stack(self, at: Key) -> bool:
        return self._is_deferred(at) and self.values[at].can_stack

    def _stack(self, keys: list[Key]) -> None:
        values = [self.values[at] for at in keys]
        results = [Result(op.outputs[at].dtype, each.sizes) for (op, at), each in zip(keys, values)]
        made = each_record(self._job, lambda record: [*map(record.pick, values)], results, CORES)
        self.values.update(zip(keys, made))

    def _open(self, guard: Guard) -> Guard | None:
        """The part of `guard` that constants do not settle, or None if no record can pass it."""
        answers = {each: settled(self.values.get(each[0])) for each in guard}
        if any(answer is not None and answer != branch for (_, branch), answer in answers.items()):
            return None
        return frozenset(each for each, answer in answers.items() if answer is None)

    def _convert(self, op: Operation) -> None:
        program = self._program
        tensors, guard = program.inputs(op), self._open(program.guard_of_op(op))
        if op.type == "Merge":
            tensors = [each for each in tensors if self._open(program.guard(each)) is not None]
        # An op after one without a rule has its turn in the next attempt.
        if guard is None or any(key(each) not in self.values for each in tensors):
            return
        inputs = [self.values[key(each)] for each in tensors]
        taken = functools.partial(self._takers, guard) if guard or self._taken else None
        if taken and op.type not in _PLUMBING:
            self._job.needs_fallback = True
        site = Site(op, self._job, taken)
        for convert in self._ways(site, inputs):
            # Shape inference may refuse what would fail on any record.
            with contextlib.suppress(NoRule, ValueError):
                outputs = convert(site, *inputs)
                outputs = outputs if isinstance(outputs, list) else [outputs]
                self.values.update(((op, at), value) for at, value in enumerate(outputs))
                return
        self.without_rule.append(op)

    def _ways(self, site: Site, inputs: list[Value]) -> list[Function]:
        kind = site.op.type
        if kind in STARTS_A_LOOP:
            return []
        is_plain = (kind == "Switch" and settled(inputs[1]) is not None) or (
            kind == "Merge" and len(inputs) == 1
        )
        if not is_plain and any(isinstance(each, Deferred) for each in inputs):
            can_wait = not (site.taken or kind in ("Merge", "Switch", *CALLS, *PY_FUNCS))
            return [DEFERRING[each] for each in (kind, "*") if each in DEFERRING and can_wait]
        has_a_shortcut = kind in SHORTCUTS and not all(map(is_shared, inputs))
        return [SHORTCUTS[kind], self._apply] if has_a_shortcut else [self._apply]

    def _apply(self, site: Site, *inputs: Value) -> Value | list[Value]:
        op = site.op
        if op.type == "NoOp":
            return []
        if op.type == "Identity":
            return inputs[0]
        if op.type == "Switch":
            return [inputs[0], inputs[0]]
        if op.type == "Merge":
            return self._merge(site, list(inputs))
        if op.type in CALLS:
            return self._call(site, list(inputs))
        if all(map(is_shared, inputs)) and op.type not in {*RANDOM_OPS, *PY_FUNCS, "Assert"}:
            outputs = list(copy_op(op, inputs).outputs)
            if op.type in READS_VARIABLES:  # The handle that we are given has lost the shape.
                outputs = [tf.ensure_shape(outputs[0], op.outputs[0].shape)]
            return outputs
        require(op.type in RULES)
        return RULES[op.type](site, *inputs)

    def _takers(self, guard: Guard) -> Tensor:
        stack = Site(None, self._job, None).stack
        masks = [self._taken()] if self._taken else []
        for predicate, branch in guard:
            require(predicate in self.values)
            mask = stack(self.values[predicate])
            require(mask.shape.ndims == 1)
            masks.append(mask if branch else tf.logical_not(mask))
        return functools.reduce(tf.logical_and, masks)

    def _merge(self, site: Site, inputs: list[Value]) -> Value:
        require(not site.op.outputs[1].consumers())
        if len(inputs) == 1:
            return inputs[0]
        require(len(site.op.inputs) == 2)
        first, second = map(self._program.guard, self._program.inputs(site.op))
        require(len(first - second) == 1)
        ((predicate, branch),) = first - second
        require(second - first == {(predicate, 1 - branch)} and predicate in self.values)
        return choose(site, self.values[predicate], *(inputs if branch else inputs[::-1]))

    def _call(self, site: Site, inputs: list[Value]) -> list[Value]:
        graphs = called_graphs(site.op)
        if len(graphs) == 1:
            return self._inline(graphs[0], inputs, site.taken)
        predicate, *arguments = inputs
        answer = settled(predicate)
        if isinstance(answer, np.bool_):
            return self._inline(graphs[0 if answer else 1], arguments, site.taken)
        mask = site.stack(predicate)
        require(mask.shape.ndims == 1 and mask.dtype == tf.bool)

        def takers(own: Tensor) -> Tensor:
            return tf.logical_and(own, site.taken()) if site.taken else own

        if_true = self._inline(graphs[0], arguments, lambda: takers(mask))
        if_false = self._inline(graphs[1], arguments, lambda: takers(tf.logical_not(mask)))
        return [choose(site, predicate, *pair) for pair in zip(if_true, if_false)]

    def _inline(
        self, graph: Graph, arguments: Sequence[Value], taken: Callable[[], Tensor] | None
    ) -> list[Value]:
        given = {key(each): value for each, value in zip(graph.inputs, arguments)}
        program = Program(graph.outputs, graph.control_outputs, lambda each: key(each) in given)
        inner = Conversion(program, given, self._job, taken)
        inner.build()
        require(not inner.without_rule)
        inner.note_unused()
        # A caller may ignore these, and they may fail all the same.
        self._job.checks += [tensor_of(each) for each in inner.results()]
        return inner.results()


def _cannot_fail(op: Operation) -> bool:
    """A shortcut may go round such an op."""
    is_known = all(each.shape[1:].is_fully_defined() for each in op.inputs if each.shape.ndims != 0)
    is_plain = op.type in _FAIL_ONLY_ON_SHAPES and op.inputs[-1].dtype.is_floating
    return is_plain and is_known and not op.control_inputs
