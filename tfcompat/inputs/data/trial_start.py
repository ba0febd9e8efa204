"""Finds out whether TensorFlow can start a rewritten dataset, without reading any record."""

from __future__ import annotations

from tfcompat.backend import data_nest, dataset_members, dataset_ops, private, tf
from tfcompat.inputs.queues.hidden import scratch_session
from tfcompat.inputs.vectorize.site import copy_op
from tfcompat.types import Dataset, Tensor


def start(rewritten: Dataset, source: Dataset) -> None:
    """Run a copy of the stages that follow `source`, on no records. It raises what they would."""
    with tf.Graph().as_default():
        specs = data_nest.flatten(source.element_spec)
        columns = tuple(tf.zeros([0, *each.shape.as_list()], each.dtype) for each in specs)
        nothing = dataset_members.variant_of(dataset_ops.DatasetV2.from_tensor_slices(columns))

        def copy(tensor: Tensor) -> Tensor:
            if tensor is dataset_members.variant_of(source):
                return nothing
            if tensor.dtype == tf.variant:
                return copy_op(tensor.op, list(map(copy, tensor.op.inputs))).outputs[0]
            return _stand_in(tensor)

        layout = dataset_members.layout_of(rewritten)
        iterator = tf.raw_ops.IteratorV2(shared_name="", container="", **layout)
        starting = tf.raw_ops.MakeIterator(
            dataset=copy(dataset_members.variant_of(rewritten)), iterator=iterator
        )
        with scratch_session() as session:
            session.run(starting)


def _stand_in(tensor: Tensor) -> Tensor:
    """For a setting such as the batch size, or for what a function captures."""
    if tensor.dtype == tf.resource:
        return private.hash_table_v2(tf.int64, tf.int64)
    is_a_setting = tensor.dtype in (tf.int64, tf.bool) and not tensor.shape.ndims
    return tf.ones([], tensor.dtype) if is_a_setting else tf.zeros([0], tensor.dtype)
