"""Tells dense operands from the other kinds of tensor."""

from __future__ import annotations

from tfcompat.backend import tf


def is_dense(value: object) -> bool:
    """False for the kinds of tensor that TensorFlow hands to another implementation of an op."""
    return not isinstance(value, (tf.SparseTensor, tf.RaggedTensor, tf.IndexedSlices))
