"""Ops that gather, count and sum by index."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.exports.site import Site, Value, require, rule

INT32, INT64 = tf.int32.as_datatype_enum, tf.int64.as_datatype_enum
_STRING = tf.string.as_datatype_enum
_SEGMENTS = [f"SparseSegment{kind}" for kind in ("Sum", "Mean", "SqrtN")]


def leading(site: Site, vector: Value, end: int) -> Value:
    return site.StridedSlice(vector, [0], [end], [1])


def trailing(site: Site, vector: Value, start: int) -> Value:
    return site.StridedSlice(vector, [start], [0], [1], end_mask=1)


def _variable(site: Site) -> Value:
    return site.ReadVariableOp(site["resource"], dtype=site.attr("dtype"))


@rule("GatherV2", "ResourceGather")
def _gather(site: Site) -> Any:
    batch = site.attr("batch_dims").i
    if batch == 0:
        return None
    if site.node.op == "GatherV2":
        values, axis = site["params"], site.constant(site["axis"])
        rank = len(site.shape(values) or ())
        require(batch > 0 and axis in (batch, batch - rank if rank > batch else batch))
    else:
        values = _variable(site)
        require(batch > 0)
    # Join the batch's axes with the one that is indexed, and move each row's indices on.
    indices, shape = site["indices"], site.Shape(values)
    size = site.GatherV2(shape, batch, 0)
    rows = site.Prod(leading(site, shape, batch), 0)
    ones = site.OnesLike(trailing(site, site.Shape(indices), batch))
    starts = site.Mul(site.Range(0, rows, 1), size)
    starts = site.Reshape(starts, site.ConcatV2([leading(site, shape, batch), ones], 0))
    joined = site.ConcatV2([site.Pack([site.Mul(rows, size)]), trailing(site, shape, batch + 1)], 0)
    moved = site.Add(indices, site.cast(starts, indices.dtype))
    return site.GatherV2(site.Reshape(values, joined), moved, 0)


@rule("ResourceGatherNd")
def _gather_from_a_variable(site: Site) -> Value:
    return site.GatherNd(_variable(site), site["indices"])


@rule("DisableCopyOnRead")
def _without_the_saving_of_memory(site: Site) -> list[Value]:
    return site.NoOp()


@rule("DenseBincount")
def _count(site: Site) -> Value:
    require(len(site.shape(site["input"]) or ()) < 2)
    return site.as_op("Bincount", arr=site["input"])


@rule(*(op + end for op in _SEGMENTS for end in ("", "WithNumSegments")))
@rule("SparseSegmentMeanGrad", "SparseSegmentSqrtNGrad")
def _segments(site: Site) -> Any:
    """1.13.1 accepts indices of int64 too, but its kernel then ends the process."""
    if site["indices"].dtype == site["segment_ids"].dtype == INT32:
        return None
    indices, segments = (site.cast(site[each], INT32) for each in ("indices", "segment_ids"))
    return site.as_op(site.node.op, indices=indices, segment_ids=segments)


@rule("SparseSegmentSumGrad")
def _gradient_of_sums(site: Site) -> Value:
    rows = site.GatherV2(site["grad"], site["segment_ids"], 0)
    return site.UnsortedSegmentSum(rows, site["indices"], site["output_dim0"])


@rule(*(f"{op}GradV2" for op in _SEGMENTS))
def _sparse_gradient(site: Site) -> list[Value]:
    used, places = site.Unique(site["indices"])
    segments, count = site.cast(site["segment_ids"], INT32), site.Size(used)
    if site.node.op == "SparseSegmentSumGradV2":
        rows = site.GatherV2(site["grad"], segments, 0)
        return [site.UnsortedSegmentSum(rows, places, count), used]
    dense = site.node.op[: -len("V2")]
    return [site.as_op(dense, indices=places, segment_ids=segments, output_dim0=count), used]


@rule("SparseCrossV2")
def _cross(site: Site) -> list[Value]:
    require(site.constant(site["sep"]) == b"_X_")
    is_text = all(each.dtype == _STRING for each in [*site["values"], *site["dense_inputs"]])
    return site.as_op(
        "SparseCross",
        hashed_output=False,
        num_buckets=0,
        hash_key=0,
        out_type=_STRING,
        internal_type=_STRING if is_text else INT64,
    )


@rule("RaggedTensorToTensor")
def _padded(site: Site) -> Value:
    shape, values, default, partitions = site.inputs
    require(set(site.attr("row_partition_types").list.s) == {b"ROW_SPLITS"})
    require((site.constant(shape) == -1).all() and len(site.shape(values) or ()) == 1)
    splits = [site.cast(each, INT64) for each in partitions]
    indices, values, dense_shape = site.RaggedTensorToSparse(splits, values)
    return site.SparseToDense(indices, dense_shape, values, default)
