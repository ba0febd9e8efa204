"""Builds the ops that read, compute and enqueue a chunk. What it returns holds only their names."""

from __future__ import annotations

from typing import Any, NamedTuple

from tfcompat.backend import nest, private, tf
from tfcompat.inputs.queues import hidden, reads
from tfcompat.inputs.queues.rows import Form
from tfcompat.inputs.queues.runner_analysis import VARYING, Field, RunnerAnalysis
from tfcompat.inputs.vectorize import seeds
from tfcompat.inputs.vectorize.plan import Plan
from tfcompat.inputs.vectorize.program import PY_FUNCS, Key, key
from tfcompat.inputs.vectorize.site import Job, Site
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Refused,
    Stacked,
    describe,
    evened,
    is_sparse_vector,
    lengths,
)
from tfcompat.types import Message, Operation, Structure, Tensor


class ChunkOps(NamedTuple):
    verdict: str
    # The outputs of the program's own ops that take one record, and their counterparts for many.
    source: list[str]
    records: list[str]
    staging: reads.Staging | None
    # The definition of a reader that can take many.
    reader: Message
    is_self_driven: bool
    # For each field its values, and their lengths if those vary; and then `keep`.
    results: list[str]
    are_ragged: list[bool]
    # What must run with them: for records that are fed, and for those that are staged.
    checks: str
    release: str
    forms: list[Form]
    rows_a_record: int | None
    bytes_a_record: int
    has_a_loop: bool
    calls_python: bool
    # Those of the `py_func`s.
    tokens: list[str]
    # Whether the program's own ops may take turns with ours. Their last bit may differ.
    may_take_turns: bool
    # The program's own ops, for one record.
    target: str
    roots: list[list[str]]
    keep: list[str]
    # The placeholders and the op that enqueue many rows, unless they would come out padded.
    enqueue_many: tuple[list[str], str] | None
    size: str
    # Where ops have a seed: what is fed the number of a chunk's first record, and what they drew.
    first: str | None
    draws: dict[str, str]


def build(analysis: RunnerAnalysis, threads: int, to_the_bit: bool) -> ChunkOps:
    return _Builder(analysis, to_the_bit).build(threads)


class _Builder:
    def __init__(self, analysis: RunnerAnalysis, to_the_bit: bool) -> None:
        self._analysis, self._to_the_bit = analysis, to_the_bit
        self._links: dict[str, Tensor] = {}
        self._staging: reads.Staging | None = None
        self._records: list[Tensor] = []

    def build(self, threads: int) -> ChunkOps:
        analysis = self._analysis
        rows_vary = analysis.rows_a_record == VARYING
        varying = [field for field in analysis.fields if rows_vary or _may_vary(field)]
        uneven = [key(each) for field in varying for each in field.tensors]
        plan = Plan(analysis.program, self._start, uneven, threads)
        built = plan.trial
        with built.graph.as_default():
            values, many = iter(built.results), analysis.rows_a_record
            columns = [
                _column(field, [next(values) for _ in field.tensors], built.job, many)
                for field in analysis.fields
            ]
            stack = Site(None, built.job, None).stack
            results = [part for column in columns for part in column] + list(map(stack, values))
            results = [tf.identity(each) for each in results]
            if built.job.python:
                built.job.python.wait_for(results)
            checks = tf.group(built.job.checks)
            release = self._staging and reads.release(self._staging, [*results, checks])
            size = tf.raw_ops.QueueSizeV2(handle=self._link(analysis.queue.outputs[0]))
            are_ragged = [len(each) == 2 for each in columns]
            one_by_one = analysis.buckets or (any(are_ragged) and not rows_vary)
            enqueue_many = None if one_by_one else self._enqueue_many()
        device = tf.DeviceSpec.from_string([*analysis.sources, *analysis.producers][0].device)
        for op in built.graph.get_operations():
            private.set_device(op, device.replace(device_type="CPU", device_index=0).to_string())
        prefix = hidden.add(analysis.target.graph, built.graph, self._links)

        def names(ops: Structure) -> Structure:
            return nest.map_structure(lambda op: None if op is None else prefix + op.name, ops)

        seeded = analysis.program.seeded()
        reads_many = reads.has_a_reader_of_many(analysis)
        return ChunkOps(
            verdict=plan.verdict(),
            source=[each.name for op in analysis.sources for each in op.outputs],
            records=names(self._records),
            staging=names(self._staging),
            reader=analysis.sources[0].inputs[0].op.node_def if reads_many else None,
            is_self_driven=analysis.is_self_driven,
            results=names(results),
            are_ragged=are_ragged,
            checks=names(checks),
            release=names(release),
            forms=list(map(_form, analysis.fields)),
            rows_a_record=analysis.rows_a_record,
            bytes_a_record=built.bytes_a_record,
            has_a_loop=bool(plan.looped),
            calls_python=plan.calls_python,
            tokens=[
                op.get_attr("token").decode() for op in analysis.program.ops if op.type in PY_FUNCS
            ],
            may_take_turns=not (
                any(map(seeds.is_its_own, seeded))
                or (self._to_the_bit and (seeded or _rounds(analysis.program.ops)))
            ),
            target=analysis.target.name,
            roots=[[each.name for each in field.tensors] for field in analysis.fields],
            keep=[] if analysis.keep is None else [analysis.keep.name],
            enqueue_many=names(enqueue_many),
            size=names(size),
            first=names(built.job.first),
            draws={op.outputs[at].name: names(each) for (op, at), each in built.job.draws.items()},
        )

    def _start(self) -> tuple[Job, dict[Key, Any]]:
        self._links.clear()
        self._staging, self._records = reads.build(self._analysis, self._link)
        sources = self._analysis.sources
        records = dict(zip((key(each) for op in sources for each in op.outputs), self._records))
        given = {
            at: Stacked(records[at]) if at in records else self._link(tensor)
            for at, tensor in self._analysis.program.given.items()
        }
        count = tf.shape(self._records[-1])[0]
        is_even = {op.inputs[0].op.type for op in sources} == {"FixedLengthRecordReaderV2"}
        first = tf.placeholder(tf.int64, []) if self._analysis.program.seeded() else None
        return Job(count, self._to_the_bit, is_even, first=first), given

    def _link(self, tensor: Tensor) -> Tensor:
        """Stands for a tensor of the program's graph."""
        placeholder = tf.placeholder(tensor.dtype, tensor.shape)
        self._links[placeholder.name] = tensor
        return placeholder

    def _enqueue_many(self) -> tuple[list[Tensor], Operation]:
        rows = [tf.placeholder(field.tensors[0].dtype) for field in self._analysis.fields]
        queue = self._link(self._analysis.queue.outputs[0])
        return rows, tf.raw_ops.QueueEnqueueManyV2(handle=queue, components=rows)


def _rounds(ops: list[Operation]) -> bool:
    """Whether floats meet in an op, which TensorFlow's optimiser may regroup by their shapes."""
    return any(sum(each.dtype.is_floating for each in op.inputs) > 1 for op in ops)


def _may_vary(field: Field) -> bool:
    return field.is_sparse or not field.shape.is_fully_defined()


def _form(field: Field) -> Form:
    if field.is_sparse:
        return Form((None,), is_sparse=True)
    return Form(None if field.shape.ndims is None else tuple(field.shape.as_list()))


def _column(field: Field, values: list[Tensor], job: Job, many: int | None) -> list[Tensor]:
    if field.is_sparse:
        if not is_sparse_vector(*values):
            raise Refused(
                f"{describe(field.tensors[0].op)} gives sparse indices that may have gaps"
            )
        value = values[1]
    else:
        (value,) = values
    # What the queue would refuse must fail here, while the records can still be had.
    shape = field.shape if many is None else tf.TensorShape([many or None]).concatenate(field.shape)
    shape = tf.TensorShape([None]) if field.is_sparse else shape
    if isinstance(value, Ragged) and (_form(field).is_ragged if many is None else many == VARYING):
        return [tf.ensure_shape(value.flat, shape), lengths(value)]
    if isinstance(value, Ragged) and _may_vary(field):
        raise Refused(
            f"{describe(field.tensors[0].op)} may vary in length; "
            "with `shapes` for the queue it would be sped up"
        )
    stacked = Site(None, job, None).stack(evened(value) if isinstance(value, Ragged) else value)
    if shape.ndims is None:
        return [stacked]
    return [tf.ensure_shape(stacked, tf.TensorShape([None]).concatenate(shape))]
