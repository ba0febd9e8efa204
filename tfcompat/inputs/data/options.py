"""`tf.data.Options`, and the defaults of today's that change what a program computes."""

from __future__ import annotations

import functools
import os
from typing import Any, Sequence

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import constant_value, dataset_members, dataset_ops, features, tf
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
        if hasattr(self, "autotune"):
            return self.autotune.enabled
        return self.experimental_optimization.autotune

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
    for name, value in dataset_members.settings_of(options).items():
        dataset_members.settings_of(copy)[name] = plain_options(value)
    return copy


def depends_on_timing(traces: Sequence[Trace]) -> bool:
    """Whether these functions call Python or read a variable, so that it matters when they run."""
    return any(
        getattr(trace.result, "_depends_on_timing", False)
        or any(tensor.dtype == tf.resource for tensor in getattr(trace.graph, "inputs", ()))
        or any(op.type in _STATEFUL_CALLS for op in trace.graph.get_operations())
        or trace.calls_python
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


def without_tuning(dataset: Dataset) -> Dataset:
    """To tune its buffers, TensorFlow reads the clock around each stage for each element."""
    if not features.OPTIONS_ARE_A_STAGE:  # They would outlast a switch back to the plain dataset.
        return dataset
    options = options_class(tf.data.Options)()
    options.experimental_autotune = False
    return _with_timing(dataset, plain_options(options))


def open_inputs_late(dataset: Dataset, deterministic: object) -> None:
    """A parallel `interleave` now also starts on the inputs that come after its cycle."""
    stage = unwrapped(dataset)
    variant = dataset_members.interleave_without_prefetch(stage, deterministic)
    if variant is not None:
        dataset_members.set_variant(stage, variant)
        dataset_members.set_variant(dataset, variant)


def parallel_calls(dataset: Dataset) -> int:
    """How many calls of its function the last stage may have in flight. 0 if it is sequential."""
    cores = os.cpu_count() or 1
    asked = dataset_members.parallelism_of(unwrapped(dataset), cores)
    if asked is None:
        return 0
    count = int((constant_value(asked) if isinstance(asked, tf.Tensor) else asked) or cores)
    return cores if count < 0 else count


def parallel_python_calls(dataset: Dataset, traces: Sequence[Trace]) -> int:
    calls_python = any(
        getattr(trace.result, "_depends_on_timing", False) or trace.calls_python for trace in traces
    )
    return parallel_calls(dataset) if calls_python else 0


def with_threads(dataset: Dataset, count: int) -> Dataset:
    """A dataset now has a thread for each core, too few for Python functions that wait."""
    options = tf.data.Options()
    if not hasattr(options, "threading") or count <= (os.cpu_count() or 1):
        return dataset
    chosen = dataset_members.options_of(dataset).threading.private_threadpool_size
    options.threading.private_threadpool_size = max(count, chosen or 0)
    return _with_timing(dataset, options)


def _with_timing(dataset: Dataset, options: tf.data.Options) -> Dataset:
    result = dataset.with_options(options)
    dataset_members.without_adapter(result).only_sets_timing = True
    return result


def unwrapped(dataset: Dataset) -> Dataset:
    if hasattr(dataset, "only_sets_timing"):
        return unwrapped(dataset_members.input_of(dataset))
    is_adapter = isinstance(dataset, dataset_ops.DatasetV1Adapter)
    return unwrapped(dataset_members.without_adapter(dataset)) if is_adapter else dataset
