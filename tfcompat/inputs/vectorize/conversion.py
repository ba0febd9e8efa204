"""Converts a program op by op. Those that have no rule run in one loop over the records."""

from __future__ import annotations

import functools
from typing import Callable, Container, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.inputs.vectorize import rules  # noqa: F401  It fills `RULES`.
from tfcompat.inputs.vectorize.program import (
    CALLS,
    RANDOM_OPS,
    READS_VARIABLES,
    Guard,
    Key,
    Program,
    called_graphs,
    key,
)
from tfcompat.inputs.vectorize.rules.branches import choose
from tfcompat.inputs.vectorize.site import RULES, Job, Site, copy_op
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
            else:
                self._convert(op)
        if run_loop is not None and not self.without_rule:
            run_loop()
            for op in later:
                if op not in looped:
                    self._convert(op)

    def results(self) -> list[Value]:
        return [self.values[key(each)] for each in self._program.outputs]

    def note_unused(self) -> None:
        """An op may be there only to fail, so it must run though nothing takes its value."""
        made = {
            at: tensor_of(value).op
            for at, value in self.values.items()
            if at not in self._program.given and not only_measures(value)
        }
        will_run = set(ancestors(made[at] for at in map(key, self._program.outputs) if at in made))
        for op in reversed(list(made.values())):
            if op not in will_run and op.inputs and op.graph is tf.get_default_graph():
                self._job.checks.append(op)
                will_run.update(ancestors([op]))

    def _convert(self, op: Operation) -> None:
        wanted = [key(each) for each in self._program.inputs(op)]
        if any(each not in self.values for each in wanted):
            return  # It comes after an op without a rule, and has its turn in the next attempt.
        inputs = [self.values[each] for each in wanted]
        guard = self._program.guard_of_op(op)
        taken = functools.partial(self._takers, guard) if guard or self._taken else None
        if taken and op.type not in _PLUMBING:
            self._job.needs_fallback = True
        try:
            outputs = self._apply(Site(op, self._job, taken), inputs)
        except (NoRule, ValueError):  # Shape inference may refuse what would fail on any record.
            self.without_rule.append(op)
            return
        outputs = outputs if isinstance(outputs, list) else [outputs]
        self.values.update(((op, at), value) for at, value in enumerate(outputs))

    def _apply(self, site: Site, inputs: list[Value]) -> Value | list[Value]:
        op = site.op
        if op.type == "NoOp":
            return []
        if op.type == "Identity":
            return inputs[0]
        if op.type == "Switch":
            return [inputs[0], inputs[0]]
        if op.type == "Merge":
            return self._merge(site, inputs)
        if op.type in CALLS:
            return self._call(site, inputs)
        if all(map(is_shared, inputs)) and op.type not in RANDOM_OPS and op.type != "Assert":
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
        require(len(inputs) == 2 and not site.op.outputs[1].consumers())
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
