"""Builds the ops that read, compute and enqueue a chunk. What it returns holds only their names."""

from __future__ import annotations

from typing import Any, NamedTuple

from tfcompat.inputs.chunked import hidden
from tfcompat.inputs.chunked.anatomy import READ, Anatomy, Field
from tfcompat.inputs.chunked.rows import Form
from tfcompat.inputs.vectorising.plan import Plan
from tfcompat.inputs.vectorising.program import Key, key
from tfcompat.inputs.vectorising.site import Job, Site
from tfcompat.inputs.vectorising.values import (
    Ragged,
    Refused,
    Stacked,
    describe,
    evened,
    is_sparse_vector,
    lengths,
)
from tfcompat.namespace.backend import tf

_READERS_OF_MANY = ("FixedLengthRecordReaderV2", "TextLineReaderV2", "TFRecordReaderV2")


class SourceNames(NamedTuple):
    # The outputs of the program's own op, which takes one record.
    one: list[str]
    is_self_driven: bool
    # Our op for `how_many` records, if the source has one.
    how_many: str = ""
    many: tuple[str, ...] = ()
    # For a reader: its definition, and how many records it has produced after `one` and `many`.
    reader: Any = None
    produced: tuple[str, ...] = ()


class Additions(NamedTuple):
    verdict: str
    source: SourceNames
    # By the index of each output of the source that is needed.
    records: dict[int, str]
    # For each field its values, and their lengths if those vary; and then `keep`.
    results: list[str]
    are_ragged: list[bool]
    checks: list[str]
    forms: list[Form]
    rows_a_record: int | None
    bytes_a_record: int
    has_a_loop: bool
    # The program's own ops, for one record.
    target: str
    roots: list[list[str]]
    keep: list[str]
    # The placeholders and the op that enqueue many rows, unless they would come out padded.
    enqueue_many: tuple[list[str], str] | None
    size: str


def build(anatomy: Anatomy, threads: int, to_the_bit: bool) -> Additions:
    return _Builder(anatomy, to_the_bit).build(threads)


class _Builder:
    def __init__(self, anatomy: Anatomy, to_the_bit: bool) -> None:
        self._anatomy, self._to_the_bit = anatomy, to_the_bit
        self._links: dict[str, Any] = {}
        self._records: dict[int, Any] = {}

    def build(self, threads: int) -> Additions:
        anatomy = self._anatomy
        uneven = [
            key(each) for field in anatomy.fields if _may_vary(field) for each in field.tensors
        ]
        plan = Plan(anatomy.program, self._start, uneven, threads)
        built = plan.trial
        with built.graph.as_default():
            values = iter(built.results)
            columns = [
                _column(field, [next(values) for _ in field.tensors], built.job)
                for field in anatomy.fields
            ]
            stack = Site(None, built.job, None).stack
            results = [part for column in columns for part in column] + list(map(stack, values))
            results = [tf.identity(each) for each in results]
            checks = tf.group(built.job.checks)
            size = tf.raw_ops.QueueSizeV2(handle=self._link(anatomy.queue.outputs[0]))
            are_ragged = [len(each) == 2 for each in columns]
            enqueue_many = None if any(are_ragged) else self._enqueue_many()
            source = self._read_many()
        device = tf.DeviceSpec.from_string(anatomy.source.device)
        for op in built.graph.get_operations():
            op._set_device(device.replace(device_type="CPU", device_index=0).to_string())
        prefix = hidden.add(anatomy.target.graph, built.graph, self._links)

        def names(tensors: Any) -> list[str]:
            return [prefix + each.name for each in tensors]

        count, many, produced = source
        return Additions(
            verdict=plan.verdict(),
            source=SourceNames(
                one=[each.name for each in anatomy.source.outputs],
                is_self_driven=anatomy.is_self_driven,
                how_many="".join(names(count)),
                many=tuple(names(many)),
                reader=anatomy.source.inputs[0].op.node_def if produced else None,
                produced=tuple(names(produced)),
            ),
            records=dict(zip(self._records, names(self._records.values()))),
            results=names(results),
            are_ragged=are_ragged,
            checks=names([checks]),
            forms=list(map(_form, anatomy.fields)),
            rows_a_record=anatomy.rows_a_record,
            bytes_a_record=built.bytes_a_record,
            has_a_loop=bool(plan.looped),
            target=anatomy.target.name,
            roots=[[each.name for each in field.tensors] for field in anatomy.fields],
            keep=[] if anatomy.keep is None else [anatomy.keep.name],
            enqueue_many=enqueue_many and (names(enqueue_many[0]), prefix + enqueue_many[1].name),
            size=prefix + size.name,
        )

    def _start(self) -> tuple[Job, dict[Key, Any]]:
        self._links.clear()
        self._records.clear()
        source, given = self._anatomy.source, {}
        for (op, index), tensor in self._anatomy.program.given.items():
            if op is source:
                shape = tf.TensorShape([None]).concatenate(_true_shape(source, index))
                self._records[index] = tf.placeholder(tensor.dtype, shape)
                given[op, index] = Stacked(self._records[index])
            else:
                given[op, index] = self._link(tensor)
        count = tf.shape(next(iter(self._records.values())))[0]
        is_even = source.inputs[0].op.type == "FixedLengthRecordReaderV2"
        return Job(count, self._to_the_bit, is_even), given

    def _link(self, tensor: Any) -> Any:
        """Stands for a tensor of the program's graph."""
        placeholder = tf.placeholder(tensor.dtype, tensor.shape)
        self._links[placeholder.name] = tensor
        return placeholder

    def _enqueue_many(self) -> tuple[list[Any], Any]:
        rows = [tf.placeholder(field.tensors[0].dtype) for field in self._anatomy.fields]
        queue = self._link(self._anatomy.queue.outputs[0])
        return rows, tf.raw_ops.QueueEnqueueManyV2(handle=queue, components=rows)

    def _read_many(self) -> tuple[list[Any], list[Any], list[Any]]:
        source = self._anatomy.source
        owner = source.inputs[0].op
        if owner.type in _READERS_OF_MANY:
            return self._read_within_a_file()
        if not self._anatomy.is_self_driven:
            raise Refused(f"{describe(source)} may have to wait for the program")
        if source.type == READ or not _has_whole_shapes(owner):
            return [], [], []
        count, types = tf.placeholder(tf.int32, []), [each.dtype for each in source.outputs]
        queue = self._link(owner.outputs[0])
        return (
            [count],
            tf.raw_ops.QueueDequeueUpToV2(handle=queue, n=count, component_types=types),
            [],
        )

    def _read_within_a_file(self) -> tuple[list[Any], list[Any], list[Any]]:
        """Given a closed queue, the reader opens no file, so we know which file an error is in."""
        source, count = self._anatomy.source, tf.placeholder(tf.int64, [])
        reader, no_files = self._link(source.inputs[0]), tf.FIFOQueue(1, tf.string, [[]])
        with tf.control_dependencies([no_files.close(cancel_pending_enqueues=True)]):
            many = tf.raw_ops.ReaderReadUpToV2(
                reader_handle=reader, queue_handle=no_files.queue_ref, num_records=count
            )
        produced = []
        for read in ([], [tf.identity(self._link(source.outputs[0]))], [many[0]]):
            with tf.control_dependencies(read):
                produced.append(tf.raw_ops.ReaderNumRecordsProducedV2(reader_handle=reader))
        return [count], list(many), produced


def _has_whole_shapes(queue: Any) -> bool:
    shapes = list(map(tf.TensorShape, queue.get_attr("shapes")))
    return bool(shapes) and all(each.is_fully_defined() for each in shapes)


def _true_shape(source: Any, index: int) -> Any:
    shape = source.outputs[index].shape
    owner = source.inputs[0].op
    if source.type == READ or _has_whole_shapes(owner):
        return shape
    # A queue without shapes gives what it was given.
    enqueues = [op for op in owner.outputs[0].consumers() if op.type.startswith("QueueEnqueue")]
    for op in enqueues:
        given = op.inputs[index + 1].shape
        shape = shape.merge_with(given if op.type == "QueueEnqueueV2" else given[1:])
    if not shape.is_fully_defined():
        raise Refused(f"{describe(source)} gives tensors of unknown shape")
    return shape


def _may_vary(field: Field) -> bool:
    return field.is_sparse or not field.shape.is_fully_defined()


def _form(field: Field) -> Form:
    if field.is_sparse:
        return Form((None,), is_sparse=True)
    return Form(None if field.shape.ndims is None else tuple(field.shape.as_list()))


def _column(field: Field, values: list[Any], job: Job) -> list[Any]:
    if field.is_sparse:
        if not is_sparse_vector(*values):
            raise Refused(
                f"{describe(field.tensors[0].op)} gives sparse indices that may have gaps"
            )
        value = values[1]
    else:
        (value,) = values
    if not isinstance(value, Ragged):
        return [Site(None, job, None).stack(value)]
    return [value.flat, lengths(value)] if _may_vary(field) else [evened(value).tensor]
