"""What the adapters of ops take and give."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import tf

# TensorFlow has no usable type information.
Tensor = Any
Function = Callable[..., Any]


def is_dense(value: object) -> bool:
    """False for the kinds of tensor that TensorFlow hands to another implementation of an op."""
    return not isinstance(value, (tf.SparseTensor, tf.RaggedTensor, tf.IndexedSlices))
