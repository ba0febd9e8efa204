"""The stages of `tf.data`."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.exports.site import Site, Value, require, rule

# `RandomDataset` is left out, since today's TensorFlow cannot run it under its old name.
_ONCE_EXPERIMENTAL = """
    AssertNextDataset BytesProducedStatsDataset CSVDataset DatasetCardinality
    DenseToSparseBatchDataset DirectedInterleaveDataset GroupByReducerDataset GroupByWindowDataset
    IgnoreErrorsDataset LatencyStatsDataset MapAndBatchDataset MatchingFilesDataset
    ParallelInterleaveDataset ParseExampleDataset ScanDataset SleepDataset
    SlidingWindowDataset SqlDataset UnbatchDataset UniqueDataset
"""
_EARLIER = {
    **{name: f"Experimental{name}" for name in _ONCE_EXPERIMENTAL.split()},
    "CacheDatasetV2": "CacheDataset",
    "CSVDatasetV2": "ExperimentalCSVDataset",
    "LegacyParallelInterleaveDatasetV2": "ExperimentalParallelInterleaveDataset",
    "ParallelBatchDataset": "BatchDatasetV2",
    "ParallelInterleaveDatasetV3": "ParallelInterleaveDatasetV2",
    "ParallelInterleaveDatasetV4": "ParallelInterleaveDatasetV2",
    "ParallelMapDatasetV2": "ParallelMapDataset",
    "ParseExampleDatasetV2": "ExperimentalParseExampleDataset",
    "ShuffleAndRepeatDatasetV2": "ShuffleAndRepeatDataset",
    "ShuffleDatasetV3": "ShuffleDataset",
}
_OLD_BUFFER_SIZE = 256 * 1024
# They only say how to run the stages before them.
_SETTINGS = """
    FinalizeDataset MaxIntraOpParallelismDataset ModelDataset OptimizeDataset OptimizeDatasetV2
    OptionsDataset PrivateThreadPoolDataset RewriteDataset
"""


@rule(*_EARLIER)
def _earlier_version(site: Site) -> Value:
    if site.node.op == "CSVDatasetV2":
        require(site.constant(site["exclude_cols"]).size == 0)
    order = (
        {"sloppy": site.attr("deterministic").s == b"false"} if site.has("deterministic") else {}
    )
    return site.as_op(_EARLIER[site.node.op], **order)


@rule(*_SETTINGS.split())
def _without_settings(site: Site) -> Value:
    for key in site.node.attr:
        site.attr(key)
    return site["input_dataset"]


@rule("TFRecordDataset")
def _records(site: Site) -> Value | None:
    """A negative size now leaves the choice to the kernel."""
    if site.body.constant(site["buffer_size"].name) != -1:
        return None
    return site.as_op("TFRecordDataset", buffer_size=_OLD_BUFFER_SIZE)


@rule("ShardDataset")
def _shard(site: Site) -> Value:
    """Windows of one element that lie `num_shards` apart, which need no function."""
    types, shapes = site.attr("output_types"), site.attr("output_shapes")
    windows = tf.AttrValue()
    for shape in shapes.list.shape:
        windows.list.shape.add().CopyFrom(tf.TensorShape([None]).concatenate(shape).as_proto())
    rest = site.as_op("SkipDataset", count=site["index"])
    spaced = site.ExperimentalSlidingWindowDataset(
        rest, 1, site["num_shards"], 1, output_types=types, output_shapes=windows
    )
    return site.as_op("ExperimentalUnbatchDataset", input_dataset=spaced)
