"""Finds out whether TensorFlow can start a rewritten dataset, without reading any record."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import constant_value, dataset_members, dataset_ops, private, tf
from tfcompat.inputs.queues.hidden import scratch_session
from tfcompat.inputs.tracing import plainly
from tfcompat.inputs.vectorize.program import key
from tfcompat.inputs.vectorize.site import copy_op
from tfcompat.types import Dataset, Tensor

_LARGEST_RANK = 8


def start(rewritten: Dataset, sources: Sequence[Dataset]) -> None:
    """Run a copy of the stages that follow `sources`, on no records. It raises what they would."""
    with tf.Graph().as_default():
        empty = {key(dataset_members.variant_of(each)): _nothing_like(each) for each in sources}

        def copy(tensor: Tensor) -> Tensor:
            if key(tensor) in empty:
                return empty[key(tensor)]
            if tensor.dtype == tf.variant or tensor.op.type.startswith("Dummy"):
                return copy_op(tensor.op, list(map(copy, tensor.op.inputs))).outputs[0]
            return _stand_in(tensor)

        layout = dataset_members.layout_of(rewritten)
        iterator = tf.raw_ops.IteratorV2(shared_name="", container="", **layout)
        starting = tf.raw_ops.MakeIterator(
            dataset=copy(dataset_members.variant_of(rewritten)), iterator=iterator
        )
        with scratch_session() as session:
            session.run(starting)


def _nothing_like(source: Dataset) -> Tensor:
    nothing = dataset_members.variant_of(dataset_ops.DatasetV2.range(0))
    typed = plainly(lambda _: private.VariantDataset(nothing, source.element_spec))
    return dataset_members.variant_of(dataset_ops.DatasetV2.range(0).flat_map(typed))


def _stand_in(tensor: Tensor) -> Tensor:
    """For a setting such as the batch size, or for what a function captures."""
    if tensor.dtype == tf.resource:
        return private.hash_table_v2(tf.int64, tf.int64)
    if tensor.dtype == tf.int64 and (tensor.shape.num_elements() or 0) <= _LARGEST_RANK:
        known = constant_value(tensor)
        if known is not None:
            return tf.constant(known)
    if tensor.shape.ndims != 0:
        return tf.zeros([0], tensor.dtype)
    return tf.zeros([], tf.string) if tensor.dtype == tf.string else tf.ones([], tensor.dtype)
