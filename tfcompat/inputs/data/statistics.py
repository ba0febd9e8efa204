"""The statistics of a dataset. TensorFlow still has their ops, but no longer their Python API."""

from __future__ import annotations

import dataclasses
import functools
import re
import uuid

import numpy as np

from tfcompat.backend import dataset_members, dataset_ops, private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Dataset, Tensor, TensorLike, Transformation


class StatsAggregator:
    """Collects the statistics of the datasets whose options name it."""

    def __init__(self) -> None:
        name = f"aggregator_{uuid.uuid4()}" if tf.executing_eagerly() else ""
        self._resource = private.stats_aggregator_handle(shared_name=name)
        self._prefixes: set[str] = set()

    def get_summary(self) -> Tensor:
        """A serialized `Summary` of all that has been recorded."""
        summary = private.stats_aggregator_summary(self._resource)
        rename = functools.partial(_with_old_tags, self._prefixes)
        return tf.reshape(tf.py_func(rename, [summary], tf.string), [])


def _with_old_tags(prefixes: set[str], serialized: bytes) -> bytes:
    """Today's `train::PrefetchDataset/_6::buffer_size` was `train_Prefetch::buffer_size`."""
    summary = tf.Summary.FromString(np.asarray(serialized, object).item())
    for value in summary.value:
        prefix, _, rest = value.tag.partition("::")
        tag = f"{prefix}_{rest}" if prefix in prefixes else value.tag
        value.tag = re.sub(r"Dataset(V\d)?/_\d+::", "::", tag)
    return bytes(summary.SerializeToString())


@dataclasses.dataclass
class StatsOptions:
    """Where a dataset's statistics go, and what their names begin with."""

    aggregator: StatsAggregator | None = None
    prefix: str = ""
    counter_prefix: str = ""
    latency_all_edges: bool | None = None


class Stage(dataset_ops.UnaryUnchangedStructureDataset):
    def __init__(self, source: Dataset, make: Function, *inputs: object) -> None:
        self._input_dataset = source
        super().__init__(
            source, make(dataset_members.variant_of(source), *inputs, **self._flat_structure)
        )


def latency_stats(tag: TensorLike) -> Transformation:
    """Record under `tag` how long each element takes to produce."""
    return lambda dataset: Stage(dataset, private.latency_stats_dataset, tag)


def bytes_produced_stats(tag: TensorLike) -> Transformation:
    """Record under `tag` the size of each element."""
    return lambda dataset: Stage(dataset, private.bytes_produced_stats_dataset, tag)


def set_stats_aggregator(
    stats_aggregator: StatsAggregator, prefix: str = "", counter_prefix: str = ""
) -> Transformation:
    """Send the statistics of all the earlier stages to `stats_aggregator`."""
    stats_aggregator._prefixes.add(prefix)
    inputs = stats_aggregator._resource, prefix, counter_prefix
    return lambda dataset: Stage(dataset, private.set_stats_aggregator_dataset, *inputs)


def reporting(dataset: Dataset, options: StatsOptions) -> Dataset:
    assert options.aggregator is not None
    return set_stats_aggregator(options.aggregator, options.prefix, options.counter_prefix)(dataset)
