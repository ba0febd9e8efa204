"""`tf.data.Dataset` as 1.13.1 had it. Every dataset made from one of ours is one of ours."""

from __future__ import annotations

import copy
import functools
import inspect
import re
from typing import Any, Callable, Sequence

from tfcompat.adapters.wrapping import adapter, by_name, like, subclass
from tfcompat.backend import constant_value, data_nest, dataset_ops, features, nest, tf
from tfcompat.core.patching import Function
from tfcompat.inputs import files, tracing
from tfcompat.inputs.data import (
    fusion_switch,
    generators,
    moving,
    one_shot,
    padding,
    shuffling,
    statistics,
)
from tfcompat.inputs.data.options import (
    depends_on_timing,
    open_inputs_late,
    parallel_python_calls,
    plain_options,
    with_threads,
    without_reading_ahead,
)
from tfcompat.inputs.data.recipes import Recipe, recipe_of
from tfcompat.inputs.eager import iterators, lineage, scope
from tfcompat.types import DatasetIterator, Structure, Tensor, TensorLike, Transformation

_Real = dataset_ops.DatasetV1
_FROM_A_DATASET_OP = re.compile(r"\[Op:(?!Reduce)\w+Dataset(V\d)?\]")
_PLAIN_METHODS = frozenset(["apply", "as_numpy_iterator", "options", "cardinality", "save"])


def adopt(dataset: Dataset) -> Dataset:
    if isinstance(dataset, dataset_ops.DatasetV2) and not isinstance(dataset, _Legacy):
        return _Adopted(dataset)
    return dataset


def _build(
    make: Function,
    args: Sequence[object],
    kwargs: dict[str, object],
    calls_python: bool = False,
    may_fuse: bool = True,
) -> Dataset:
    """Call a function that makes a dataset from `args`, some of which may be datasets."""
    args, kwargs = _replacing_datasets(_in_this_graph, *scope.real_values((args, kwargs)))
    wrapped, keywords = _traceable(args, kwargs)
    result, traces = tracing.with_traces(lambda: _failing_late(make, wrapped, keywords))
    if not isinstance(result, dataset_ops.DatasetV2) or isinstance(result, _Legacy):
        return result
    made = result
    inputs = [each for given in (*args, *kwargs.values()) for each in _datasets_in(given)]
    inherits_timing = any(each._depends_on_timing for each in inputs)
    is_measured = isinstance(made, statistics.Stage) or getattr(made, "new_stats", None)
    is_timed = calls_python or is_measured or depends_on_timing(traces)
    if is_timed:
        open_inputs_late(made, kwargs.get("deterministic"))
    if is_timed and not inherits_timing:
        result, inherits_timing = without_reading_ahead(result), True
    inherited = max((each._python_threads for each in inputs), default=0)
    threads = inherited + parallel_python_calls(made, traces)
    if threads > inherited:
        result = with_threads(result, threads)
    known = [getattr(made, "new_stats", None), *(each._stats for each in inputs)]
    stats = next(filter(None, known), None)
    if stats is not None:  # It takes the statistics of the stages before it, so it follows each.
        result, may_fuse = statistics.reporting(result, stats), False
    result = adopt(result)
    result._python_threads, result._stats = threads, stats
    result._depends_on_timing, result._lineage = inherits_timing, lineage.derived(inputs, traces)
    sources = inputs or [each for each in args[:1] if isinstance(each, dataset_ops.DatasetV2)]
    given = (args, kwargs) if sources else ([], {})
    result._recipe = Recipe(make, *given, sources, made, traces, shuffling.graph_seed())
    if any(each._rebuild_plain for each in inputs):
        result._rebuild_plain = lambda: _rebuilt(make, args, kwargs)
    return _or_faster(result) if may_fuse else result


def _with_options(
    dataset: Dataset,
    options: tf.data.Options,
    stats: statistics.StatsOptions | None,
    **newer: object,
) -> Dataset:
    result = _Real.with_options(dataset, options, **newer)
    result.new_stats = stats
    return result


def _failing_late(make: Function, args: list[object], kwargs: dict[str, object]) -> Dataset:
    """An eager dataset checked its settings when it was read, and now does when it is made."""
    try:
        return make(*args, **kwargs)
    except tf.errors.InvalidArgumentError as error:
        if not _FROM_A_DATASET_OP.search(error.message):
            raise
    later = tracing.legacy_function(lambda _: make(*args, **kwargs))
    return _Real.from_tensors(0).flat_map(later)


def _or_faster(plain: Dataset) -> Dataset:
    fast = fusion_switch.faster(plain._recipe)
    if fast is None:
        return plain
    fast = without_reading_ahead(fast) if plain._depends_on_timing else fast
    fast = adopt(with_threads(fast, plain._python_threads))
    fast._depends_on_timing, fast._lineage = plain._depends_on_timing, plain._lineage
    fast._python_threads, fast._recipe = plain._python_threads, plain._recipe
    fast._rebuild_plain = functools.partial(fusion_switch.plain, plain)
    return fast


def _rebuilt(make: Function, args: Sequence[object], kwargs: dict[str, object]) -> Dataset:
    return _build(make, *_replacing_datasets(fusion_switch.plain, args, kwargs), may_fuse=False)


def _replacing_datasets(
    replace: Transformation, args: Sequence[object], kwargs: dict[str, object]
) -> tuple[list[object], dict[str, object]]:
    def replaced(given: object) -> object:
        if isinstance(given, _Legacy):
            return replace(given)
        return nest.map_structure(replaced, given) if _datasets_in(given) else given

    return list(map(replaced, args)), {key: replaced(each) for key, each in kwargs.items()}


def _in_this_graph(dataset: Dataset) -> Dataset:
    if not moving.is_elsewhere(dataset):
        return dataset
    plain = fusion_switch.plain(dataset)
    if not moving.is_elsewhere(plain):
        return plain
    moved = adopt(moving.copied_here(plain))
    moved._depends_on_timing = plain._depends_on_timing
    moved._python_threads = plain._python_threads
    return moved


def _datasets_in(argument: object) -> list[Dataset]:
    if isinstance(argument, dict):
        argument = tuple(argument.values())
    # A long list is data, unless it begins with a dataset.
    if isinstance(argument, tuple) or (
        isinstance(argument, list) and _datasets_in(tuple(argument[:1]))
    ):
        return [each for part in argument for each in _datasets_in(part)]
    return [argument] if isinstance(argument, _Legacy) else []


@adapter
def counts_through_maps(cardinality: Function, dataset: Dataset) -> Tensor:
    """A legacy `map` now hides the length, and so does the filter of a faster dataset."""
    return cardinality(_countable(dataset))


def _countable(dataset: Dataset) -> Dataset:
    recipe = recipe_of(dataset)
    if recipe is None or not recipe.inputs:
        return dataset
    make = dataset_ops.DatasetV2.map if recipe.make is _Real.map else recipe.make
    return _build(
        make, *_replacing_datasets(_countable, recipe.args, recipe.kwargs), may_fuse=False
    )


@adapter
def source_function(make: Function, *args: object, **kwargs: object) -> Dataset:
    return _build(make, args, kwargs)


@adapter
def pattern_function(
    make: Function, file_pattern: TensorLike, *args: object, **kwargs: object
) -> Dataset:
    """Adapts a function that reads the files of a `file_pattern` in a way of its own."""
    dataset = _build(make, (file_pattern, *args), kwargs)
    dataset._lineage = lineage.read_somehow(functools.partial(tf.matching_files, file_pattern))
    return dataset


@adapter
def transformation(describe: Function, *args: object, **kwargs: object) -> Transformation:
    """Adapts a function that returns an argument for `Dataset.apply`."""
    describe(*args, **kwargs)  # It checks its arguments at once.

    def transform(dataset: Dataset, *args: object, **kwargs: object) -> Dataset:
        return describe(*args, **kwargs)(dataset)

    def apply(dataset: Dataset) -> Dataset:
        if transform.__name__ != "shuffle_and_repeat":
            return _build(transform, [dataset, *args], kwargs)
        given = by_name(describe, args, kwargs)
        return _build(transform, [dataset], {**given, "seed": shuffling.op_seed(given.get("seed"))})

    transform.__name__ = describe.__name__
    return apply


def _traceable(
    args: Sequence[object], kwargs: dict[str, object]
) -> tuple[list[object], dict[str, object]]:
    wrap = functools.partial(tracing.legacy_function, adopt=adopt)
    return list(map(wrap, args)), {key: wrap(each) for key, each in kwargs.items()}


def source_class(original: Any) -> type:
    @like(original.__init__)
    def initialise(self: Dataset, *args: object, **kwargs: object) -> None:
        args, kwargs = scope.real_values((args, kwargs))
        original.__init__(self, *args, **kwargs)
        given = by_name(original, args, kwargs)
        if "filenames" in given:
            self._lineage = lineage.read_from(given.pop("filenames"), original, given)

    return subclass(original, _Legacy, __init__=initialise)


class _Legacy(_Real):  # type: ignore[misc, valid-type]
    _lineage: tuple[lineage.Source, ...] = ()
    _depends_on_timing = False
    # How many calls of Python functions it may have in flight.
    _python_threads = 0
    _rebuild_plain: Callable[[], Dataset] | None = None
    _stats: statistics.StatsOptions | None = None
    _recipe: Recipe | None = None

    def __repr__(self) -> str:
        shapes = data_nest.map_structure(str, self.output_shapes)
        described = f"shapes: {shapes}, types: {self.output_types!r}".replace("'", "")
        return f"<{type(self).__name__} {described}>"

    def __iter__(self) -> DatasetIterator:
        fusion_switch.explain_if_unbatched(self)
        return iterators.EagerIterator(self) if iterators.is_eager(self) else super().__iter__()

    def make_one_shot_iterator(self) -> DatasetIterator:
        """An iterator that needs no initialisation."""
        fusion_switch.explain_if_unbatched(self)
        if iterators.is_eager(self):
            return iterators.EagerIterator(self)
        make = super(_Legacy, _in_this_graph(self)).make_one_shot_iterator
        return fusion_switch.one_shot_iterator(functools.partial(one_shot.iterator, make))

    def make_initializable_iterator(self, shared_name: str | None = None) -> DatasetIterator:
        """An iterator that starts, or starts over, when its `initializer` is run."""
        fusion_switch.explain_if_unbatched(self)
        if iterators.is_eager(self):
            return iterators.RestartableIterator(self)
        return super(_Legacy, _in_this_graph(self)).make_initializable_iterator(shared_name)

    def apply(self, transformation_func: Transformation) -> Dataset:
        """The dataset that `transformation_func` makes of this one."""
        result = transformation_func(self)
        if not isinstance(result, dataset_ops.DatasetV2):
            raise TypeError(f"`transformation_func` must return a Dataset, not {type(result)}.")
        return adopt(result)

    def map(
        self,
        map_func: Function,
        num_parallel_calls: TensorLike = None,
        *args: object,
        **newer: object,
    ) -> Dataset:
        """What `map_func` gives for each element."""
        if isinstance(num_parallel_calls, tf.Tensor) and features.MAP_COUNTS_CALLS_IN_INT64:
            num_parallel_calls = tf.cast(num_parallel_calls, tf.int64)
        return _build(_Real.map, [self, map_func, num_parallel_calls, *args], newer)

    def padded_batch(
        self,
        batch_size: TensorLike,
        padded_shapes: Structure = None,
        padding_values: Structure = None,
        drop_remainder: TensorLike = False,
        **newer: object,
    ) -> Dataset:
        """Batch elements of different sizes by padding them. Sparse components come out dense."""
        padding_values = padding.padding_for(self.output_types, scope.real_values(padding_values))
        dense = padding.densify(self, padding_values)
        arguments = [dense, batch_size, padded_shapes, padding_values, drop_remainder]
        return _build(_Real.padded_batch, arguments, newer)

    def shard(self, num_shards: TensorLike, index: TensorLike, **newer: object) -> Dataset:
        """Every `num_shards`-th element, starting at `index`."""
        count, first = (constant_value(tf.convert_to_tensor(each)) for each in (num_shards, index))
        if count is not None and count < 1:
            raise ValueError(f"num_shards must be at least 1, not {count}")
        if first is not None and (first < 0 or (count is not None and first >= count)):
            raise ValueError(f"index must be from 0 to num_shards - 1, not {first}")
        return _build(_Real.shard, [self, num_shards, index], newer)

    def with_options(self, options: tf.data.Options, **newer: object) -> Dataset:
        """This dataset, run with `options`."""
        stats = vars(options).get("experimental_stats")
        given = None if getattr(stats, "aggregator", None) is None else copy.copy(stats)
        return _build(_with_options, [self, plain_options(options), given], newer)

    def shuffle(
        self,
        buffer_size: TensorLike,
        seed: TensorLike = None,
        reshuffle_each_iteration: bool | None = None,
        **newer: object,
    ) -> Dataset:
        """Mix the elements through a buffer of `buffer_size`."""
        arguments = [self, buffer_size, shuffling.op_seed(seed), reshuffle_each_iteration]
        return _build(_bound(shuffling.shuffle, _Real.shuffle), arguments, newer)

    @staticmethod
    def from_tensor_slices(tensors: Structure, **newer: object) -> Dataset:
        """The slices of `tensors` along their first dimension."""
        dataset = _build(_Real.from_tensor_slices, [tensors], newer)
        if tf.executing_eagerly() and dataset.output_types is tf.string:
            dataset._lineage = lineage.listing(tensors)
        return dataset

    @staticmethod
    def list_files(
        file_pattern: TensorLike,
        shuffle: bool | None = None,
        seed: TensorLike = None,
        **newer: object,
    ) -> Dataset:
        """The names of the files that match `file_pattern`, shuffled unless told otherwise."""
        file_pattern = files.checked_patterns(scope.real_values(file_pattern))
        dataset = _build(_Real.list_files, [file_pattern, shuffle, seed], newer)
        if tf.executing_eagerly():
            dataset._lineage = lineage.listing(functools.partial(tf.matching_files, file_pattern))
        return dataset

    @staticmethod
    def from_generator(
        generator: Function,
        output_types: Structure = None,
        output_shapes: Structure = None,
        args: TensorLike = None,
        **newer: object,
    ) -> Dataset:
        """The elements that `generator(*args)` yields, cast to `output_types`."""
        is_legacy = callable(generator) and output_types is not None and not newer
        if is_legacy and features.GENERATORS_ARE_SLOW:
            make = generators.from_generator
        else:
            make = _Real.from_generator
        arguments = [output_types, output_shapes, args]
        return _build(_bound(make, generator), arguments, newer, calls_python=True)


def _bound(make: Function, function: Function) -> Function:
    """With a first argument that is not for TensorFlow to trace. A recipe needs the name."""
    return functools.update_wrapper(functools.partial(make, function), make)


def _inherit_methods() -> None:
    for name in dir(_Real):
        member = inspect.getattr_static(_Real, name)
        if name.startswith("_") or name in vars(_Legacy) or name in _PLAIN_METHODS:
            continue
        if isinstance(member, staticmethod):
            setattr(_Legacy, name, staticmethod(source_function(getattr(_Real, name))))
        elif inspect.isfunction(member):
            setattr(_Legacy, name, source_function(member))


_inherit_methods()
Dataset: Any = subclass(dataset_ops.DatasetV2, _Legacy)
Dataset.__name__ = "Dataset"
_Adopted = type("DatasetV1Adapter", (_Legacy, dataset_ops.DatasetV1Adapter), {})


def make_one_shot_iterator(dataset: Dataset) -> DatasetIterator:
    """An iterator over `dataset` that needs no initialisation."""
    return adopt(dataset).make_one_shot_iterator()


def make_initializable_iterator(
    dataset: Dataset, shared_name: str | None = None
) -> DatasetIterator:
    """An iterator over `dataset` that starts when its `initializer` is run."""
    return adopt(dataset).make_initializable_iterator(shared_name)


def filter_for_shard(num_shards: TensorLike, shard_index: TensorLike) -> Transformation:
    """A transformation that keeps every `num_shards`-th element, starting at `shard_index`."""
    return lambda dataset: adopt(dataset).shard(num_shards, shard_index)
