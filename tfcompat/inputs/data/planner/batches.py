"""The end of a rebuilt pipeline: batches, padded batches and buckets, made from rows."""

from __future__ import annotations

import functools
import itertools
from dataclasses import replace
from typing import Callable, NamedTuple, Sequence

from tfcompat.backend import constant_value, dataset_members, dataset_ops, private, tf
from tfcompat.inputs.data.options import unwrapped, without_tuning
from tfcompat.inputs.data.own_maps import mapped
from tfcompat.inputs.data.planner import chunks, columns, stages, traced
from tfcompat.inputs.data.planner.columns import Component, Form
from tfcompat.inputs.data.planner.functions import Call, Functions
from tfcompat.inputs.data.planner.rows import Demand, Rows
from tfcompat.inputs.data.recipes import BUCKETS, Recipe, recipe_of
from tfcompat.inputs.tracing import plainly
from tfcompat.inputs.vectorize.values import Refused, checked
from tfcompat.types import Dataset, Structure, Tensor

_Dataset = dataset_ops.DatasetV2
_BATCHES_AHEAD = 2
# The size of a chunk, where that of a batch is not known before the program runs.
_USUAL_SIZE, _USUAL_BUCKETS = 64, 8


class Batching(NamedTuple):
    size: Tensor
    drops: Tensor
    # For each component of a padded batch: its shape, with -1 for the longest, and its filler.
    shapes: Sequence[Tensor] = ()
    fillers: Sequence[Tensor] = ()

    def demand(self, may_read_ahead: bool) -> Demand:
        ranks = [each.shape.num_elements() for each in self.shapes]
        size = constant_value(self.size)
        demand = Demand(_USUAL_SIZE, ranks or None, may_read_ahead=may_read_ahead)
        if size is None:
            return replace(demand, hidden_by="a batch size that is fed")
        return replace(demand, size=int(size))


def rebuilt(recipe: Recipe, may_read_ahead: bool) -> Rows:
    """Its `dataset` gives the same batches as the recipe's, unless nothing `is_changed`."""
    stage = unwrapped(recipe.stage)
    is_bucketed = recipe.name in BUCKETS
    rows, demand = (_bucketed if is_bucketed else _batched)(recipe, stage, may_read_ahead)
    if not rows.is_changed:
        return rows
    batches = chunks.with_paces(rows.dataset, demand.paces)
    batches = without_tuning(batches if rows.is_timed else batches.prefetch(_BATCHES_AHEAD))
    return replace(rows, dataset=private.RestructuredDataset(batches, stage.element_spec))


def _batched(recipe: Recipe, stage: Dataset, may_read_ahead: bool) -> tuple[Rows, Demand]:
    how = Batching(*dataset_members.batching_of(stage))
    demand, (source,) = how.demand(may_read_ahead), recipe.inputs
    has_a_map = dataset_members.map_of(stage) is not None
    rows = stages.mapped(recipe, demand) if has_a_map else stages.rows_of(source, demand)
    if not rows.is_changed:
        return rows, demand
    # TensorFlow fuses such a map with its batch, and then an error takes the whole batch along.
    is_fused = has_a_map or (not how.shapes and getattr(recipe_of(source), "name", "") == "map")
    are_maps = not any(each.is_a_filter or each.calls_python for each in rows.calls)
    if not (is_fused and are_maps) and not all(each.may_wait for each in rows.calls):
        rows = chunks.computed(rows, demand, fails_whole=is_fused and demand.is_direct)
    # A bad record in the remainder must still raise its error.
    drops_late = bool(rows.calls) and constant_value(how.drops) in (True, None)
    drops = False if rows.calls else how.drops
    batch = functools.partial(columns.batched, forms=rows.forms, size=how.size, drops=drops)
    if is_fused and rows.calls and rows.may_fail:
        grouped = chunks.in_groups(rows.dataset, how.size, batch)
    else:
        grouped = batch(rows.dataset)
    rows = _finished(replace(rows, dataset=grouped), demand, lambda chunk: (chunk, how))
    if drops_late:
        rows = replace(rows, dataset=rows.dataset.filter(plainly(functools.partial(_stays, how))))
    return rows, demand


def _stays(how: Batching, first: Tensor, *_: Tensor) -> Tensor:
    is_sparse = isinstance(first, tf.SparseTensor)
    shape = first.dense_shape if is_sparse else tf.shape(first, out_type=tf.int64)
    return tf.logical_or(tf.equal(shape[0], how.size), tf.logical_not(how.drops))


def _bucketed(recipe: Recipe, stage: Dataset, may_read_ahead: bool) -> tuple[Rows, Demand]:
    """Each row brings its key, and the program's `reduce_func` says how its bucket is batched."""
    find_key, reduce, size_of = dataset_members.window_functions_of(stage)
    graph, (source,) = reduce.function.graph, recipe.inputs
    batch = traced.origin(graph.outputs[0]).op
    is_a_batch = batch.type in ("BatchDatasetV2", "PaddedBatchDatasetV2")
    if not is_a_batch or traced.origin(batch.inputs[0]) is not graph.inputs[1]:
        raise Refused("the `reduce_func` of `group_by_window` does more than make a batch")
    traced.refuse_effects(graph)

    def batching(settings: Sequence[Tensor]) -> Batching:
        size, *padding, drops = settings
        return Batching(size, drops, padding[: len(padding) // 2], padding[len(padding) // 2 :])

    def for_key(key: Tensor) -> Batching:
        return batching(traced.recomputed(batch.inputs[1:], [key]))

    demand = replace(batching(batch.inputs[1:]).demand(may_read_ahead), hidden_by=recipe.name)
    demand = replace(demand, held=_USUAL_BUCKETS * demand.size)
    width = len(dataset_members.flat_specs(source))
    rows = stages.with_a_call(
        stages.rows_of(source, demand), Call.of(find_key, width, is_a_map=False)
    )
    rows = chunks.computed(rows, replace(demand, ranks=demand.ranks and [*demand.ranks, 0]))
    forms, size = rows.forms, size_of.function
    grouping = tf.data.experimental.group_by_window(
        plainly(lambda *row: row[-1]),
        plainly(lambda key, bucket: columns.batched(bucket, forms, *for_key(key)[:2])),
        window_size_func=plainly(
            lambda key: dataset_members.call_traced(size, [key], size.captured_inputs)[0]
        ),
    )
    rows = replace(rows, dataset=grouping(rows.dataset), forms=forms[:-1])
    return _finished(rows, demand, lambda chunk: (chunk[:-1], for_key(chunk[-1][0]))), demand


def _finished(
    rows: Rows,
    demand: Demand,
    split: Callable[[Sequence[Tensor]], tuple[Sequence[Tensor], Batching]],
) -> Rows:
    """`split` takes an element of `rows`, and gives its columns and how to make them a batch."""
    if any(each.is_padded for each in rows.forms) or demand.ranks:
        if not all(each.can_be_chunked for each in rows.forms):
            raise Refused("a part of each record has an unknown shape. Call `set_shape` on it")
    functions = Functions(rows.forms, rows.calls, demand.ranks, ends_in_a_batch=True)
    forms = functions.results
    may_fail: list[bool] = []

    def at_once(*element: Tensor) -> tuple[Tensor, ...]:
        chunk, how = split(element)
        components, jobs = functions.at_once(chunk)
        paddings = zip(how.shapes, how.fillers) if how.shapes else itertools.repeat(None)
        parts = chunks.after_the_checks(list(map(_in_a_batch, components, forms, paddings)), jobs)
        made = tf.get_default_graph().get_operations()
        may_fail.extend(op.type in ("Assert", "EnsureShape") for op in made)
        may_fail.extend(each.needs_fallback for each in jobs)
        return parts

    def either_way(*element: Tensor) -> Structure:
        chunk, how = split(element)
        size = tf.shape(chunk[0], out_type=tf.int64)[0]
        # TensorFlow fails to fuse a map that uses a table with a batch that directly follows it.
        records = functions.one_by_one(functions.records(chunk)).take(size)
        if how.shapes:
            own = records.padded_batch(size, tuple(how.shapes), tuple(how.fillers))
        else:
            own = records.batch(size)
        specs = tuple(dataset_members.batched(each.spec) for each in forms)
        specs = tuple(map(_loosened, specs)) if how.shapes else specs
        return chunks.first_of(chunks.tried(at_once, element, functions.has_a_loop), own, specs)

    in_parallel = bool(rows.calls) and not rows.is_timed
    batches = mapped(rows.dataset, at_once, in_parallel, functions.has_a_loop)
    if any(may_fail):
        batches = mapped(rows.dataset, either_way, in_parallel, in_parallel)
    if rows.calls:
        smallest = chunks.SMALLEST_WITH_A_FALLBACK if any(may_fail) else chunks.SMALLEST_BATCH
        chunks.require_a_batch_of(smallest, demand.size)
    verdicts = [*rows.verdicts, *(each.verdict() for each in functions.plans)]
    return replace(rows, dataset=batches, calls=(), verdicts=verdicts)


def _loosened(spec: tf.TensorSpec) -> tf.TensorSpec:
    return tf.TensorSpec([None] * spec.shape.ndims, spec.dtype)


def _in_a_batch(component: Component, form: Form, padding: tuple[Tensor, Tensor] | None) -> Tensor:
    if form.is_sparse:
        return columns.sparse_batch(component)
    if padding is None:
        return columns.stacked(component)
    (shape, filler), known = padding, form.shape.as_list()
    wanted = constant_value(shape)
    tensor = columns.padded(component, len(known), filler).tensor
    if wanted is not None and all(size in (-1, own) for size, own in zip(wanted, known)):
        return tensor
    has = tf.shape(tensor, out_type=tf.int64)[1:]
    lacks = tf.where(shape < 0, tf.zeros_like(has), shape - has)
    lacks = checked(lacks >= 0, "A record is too long.", lacks)
    return tf.pad(tensor, tf.pad(lacks[:, None], [[1, 0], [1, 0]]), constant_values=filler)
