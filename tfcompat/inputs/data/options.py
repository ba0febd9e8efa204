"""`tf.data.Options`, and the defaults of today's that change what a program computes."""

from __future__ import annotations

import functools
import os
from typing import Any, Sequence

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import constant_value, dataset_ops, features, tf
from tfcompat.inputs.data import statistics
from tfcompat.inputs.tracing import Trace
from tfcompat.types import Dataset

# Hints for optimisations that no longer exist. Leaving one out changes no element.
_GONE = ("experimental_numa_aware", "hoist_random_uniform", "map_vectorization")
_STATEFUL_CALLS = ("Case", "If", "StatefulPartitionedCall", "While")
_Optimization = tf.data.experimental.OptimizationOptions


@functools.lru_cache(maxsize=None)
def options_class(original: Any) -> Any:
    if hasattr(tf.data.Options, "experimental_autotune"):
        return original

    def initialise(self: tf.data.Options) -> None:
        original.__init__(self)
        if original is tf.data.Options:
            self.experimental_optimization = options_class(_Optimization)()
        if original is tf.data.Options and not features.HAS_DATASET_STATISTICS:
            self.experimental_stats = statistics.StatsOptions()

    def assign(self: tf.data.Options, name: str, value: object) -> None:
        if name == "experimental_autotune" and hasattr(self, "autotune"):
            self.autotune.enabled = value
        elif name == "experimental_autotune":
            self.experimental_optimization.autotune = value
        elif name in kept:
            vars(self)[name] = value
        else:
            original.__setattr__(self, name, value)

    def autotunes(self: tf.data.Options) -> bool | None:
        has_moved = hasattr(self, "autotune")
        found: bool | None = (
            self.autotune.enabled if has_moved else self.experimental_optimization.autotune
        )
        return found

    # These are plain attributes, which hide any property that an older release has for them.
    kept = dict.fromkeys(
        _GONE if features.HAS_DATASET_STATISTICS else (*_GONE, "experimental_stats")
    )
    own = {"experimental_autotune": property(autotunes)} if original is tf.data.Options else {}
    return subclass(original, __init__=initialise, __setattr__=assign, **kept, **own)


def plain_options(options: tf.data.Options) -> tf.data.Options:
    """A copy in TensorFlow's own classes, which are the only ones that it merges."""
    original = getattr(type(options), "_stands_for", None)
    if original is None:
        return options
    copy = original()
    copy._options.update((name, plain_options(value)) for name, value in options._options.items())
    return copy


def depends_on_timing(traces: Sequence[Trace]) -> bool:
    """Whether these functions call Python or read a variable, so that it matters when they run."""
    return any(
        getattr(trace.result, "_depends_on_timing", False)
        or any(tensor.dtype == tf.resource for tensor in getattr(trace.graph, "inputs", ()))
        or any(
            "PyFunc" in op.type or op.type in _STATEFUL_CALLS for op in trace.graph.get_operations()
        )
        for trace in traces
    )


def without_reading_ahead(dataset: Dataset) -> Dataset:
    """TensorFlow now runs a plain `map` in parallel, and ends each pipeline with a `prefetch`."""
    if not features.DATASETS_READ_AHEAD:
        return dataset
    options = tf.data.Options()
    options.experimental_optimization.map_parallelization = False
    if hasattr(_Optimization, "inject_prefetch"):
        options.experimental_optimization.inject_prefetch = False
    return _with_timing(dataset, options)


def open_inputs_late(dataset: Dataset, deterministic: object) -> None:
    """A parallel `interleave` now also starts on the inputs that come after its cycle."""
    stage = unwrapped(dataset)
    if not (hasattr(stage, "_prefetch_input_elements") and hasattr(stage, "_num_parallel_calls")):
        return
    function = stage._map_func.function
    variant = tf.raw_ops.ParallelInterleaveDatasetV4(
        input_dataset=stage._input_dataset._variant_tensor,
        other_arguments=function.captured_inputs,
        cycle_length=stage._cycle_length,
        block_length=stage._block_length,
        buffer_output_elements=stage._block_length,
        prefetch_input_elements=0,
        num_parallel_calls=stage._num_parallel_calls,
        f=function,
        deterministic="default" if deterministic is None else str(bool(deterministic)).lower(),
        **stage._flat_structure,
    )
    stage._variant_tensor_attr = dataset._variant_tensor_attr = variant


def parallel_calls(dataset: Dataset) -> int:
    """How many calls of its function the last stage may have in flight. 0 if it is sequential."""
    cores, stage = os.cpu_count() or 1, unwrapped(dataset)
    for name in ("_num_parallel_calls", "_num_parallel_calls_t", "_cycle_length"):
        if hasattr(stage, name):
            asked = getattr(stage, name)
            count = int((constant_value(asked) if isinstance(asked, tf.Tensor) else asked) or cores)
            return cores if count < 0 else count
    return 0


def parallel_python_calls(dataset: Dataset, traces: Sequence[Trace]) -> int:
    calls_python = any(
        getattr(trace.result, "_depends_on_timing", False)
        or any("PyFunc" in op.type for op in trace.graph.get_operations())
        for trace in traces
    )
    return parallel_calls(dataset) if calls_python else 0


def with_threads(dataset: Dataset, count: int) -> Dataset:
    """A dataset now has a thread for each core, too few for Python functions that wait."""
    options = tf.data.Options()
    if not hasattr(options, "threading") or count <= (os.cpu_count() or 1):
        return dataset
    chosen = options_of(dataset).threading.private_threadpool_size
    options.threading.private_threadpool_size = max(count, chosen or 0)
    return _with_timing(dataset, options)


def options_of(dataset: tf.data.Dataset) -> tf.data.Options:
    """In a graph, recent releases warn of a call of `options`."""
    inner = getattr(dataset, "_dataset", dataset)
    return inner._options_attr if hasattr(tf.data.Options, "_to_proto") else dataset.options()


def _with_timing(dataset: Dataset, options: tf.data.Options) -> Dataset:
    result = dataset.with_options(options)
    getattr(result, "_dataset", result).only_sets_timing = True
    return result


def unwrapped(dataset: Dataset) -> Dataset:
    while isinstance(dataset, dataset_ops.DatasetV1Adapter) or hasattr(dataset, "only_sets_timing"):
        dataset = (
            dataset._input_dataset if hasattr(dataset, "only_sets_timing") else dataset._dataset
        )
    return dataset
