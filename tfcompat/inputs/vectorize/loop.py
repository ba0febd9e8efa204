"""The one loop in which the ops that have no rule run, record by record."""

from __future__ import annotations

from typing import Collection, Iterable, Mapping, MutableMapping

from tfcompat.backend import private, tf
from tfcompat.inputs.vectorize.program import Key, Program, back_edges, key
from tfcompat.inputs.vectorize.records import Deferred, Record, Result, each_record
from tfcompat.inputs.vectorize.site import Job
from tfcompat.inputs.vectorize.values import Refused, Value, describe
from tfcompat.types import Operation, Tensor


def closure(program: Program, ops: Iterable[Operation]) -> set[Operation]:
    """`ops`, and those that cannot be parted from them."""
    looped, size = set(ops), -1
    while size != len(looped):
        size = len(looped)
        for op in program.ops:
            for tensor in program.inputs(op):
                if key(tensor) in program.given:
                    continue
                if program.guard(tensor) and op in looped:
                    looped.add(tensor.op)
                if tensor.op in looped and (program.guard(tensor) or not _can_stack(tensor)):
                    looped.add(op)
            for earlier in program.control_inputs(op):
                if program.guard_of_op(earlier) and not looped.isdisjoint((op, earlier)):
                    looped.update((op, earlier))
        looped |= _between(program, looped)
    return looped


def _can_stack(tensor: Tensor) -> bool:
    return tensor.shape.is_fully_defined() and tensor.dtype not in (tf.resource, tf.variant)


def _between(program: Program, looped: set[Operation]) -> set[Operation]:
    after, before = set(looped), set(looped)
    for op in program.ops:
        if not after.isdisjoint(program.earlier(op)):
            after.add(op)
    for op in reversed(program.ops):
        if op in before:
            before.update(program.earlier(op))
    return after & before


class Loop:
    """`uneven` has the program's outputs whose first dimension may vary from record to record."""

    def __init__(
        self, program: Program, looped: Collection[Operation], uneven: Collection[Key], threads: int
    ) -> None:
        self._program, self._threads = program, threads
        self._ops = [op for op in program.ops if op in looped]
        outside = [each for op in program.ops if op not in looped for each in program.inputs(op)]
        leaving = [each for each in (*outside, *program.outputs) if each.op in looped]
        self._results = list({key(each): each for each in leaving}.values())
        self._are_ragged = [key(each) in uneven and not _can_stack(each) for each in self._results]
        for tensor, is_ragged in zip(self._results, self._are_ragged):
            if is_ragged and not (tensor.shape.ndims and tensor.shape[1:].is_fully_defined()):
                raise Refused(f"{describe(tensor.op)} varies in more than its first dimension")

    def build(self, values: MutableMapping[Key, Value], job: Job) -> None:
        switch = next((op for op in self._ops if op.type == "Switch"), None)
        if switch and private.EnableControlFlowV2(tf.get_default_graph()):
            raise Refused(f"{describe(switch)} cannot be put in a version 2 loop")
        results = [
            Result(each.dtype, each.shape, is_ragged)
            for each, is_ragged in zip(self._results, self._are_ragged)
        ]
        made = each_record(job, lambda each: self._compute(values, each), results, self._threads)
        values.update(zip(map(key, self._results), made))

    def _compute(self, values: Mapping[Key, Value], record: Record) -> list[Tensor]:
        program = self._program
        own: dict[Key, Tensor] = {}
        copies: dict[Operation, Operation] = {}
        for op in self._ops:
            inputs = list(map(key, program.inputs(op)))
            for each in inputs:
                if each not in own:
                    value = values[each]
                    own[each] = value if isinstance(value, Deferred) else record.pick(value)
            earlier = [copies[each] for each in program.control_inputs(op) if each in copies]
            # A loop's first value holds the place of its next, which is made later.
            inputs += inputs[: len(back_edges(op))]
            copies[op] = record.run(op, [own[each] for each in inputs], earlier)
            own.update(((op, index), each) for index, each in enumerate(copies[op].outputs))
        # The next record need not wait for a result, but must for an op that has none.
        used = {each for op in self._ops for each in program.earlier(op)}
        used.update(each.op for each in self._results)
        for op in self._ops:
            for each in back_edges(op):
                private.set_input(copies[op], 1, copies[each].outputs[0])
                used.add(each)
        record.effects += [copies[op] for op in self._ops if op not in used]
        return [own[key(each)] for each in self._results]
