"""Takes rows in chunks, computes each chunk at once, and gives its rows one by one again."""

from __future__ import annotations

import dataclasses
import functools
from typing import Sequence

import numpy as np

from tfcompat.backend import dataset_members, dataset_ops, features, private, tf
from tfcompat.core.patching import Function
from tfcompat.inputs.data.own_maps import mapped
from tfcompat.inputs.data.planner import columns
from tfcompat.inputs.data.planner.columns import Form
from tfcompat.inputs.data.planner.functions import Functions
from tfcompat.inputs.data.planner.rows import Demand, Pace, Rows
from tfcompat.inputs.tracing import plainly
from tfcompat.inputs.vectorize.site import Job
from tfcompat.inputs.vectorize.values import Refused
from tfcompat.types import Dataset, Structure, Tensor, TensorLike, Transformation, TypeSpec

_Dataset = dataset_ops.DatasetV2
# In smaller batches, the calls for a chunk cost more than they save.
SMALLEST_BATCH, _SMALLEST_CHUNK, SMALLEST_WITH_A_FALLBACK = 4, 8, 16
_LARGE_CHUNK, _LARGEST_CHUNK, _CHUNK_BYTES, _CHUNKS_A_BUFFER = 128, 512, 2**20, 3
_FOREVER = 2**62


def require_a_batch_of(smallest: int, size: int) -> None:
    if size < smallest:
        raise Refused(f"batches of {size} gain nothing. Those of {smallest} or more would")


def computed(rows: Rows, demand: Demand, fails_whole: bool = False) -> Rows:
    """`rows` after their calls. With `fails_whole`, an error takes the rest of its batch along."""
    if not rows.calls:
        return rows
    functions = Functions(rows.forms, rows.calls, demand.ranks)
    is_timed, forms = rows.is_timed or functions.calls_python, functions.results
    if any(each.is_a_filter for each in rows.calls):
        demand = dataclasses.replace(demand, hidden_by="filter")
    if not (is_timed or fails_whole or functions.has_a_loop):
        demand = _in_larger_chunks(demand, rows, functions.bytes_a_record)
    require_a_batch_of(_SMALLEST_CHUNK, demand.size)
    specs = columns.chunk_specs(forms)

    def at_once(*chunk: Tensor) -> Tensor:
        components, jobs = functions.at_once(chunk)
        made = after_the_checks(columns.packed(components, forms), jobs)
        return boxed(in_pieces(made, forms, demand.is_buffered))

    def either_way(*chunk: Tensor) -> Tensor:
        singly = _singly(functions, chunk, specs)
        singly = in_groups(singly, demand.size, lambda group: group) if fails_whole else singly
        return first_of(
            tried(at_once, chunk, functions.has_a_loop), _Dataset.from_tensors(boxed(singly))
        )

    boxes = mapped(_chunks(rows, demand, is_timed), either_way, not is_timed, not is_timed)
    chunks = opened(boxes, specs)
    if functions.calls_python:
        has_rows = plainly(lambda first, *_: tf.shape(first)[0] > 0)
        chunks = tf.data.experimental.take_while(has_rows)(chunks)
    verdicts = [*rows.verdicts, *(each.verdict() for each in functions.plans)]
    rows = dataclasses.replace(rows, dataset=unbatched(chunks), forms=forms, calls=())
    return dataclasses.replace(rows, is_timed=is_timed, may_fail=True, verdicts=verdicts)


def _in_larger_chunks(demand: Demand, rows: Rows, bytes_a_record: int) -> Demand:
    """A damaged file then fails sooner, by fewer records than a buffer loses in any case."""
    size = max(demand.lead, demand.held, rows.held) // _CHUNKS_A_BUFFER
    size = min(size, _LARGEST_CHUNK, _CHUNK_BYTES // (bytes_a_record + 1))
    if size < _LARGE_CHUNK:
        return demand
    return dataclasses.replace(demand, size=max(size, demand.size), hidden_by="a buffer")


def _singly(functions: Functions, chunk: Sequence[Tensor], specs: Structure) -> Dataset:
    """Chunks of one record, by the program's own ops, so that each error comes in its place."""
    to_chunk = plainly(lambda *record: columns.chunk_of(record, functions.results))
    records = functions.records(chunk)
    if not functions.calls_python:
        return functions.one_by_one(records).map(to_chunk)

    def or_the_end(*record: Tensor) -> Structure:
        """`StopIteration` must end the whole dataset, which a chunk without rows then does."""
        made = functions.one_by_one(_Dataset.from_tensors(record)).map(to_chunk)
        return first_of(made, _Dataset.from_tensors(columns.blank(functions.results, 0)), specs)

    return records.map(plainly(or_the_end))


def unbatched(chunks: Dataset) -> Dataset:
    """`unbatch` copies each row. A slice, which is safe if empty, would keep its chunk alive."""
    may_be_empty = not all(each.shape[1:].num_elements() for each in chunks.element_spec)
    if not (may_be_empty and features.UNBATCH_MAY_CRASH_ON_EMPTY_ROWS):
        return chunks.unbatch()

    def rows(*chunk: Tensor) -> Tensor:
        # A count of -1 takes all.
        count = -tf.cast(tf.reduce_min([tf.size(each) for each in chunk]) > 0, tf.int64)
        copies = _Dataset.from_tensors(chunk).take(count).unbatch()
        return boxed(copies.concatenate(_Dataset.from_tensor_slices(chunk).take(-1 - count)))

    specs = tuple(tf.TensorSpec(each.shape[1:], each.dtype) for each in chunks.element_spec)
    return opened(mapped(chunks, rows), specs)


def in_groups(rows: Dataset, size: TensorLike, use: Transformation) -> Dataset:
    """Unlike a batch, a group that has an error still takes all its rows before it raises that."""
    return rows.window(size).flat_map(plainly(lambda *group: use(_Dataset.zip(group))))


def flat(dataset: Dataset) -> Dataset:
    """Its elements are a tuple of the components."""
    return private.RestructuredDataset(dataset, tuple(dataset_members.flat_specs(dataset)))


def boxed(dataset: Dataset) -> Tensor:
    return dataset_members.variant_of(dataset)


def opened(boxes: Dataset, specs: Sequence[TypeSpec]) -> Dataset:
    return boxes.flat_map(plainly(lambda box: private.VariantDataset(box, specs)))


def in_pieces(chunk: Sequence[Tensor], forms: Sequence[Form], is_buffered: bool) -> Dataset:
    """The chunk itself, or else its rows without their padding, which would fill a buffer."""
    whole = _Dataset.from_tensors(tuple(chunk))
    if not is_buffered or not any(each.is_padded for each in forms):
        return whole

    trim = plainly(lambda *row: columns.chunk_of(columns.record_of(row, forms), forms))
    boxes = [boxed(whole), boxed(_Dataset.from_tensor_slices(tuple(chunk)).map(trim))]
    box = tf.gather(tf.stack(boxes), tf.cast(columns.has_much_padding(chunk, forms), tf.int32))
    return private.VariantDataset(box, columns.chunk_specs(forms))


def _chunks(rows: Rows, demand: Demand, is_timed: bool) -> Dataset:
    dataset, pace, forms = rows.dataset, demand.pace(is_timed), rows.forms
    if demand.skips_errors:
        dataset = tf.data.experimental.ignore_errors()(dataset)
    # A batch drops what it holds when an error comes, which is right only for the program's own.
    must_keep_rows = rows.may_fail and not (demand.is_direct or demand.skips_errors)
    if must_keep_rows and demand.is_zipped:
        raise Refused("an error before `zip` would pair the wrong records. Put the maps after it")
    is_shifted = pace.repeats or pace.head_start()
    if is_shifted:
        dataset, forms = (
            _shifted(dataset, forms, pace),
            [Form(tf.int64, tf.TensorShape([])), *forms],
        )
    if must_keep_rows:
        group = tf.zeros([], tf.int64)
        chunks = tf.data.experimental.group_by_window(
            # TensorFlow does not run a function that only returns one of its inputs.
            plainly(lambda *_: tf.get_default_graph().capture(group)),
            plainly(lambda _, part: columns.batched(part, forms, demand.size)),
            demand.size,
        )(dataset)
    else:
        chunks = columns.batched(dataset, forms, demand.size)
    return mapped(chunks, functools.partial(_unshifted, pace)) if is_shifted else chunks


def _shifted(rows: Dataset, forms: Sequence[Form], pace: Pace) -> Dataset:
    """Blank rows come first, to make the first chunk shorter. Each row says whether it is one."""

    def blanks(count: Tensor) -> Dataset:
        if pace.repeats:
            count = tf.reshape(
                tf.numpy_function(lambda: np.int64(pace.head_start()), [], tf.int64), []
            )
        blank = (tf.ones([1], tf.int64) * -1, *columns.blank(forms, 1))
        return _Dataset.from_tensor_slices(blank).repeat(count)

    numbered = flat(_Dataset.zip((_Dataset.range(_FOREVER), rows)))
    first = _Dataset.from_tensors(np.int64(pace.head_start())).flat_map(plainly(blanks))
    return private.RestructuredDataset(first, numbered.element_spec).concatenate(numbered)


def _unshifted(pace: Pace, numbers: Tensor, *chunk: Tensor) -> tuple[Tensor, ...]:
    blanks = tf.reduce_sum(tf.cast(numbers < 0, tf.int32))
    counted = (
        [tf.numpy_function(pace.count, [tf.size(numbers) - blanks], tf.int64)]
        if pace.repeats
        else []
    )
    with tf.control_dependencies(counted):
        return tuple(each[blanks:] for each in chunk)


def with_paces(batches: Dataset, paces: Sequence[Pace]) -> Dataset:
    """Each iterator starts the count of rows over."""
    if not paces:
        return batches

    def start_over(_: Tensor) -> Tensor:
        return tf.reshape(
            tf.numpy_function(lambda: any([p.start_over() for p in paces]), [], tf.bool), []
        )

    nothing = _Dataset.from_tensors(0).filter(plainly(start_over))
    spec = batches.element_spec
    typed = plainly(lambda _: private.VariantDataset(boxed(_Dataset.range(0)), spec))
    return nothing.flat_map(typed).concatenate(batches)


def after_the_checks(parts: Sequence[Tensor], jobs: Sequence[Job]) -> tuple[Tensor, ...]:
    for calls in filter(None, (job.python for job in jobs)):
        calls.wait_for([getattr(each, "values", each) for each in parts])
    with tf.control_dependencies([check for job in jobs for check in job.checks]):
        return tuple(
            tf.SparseTensor(each.indices, tf.identity(each.values), each.dense_shape)
            if isinstance(each, tf.SparseTensor)
            else tf.identity(each)
            for each in parts
        )


def tried(function: Function, chunk: Sequence[Tensor], has_a_loop: bool) -> Dataset:
    """Its result, or no element. A graph cannot catch an error, but a dataset can skip one."""
    result = mapped(_Dataset.from_tensors(tuple(chunk)), function, in_the_pool=has_a_loop)
    return tf.data.experimental.ignore_errors()(result)


def first_of(first: Dataset, second: Dataset, specs: Sequence[TypeSpec] | None = None) -> Structure:
    """`specs` describes the elements of both, if their own shapes may differ."""
    if specs is not None:
        first, second = (private.VariantDataset(boxed(each), specs) for each in (first, second))
    return tf.data.experimental.get_single_element(first.concatenate(second).take(1))
