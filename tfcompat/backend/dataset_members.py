"""The private members of TensorFlow's datasets, their options and their iterators."""

from __future__ import annotations

from operator import attrgetter, methodcaller
from typing import Sequence

from tfcompat.backend import data_nest, tf
from tfcompat.types import (
    Dataset,
    DatasetIterator,
    Operation,
    Tensor,
    TensorLike,
    Traced,
    TypeSpec,
)

# The `output_shapes` and `output_types` arguments of a dataset's op.
layout_of = attrgetter("_flat_structure")
# All the datasets that it reads from, and its traced functions.
inputs_of, functions_of = methodcaller("_inputs"), methodcaller("_functions")
# Of `filter`, and of `from_tensor_slices`.
predicate_of, tensors_of = attrgetter("_predicate"), attrgetter("_tensors")
# Of an iterator.
resource_of = attrgetter("_iterator_resource")
# Of a spec: that of a batch of any size.
batched = methodcaller("_batch", None)
# Of `Options`: those that have been set, by name.
settings_of = attrgetter("_options")


def variant_of(dataset: Dataset) -> Tensor:
    """The tensor that stands for a dataset or an `Optional`. A dataset of 1.13 has none."""
    return getattr(dataset, "_variant_tensor", None)


def set_variant(dataset: Dataset, variant: Tensor) -> None:
    dataset._variant_tensor_attr = variant


def without_adapter(dataset: Dataset) -> Dataset:
    return getattr(dataset, "_dataset", dataset)


def input_of(dataset: Dataset) -> Dataset:
    """The one dataset that it reads from, or None."""
    return getattr(dataset, "_input_dataset", None)


def map_of(dataset: Dataset) -> Traced:
    """What it applies to each element, with a `function` and an `output_structure`, or None."""
    return getattr(dataset, "_map_func", None)


def flat_specs(dataset: Dataset) -> list[TypeSpec]:
    return list(data_nest.flatten(dataset.element_spec))


def batching_of(batches: Dataset) -> tuple[Tensor, Tensor, list[Tensor], list[Tensor]]:
    """The size, `drop_remainder`, and the shapes and values of any padding."""
    if map_of(batches) is not None:
        return batches._batch_size_t, batches._drop_remainder_t, [], []
    padding = (getattr(batches, name, ()) for name in ("_padded_shapes", "_padding_values"))
    shapes, values = map(data_nest.flatten, padding)
    return batches._batch_size, batches._drop_remainder, shapes, values


def window_functions_of(stage: Dataset) -> tuple[Traced, Traced, Traced]:
    """Of `group_by_window`: those for the key, the reduction and the size."""
    return stage._key_func, stage._reduce_func, stage._window_size_func


def parallelism_of(dataset: Dataset, default: int) -> TensorLike | None:
    """How many calls at once the program asked for. None if it is sequential."""
    for name in ("_num_parallel_calls", "_num_parallel_calls_t", "_cycle_length"):
        if hasattr(dataset, name):
            return default if getattr(dataset, name) is None else getattr(dataset, name)
    return None


def interleave_without_prefetch(stage: Dataset, deterministic: object) -> Tensor | None:
    """A parallel `interleave`'s variant, which opens no input early. None for other stages."""
    if not (hasattr(stage, "_prefetch_input_elements") and hasattr(stage, "_num_parallel_calls")):
        return None
    return tf.raw_ops.ParallelInterleaveDatasetV4(
        input_dataset=stage._input_dataset._variant_tensor,
        other_arguments=stage._map_func.function.captured_inputs,
        cycle_length=stage._cycle_length,
        block_length=stage._block_length,
        buffer_output_elements=stage._block_length,
        prefetch_input_elements=0,
        num_parallel_calls=stage._num_parallel_calls,
        f=stage._map_func.function,
        deterministic="default" if deterministic is None else str(bool(deterministic)).lower(),
        **stage._flat_structure,
    )


def options_of(dataset: Dataset) -> tf.data.Options:
    """In a graph, recent releases warn of a call of `options`."""
    is_recent = hasattr(tf.data.Options, "_to_proto")
    return without_adapter(dataset)._options_attr if is_recent else dataset.options()


def with_options_applied(dataset: Dataset) -> Dataset:
    """Older releases add datasets for the options."""
    return dataset._apply_options() if hasattr(dataset, "_apply_options") else dataset


def initializer_of(iterator: DatasetIterator) -> Operation | None:
    return getattr(iterator, "_initializer", None)


def call_traced(
    function: Traced, tensors: Sequence[Tensor], captures: Sequence[Tensor]
) -> Sequence[Tensor]:
    return function._call_flat(list(tensors), list(captures))
