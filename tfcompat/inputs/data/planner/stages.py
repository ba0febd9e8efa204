"""Walks back from a batch, and rebuilds each stage that it knows on rows."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from tfcompat.backend import constant_value, data_nest, dataset_members, dataset_ops, private, tf
from tfcompat.inputs.data import shuffling
from tfcompat.inputs.data.options import parallel_calls, unwrapped
from tfcompat.inputs.data.planner import chunks, columns, generated, traced
from tfcompat.inputs.data.planner.functions import Call
from tfcompat.inputs.data.planner.rows import Demand, Rows
from tfcompat.inputs.data.recipes import Recipe, recipe_of
from tfcompat.inputs.tracing import plainly
from tfcompat.inputs.vectorize.program import key
from tfcompat.inputs.vectorize.values import Refused
from tfcompat.types import Dataset, Tensor, TensorLike

_Dataset = dataset_ops.DatasetV2
# Programs make small datasets anew for each epoch, which must not take longer than reading them.
_SLICES_WORTH_PLANNING = 50_000
_CALL_ON_EACH_RECORD = (
    "FilterDataset",
    "GeneratorDataset",
    "MapDataset",
    "ParallelMapDataset",
    "ScanDataset",
)


def rows_of(dataset: Dataset, demand: Demand) -> Rows:
    """If a stage cannot be rebuilt, the rows are the program's own dataset up to there."""
    recipe = recipe_of(dataset)
    try:
        if recipe is not None and recipe.name in _REBUILDERS:
            rows = _REBUILDERS[recipe.name](recipe, demand)
            return rows if rows.is_changed else replace(_own(dataset), reasons=rows.reasons)
        if recipe is not None and not recipe.makes_batches:
            if any(map(_works_on_each_record, recipe.inputs)):
                raise Refused(f"`{recipe.name}` comes between a function and the batch")
    except Refused as reason:
        return replace(_own(dataset), reasons=[reason])
    return _own(dataset)


def _own(dataset: Dataset) -> Rows:
    forms = columns.forms_of(dataset_members.flat_specs(dataset))
    is_timed = getattr(dataset, "_depends_on_timing", False)
    may_fail, held = _may_fail(dataset), _largest_shuffle(dataset)
    return Rows(chunks.flat(dataset), forms, (), is_timed, may_fail, [dataset], held=held)


def _largest_shuffle(dataset: Dataset) -> int:
    recipe = recipe_of(dataset)
    if recipe is None or recipe.makes_batches:
        return 0
    own = _number(recipe.setting("buffer_size")) if recipe.name.startswith("shuffle") else 0
    return max([own or 0, *map(_largest_shuffle, recipe.inputs)])


def _may_fail(dataset: Dataset) -> bool:
    """Whether a function of the program sees each record."""
    for wrapper in dataset_members.functions_of(dataset):
        gives_datasets = isinstance(wrapper.output_structure, dataset_ops.DatasetSpec)
        kinds = {op.type for op in wrapper.function.graph.get_operations()}
        if not gives_datasets or any(each.startswith(_CALL_ON_EACH_RECORD) for each in kinds):
            return True
    return any(map(_may_fail, dataset_members.inputs_of(dataset)))


def _works_on_each_record(dataset: Dataset) -> bool:
    recipe = recipe_of(dataset)
    if recipe is None or recipe.makes_batches:
        return False
    is_a_function = recipe.name in ("filter", "from_generator", "map")
    return is_a_function or any(map(_works_on_each_record, recipe.inputs))


def with_a_call(rows: Rows, call: Call) -> Rows:
    if call.calls_python and rows.is_timed:
        raise Refused("two stages call Python, and their calls must take turns. Join them in one")
    if not rows.calls and not all(each.can_be_chunked for each in rows.forms):
        unknown = "a function is given records of unknown shape. Call `set_shape` on them"
        raise rows.reasons[0] if rows.reasons else Refused(unknown)
    return replace(rows, calls=[*rows.calls, call])


def _width(dataset: Dataset) -> int:
    return len(dataset_members.flat_specs(dataset))


def _call_of(stage: Dataset, **facts: object) -> Call:
    stage = unwrapped(stage)
    width = _width(dataset_members.input_of(stage))
    facts = {"threads": parallel_calls(stage) or 1, **facts}
    return Call.of(dataset_members.map_of(stage), width, **facts)


def mapped(recipe: Recipe, demand: Demand) -> Rows:
    call = _call_of(recipe.stage)
    demand = replace(demand, ranks=None)
    rows = rows_of(recipe.inputs[0], demand)
    if call.calls_python and any(each.is_a_filter for each in rows.calls):
        rows = chunks.computed(rows, demand)
    return with_a_call(rows, call)


def _filtered(recipe: Recipe, demand: Demand) -> Rows:
    (source,), predicate = recipe.inputs, dataset_members.predicate_of(unwrapped(recipe.stage))
    call = Call.of(predicate, _width(source), is_a_map=False, is_a_filter=True)
    demand = replace(demand, hidden_by="filter")
    rows = rows_of(source, demand)
    if any(each.calls_python for each in rows.calls):
        rows = chunks.computed(rows, demand)
    return with_a_call(rows, call)


def _again(recipe: Recipe, demand: Demand, lets_maps_pass: bool = False) -> Rows:
    """The stage on rows. Calls that would come out the same may be left for after it."""
    rows = rows_of(recipe.inputs[0], demand)
    are_maps = not any(each.is_a_filter or each.calls_python for each in rows.calls)
    if not (lets_maps_pass and are_maps) and not all(each.may_wait for each in rows.calls):
        rows = chunks.computed(rows, demand)
    if not rows.is_changed:
        return rows
    return replace(rows, dataset=recipe.applied_to(dataset_ops.DatasetV1Adapter(rows.dataset)))


def _number(value: TensorLike) -> int | None:
    known = constant_value(value) if isinstance(value, tf.Tensor) else value
    return None if known is None else int(known)


def _repeated(recipe: Recipe, demand: Demand) -> Rows:
    return _again(recipe, replace(demand, repeats=True), lets_maps_pass=True)


def _prefetched(recipe: Recipe, demand: Demand) -> Rows:
    count = _number(recipe.setting("buffer_size"))
    if count is None or count < 0:
        demand = replace(demand, hidden_by="prefetch", may_read_ahead=True)
    else:
        demand = replace(demand, prefetched=demand.prefetched + count)
    return _again(recipe, replace(demand, is_buffered=True), lets_maps_pass=True)


def _shuffled(recipe: Recipe, demand: Demand) -> Rows:
    if recipe.graph_seed != shuffling.graph_seed():
        raise Refused("the graph's seed was set after `shuffle`. Set it first")
    count, repeats = _number(recipe.setting("buffer_size")), recipe.name != "shuffle"
    demand = replace(demand, is_buffered=True, repeats=demand.repeats or repeats)
    if count is None:
        return _again(recipe, replace(demand, hidden_by="shuffle"))
    rows = _again(recipe, replace(demand, lead=demand.lead + count - 1))
    return replace(rows, held=max(rows.held, count))


def _cached(recipe: Recipe, demand: Demand) -> Rows:
    name = recipe.setting("filename")
    if isinstance(name, tf.Tensor) or name:
        raise Refused("`cache` writes each record to a file. Put it before the maps")
    return _again(recipe, replace(demand, is_buffered=True))


def _thinned(recipe: Recipe, demand: Demand) -> Rows:
    skips_errors = demand.skips_errors or recipe.name == "ignore_errors"
    return _again(recipe, replace(demand, hidden_by=recipe.name, skips_errors=skips_errors))


def _zipped(recipe: Recipe, demand: Demand) -> Rows:
    parts = data_nest.flatten((tuple(recipe.args), recipe.kwargs.get("datasets", ())))
    if len(parts) != len(recipe.inputs):
        raise Refused("`zip` is given a dataset from modern code")
    joined, datasets, start = Rows(None, []), [], 0
    for part in parts:
        stop = start + _width(part)
        ranks = demand.ranks and demand.ranks[start:stop]
        own = replace(demand, ranks=ranks, hidden_by="zip", is_zipped=True, skips_errors=False)
        rows = rows_of(part, own)
        known = [each.function for each in joined.calls]
        if any(
            each.is_a_filter or each.calls_python or each.function in known for each in rows.calls
        ):
            rows = chunks.computed(rows, own)
        if rows.is_timed and joined.is_timed:
            raise Refused("two sides of `zip` call Python, and their calls must take turns")
        calls = [replace(c, start=c.start + start, stop=c.stop + start) for c in rows.calls]
        joined, start = joined.beside(replace(rows, calls=calls)), stop
        datasets.append(rows.dataset)
    return replace(joined, dataset=chunks.flat(_Dataset.zip(tuple(datasets))))


def _interleaved(recipe: Recipe, demand: Demand) -> Rows:
    """The maps at the end of each inner dataset run after the stage instead."""
    trace = recipe.traces[-1]
    stages: list[Dataset] = []
    inner, outside = trace.result, traced.captured(trace.graph)
    while getattr(recipe_of(inner), "name", "") == "map":
        inner, stages = inner._recipe.inputs[0], [inner._recipe.stage, *stages]
    if not stages:
        if _works_on_each_record(inner):
            raise Refused(f"a function runs inside `{recipe.name}`. Move it to after that")
        return Rows(None, [])
    traced.refuse_effects(trace.graph)

    def without_the_maps(*element: Tensor) -> Dataset:
        variant = traced.recomputed([dataset_members.variant_of(inner)], data_nest.flatten(element))
        return private.VariantDataset(variant[0], inner.element_spec)

    calls = []
    for stage in stages:
        captures = dataset_members.map_of(unwrapped(stage)).function.captured_inputs
        outer = [outside.get(key(each)) if hasattr(each, "op") else each for each in captures]
        if any(each is None for each in outer):
            raise Refused(f"a map inside `{recipe.name}` uses what that function computes")
        calls.append(_call_of(stage, captures=outer))
    if any(each.calls_python for each in calls):
        raise Refused(f"a map inside `{recipe.name}` calls Python. Move it to after that")
    (source,) = recipe.inputs
    rows = _own(recipe.applied_to(source, map_func=plainly(without_the_maps)))
    rows = replace(rows, is_timed=source._depends_on_timing or inner._depends_on_timing)
    for call in calls:
        rows = with_a_call(rows, call)
    return rows


def _sliced(recipe: Recipe, demand: Demand) -> Rows:
    """Numbers go through the stages, and the slices are gathered for a whole chunk."""
    stage = unwrapped(recipe.stage)
    if not all(each.can_be_chunked for each in columns.forms_of(dataset_members.flat_specs(stage))):
        return Rows(None, [])
    count = dataset_members.tensors_of(stage)[0].shape.as_list()[0]
    if count is not None and count < _SLICES_WORTH_PLANNING and not demand.repeats:
        return Rows(None, [])

    def gather(number: Tensor) -> tuple[Tensor, ...]:
        slices = tuple(tf.gather(each, number) for each in dataset_members.tensors_of(stage))
        for each in slices:
            each.op.cannot_fail = True
        return slices

    numbers = _Dataset.range(tf.data.experimental.cardinality(stage))
    call = _call_of(numbers.map(plainly(gather)), may_wait=True)
    return replace(_own(numbers), calls=[call])


def _generated(recipe: Recipe, demand: Demand) -> Rows:
    if not hasattr(recipe.stage, "generator"):
        raise Refused("`from_generator` is given an `output_signature`")
    return generated.rows(recipe.stage.generator, demand)


_REBUILDERS: dict[str, Callable[[Recipe, Demand], Rows]] = {
    "cache": _cached,
    "filter": _filtered,
    "from_generator": _generated,
    "from_tensor_slices": _sliced,
    "map": mapped,
    "prefetch": _prefetched,
    "repeat": _repeated,
    "with_options": lambda recipe, demand: _again(recipe, demand, lets_maps_pass=True),
    "zip": _zipped,
    **dict.fromkeys(["flat_map", "interleave", "parallel_interleave"], _interleaved),
    **dict.fromkeys(["ignore_errors", "shard", "skip", "take"], _thinned),
    **dict.fromkeys(["shuffle", "shuffle_and_repeat"], _shuffled),
}
