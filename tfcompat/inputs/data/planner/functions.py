"""The program's functions between two stages that stay: for a chunk, and for one record."""

from __future__ import annotations

import dataclasses
import functools
import os
from typing import Sequence

from tfcompat.backend import data_nest, dataset_members, dataset_ops, private, tf
from tfcompat.inputs import tables
from tfcompat.inputs.data.planner import columns
from tfcompat.inputs.data.planner.columns import Component, Form
from tfcompat.inputs.tracing import plainly
from tfcompat.inputs.vectorize import seeds
from tfcompat.inputs.vectorize.plan import Plan
from tfcompat.inputs.vectorize.program import (
    CALLS,
    READS_VARIABLES,
    Key,
    Program,
    called_graphs,
    key,
)
from tfcompat.inputs.vectorize.site import Job, Site
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Refused,
    Stacked,
    Value,
    as_sparse,
    describe,
    is_shared,
    is_sparse_vector,
)
from tfcompat.types import Dataset, Graph, Operation, Structure, Tensor, TensorFn, Traced, TypeSpec


@dataclasses.dataclass(frozen=True)
class Call:
    """A traced function, which takes the components from `start` to `stop`."""

    function: Traced
    captures: Sequence[Tensor]
    start: int
    stop: int
    results: Sequence[TypeSpec]
    # A map's results take the place of its arguments. Any other's go after the last component.
    is_a_map: bool = True
    is_a_filter: bool = False
    # How many records the program computes at a time.
    threads: int = 1
    # Whether it cannot fail and draws nothing, so that it may run after any stage.
    may_wait: bool = False
    calls_python: bool = False

    @classmethod
    def of(cls, wrapper: Traced, width: int, **facts: object) -> Call:
        """It raises `Refused` if the function must see one record at a time."""
        function, results = wrapper.function, data_nest.flatten(wrapper.output_structure)
        columns.forms_of(results)
        graph = function.graph
        calls_python = _calls_python(graph)
        call = cls(function, function.captured_inputs, 0, width, results, calls_python=calls_python)
        given = set(map(key, graph.inputs))
        effects = [op for op in graph.control_outputs if op.type != "Placeholder"]
        program = Program(graph.outputs, effects, lambda each: key(each) in given)
        if program.seeded():
            raise seeds.refusal(program.seeded()[0])
        for op in program.ops:
            if op.type in READS_VARIABLES:
                raise Refused(f"{describe(op)} reads a variable, which may change at any step")
        if graph.variables:
            raise Refused("a function reads a variable, which may change at any step")
        call = dataclasses.replace(call, **facts)  # type: ignore[arg-type]
        if any(each.dtype == tf.resource and tables.may_change(each) for each in call.captures):
            raise Refused("a function reads a table that may change at any step")
        if call.calls_python and not call.is_a_map:
            raise Refused("a `filter` or a bucket's key calls Python. Move that call into a `map`")
        return call

    def placed(self, components: Sequence[object], results: Sequence[object]) -> list[Structure]:
        """The components after this call."""
        if self.is_a_map:
            return [*components[: self.start], *results, *components[self.stop :]]
        return [*components, *results]

    def on_a_record(self, specs: Sequence[TypeSpec], record: Structure) -> list[Structure]:
        taken = slice(self.start, self.stop)
        tensors = private.to_tensor_list(tuple(specs[taken]), tuple(record[taken]))
        results = dataset_members.call_traced(self.function, tensors, self.captures)
        return list(private.from_compatible_tensor_list(tuple(self.results), list(results)))


def _calls_python(graph: Graph) -> bool:
    return any(
        "PyFunc" in op.type or (op.type in CALLS and any(map(_calls_python, called_graphs(op))))
        for op in graph.get_operations()
    )


def specs_after(forms: Sequence[Form], calls: Sequence[Call]) -> list[TypeSpec]:
    specs = [each.spec for each in forms]
    for call in calls:
        specs = specs if call.is_a_filter else call.placed(specs, call.results)
    return specs


class Functions:
    """Consecutive calls, on rows that have these `forms`."""

    def __init__(
        self,
        forms: Sequence[Form],
        calls: Sequence[Call],
        ranks: Sequence[int] | None,
        ends_in_a_batch: bool = False,
    ) -> None:
        self._forms, self._calls = forms, calls
        self.results = columns.padded_forms(specs_after(forms, calls), ranks)
        self.calls_python = any(each.calls_python for each in calls)
        self._steps: list[_Step] = []
        ends = {at + 1 for at, call in enumerate(calls) if call.is_a_filter} | {len(calls)}
        start = 0
        for end in sorted(ends - {0}):
            after = specs_after(forms, calls[start:end])
            wanted = self.results if end == len(calls) else columns.padded_forms(after, None)
            self._steps.append(_Step(forms, calls[start:end], wanted, ends_in_a_batch))
            forms, start = wanted, end
        self.plans = [each.plan for each in self._steps]
        self.bytes_a_record = max((each.trial.bytes_a_record for each in self.plans), default=0)
        made = (op for each in self.plans for op in each.trial.graph.get_operations())
        self.has_a_loop = any(op.type.endswith(("Enter", "If", "Switch", "While")) for op in made)
        looping = [each for each in self.plans if not each.gains]
        if looping:
            raise Refused(looping[0].verdict().partition(": ")[2] or "large records gain nothing")

    def at_once(self, chunk: Sequence[Tensor]) -> tuple[list[Component], list[Job]]:
        """The checks of the jobs must run with the components."""
        components, jobs = columns.unpacked(chunk, self._forms), []
        for step in self._steps:
            components, job = step.build(components)
            jobs.append(job)
        return components, jobs

    def records(self, chunk: Sequence[Tensor]) -> Dataset:
        rows = dataset_ops.DatasetV2.from_tensor_slices(tuple(chunk))
        return rows.map(plainly(lambda *row: columns.record_of(row, self._forms)))

    def one_by_one(self, records: Dataset) -> Dataset:
        """By the program's own ops. A legacy `map` takes `StopIteration` for the end."""
        return functools.reduce(_with_a_call, self._calls, dataset_ops.DatasetV1Adapter(records))


def _with_a_call(dataset: Dataset, call: Call) -> Dataset:
    specs = dataset.element_spec
    if call.is_a_filter:
        return dataset.filter(plainly(lambda *record: call.on_a_record(specs, record)[0]))
    return dataset.map(
        plainly(lambda *record: tuple(call.placed(record, call.on_a_record(specs, record))))
    )


class _Step:
    """Calls that see the same records, so only the last may be a filter. They are one program."""

    def __init__(
        self, forms: Sequence[Form], calls: Sequence[Call], wanted: Sequence[Form], is_last: bool
    ) -> None:
        if not all(each.can_be_chunked for each in forms):
            raise Refused("a function is given tensors of unknown rank. Call `set_shape` on them")
        self._forms, self._wanted, self._filters = forms, wanted, calls[-1].is_a_filter
        self._gives_sparse = is_last and any(each.is_sparse for each in wanted)
        self._captures: dict[Key, Tensor] = {}
        with tf.Graph().as_default():
            record = list(map(_placeholder, forms))
        self._arguments = list(map(key, _unboxed(record)))
        program = self._program(record, calls)
        outputs = iter(program.outputs)
        parts = [[next(outputs) for _ in range(3 if each.is_sparse else 1)] for each in wanted]
        uneven = [key(part) for each, form in zip(parts, wanted) if form.is_padded for part in each]
        threads = max(each.threads for each in calls)
        if not any(each.calls_python for each in calls):
            threads = min(threads, os.cpu_count() or 1)
        self.plan = Plan(program, self._start_a_trial, uneven, threads)

    def _program(self, record: list[Tensor], calls: Sequence[Call]) -> Program:
        aliases: dict[Key, Tensor] = {}
        effects: list[Operation] = []
        for call in calls:
            graph = call.function.graph
            inner = graph.inputs[len(graph.inputs) - len(call.captures) :]
            self._captures.update(zip(map(key, inner), call.captures))
            for argument, value in zip(graph.inputs, record[call.start : call.stop]):
                aliases[key(argument)] = value
                for op in argument.consumers():
                    if op.type == "DeserializeSparse":
                        aliases.update(zip(map(key, op.outputs), _sparse_parts(value)))
            # The next function may ignore a value, which may fail all the same.
            effects += [*graph.control_outputs, *(each.op for each in _unboxed(graph.outputs))]
            effects += [op for each in graph.outputs for op in each.op.control_inputs]
            record = call.placed(record, graph.outputs)
        given = {*self._arguments, *self._captures}
        effects = [op for op in effects if op.type not in ("DeserializeSparse", "Placeholder")]
        return Program(_unboxed(record), effects, lambda each: key(each) in given, aliases)

    def _start_a_trial(self) -> tuple[Job, dict[Key, Value]]:
        chunk = list(map(_stand_in, columns.chunk_specs(self._forms)))
        return self._start(columns.unpacked(chunk, self._forms), _stand_in)

    def _start(
        self, components: Sequence[Component], capture: TensorFn
    ) -> tuple[Job, dict[Key, Value]]:
        values: list[Value] = []
        for each, form in zip(components, self._forms):
            if not form.is_padded:
                values.append(Stacked(columns.stacked(each)))
            else:
                vector = columns.ragged(each)
                values += as_sparse([vector]) if form.is_sparse else [vector]
        first = values[0]
        count = tf.size(first.splits) - 1 if isinstance(first, Ragged) else tf.shape(first[0])[0]
        given = {at: capture(each) for at, each in self._captures.items()}
        given.update(zip(self._arguments, values))
        return Job(count, gives_sparse=self._gives_sparse), given

    def build(self, components: Sequence[Component]) -> tuple[list[Component], Job]:
        job, given = self._start(components, tf.get_default_graph().capture)
        values, stack = iter(self.plan.build(job, given)), Site(None, job, None).stack
        results: list[Component] = []
        for form in self._wanted:
            parts = [next(values) for _ in range(3 if form.is_sparse else 1)]
            if form.is_sparse and not is_sparse_vector(*parts):
                raise Refused("a function gives a sparse tensor that is not a list from a parser")
            value = parts[len(parts) // 2]
            results.append(Stacked(stack(value)) if is_shared(value) else value)
        if self._filters:
            places = tf.reshape(tf.where(stack(next(values))), [-1])
            results = [columns.chosen(each, places) for each in results]
        return results, job


def _stand_in(tensor: Tensor | TypeSpec) -> Tensor:
    return tf.placeholder(tensor.dtype, tensor.shape)


def _placeholder(form: Form) -> Tensor:
    """A sparse tensor passes between functions in one box."""
    if not form.is_sparse:
        return _stand_in(form.spec)
    shapes = ([None, 1], tf.int64), ([None], form.dtype), ([1], tf.int64)
    indices, values, shape = (_stand_in(tf.TensorSpec(*each)) for each in shapes)
    return tf.raw_ops.SerializeSparse(
        sparse_indices=indices, sparse_values=values, sparse_shape=shape, out_type=tf.variant
    )


def _unboxed(tensors: Sequence[Tensor]) -> list[Tensor]:
    return [
        part
        for each in tensors
        for part in (_sparse_parts(each) if each.dtype == tf.variant else [each])
    ]


def _sparse_parts(boxed: Tensor) -> list[Tensor]:
    op = boxed.op
    while op.type == "Identity":
        op = op.inputs[0].op
    if op.type != "SerializeSparse":
        raise Refused(f"{describe(op)} gives neither a dense nor a sparse tensor")
    return list(op.inputs)
