"""Crosses of features. Without a hash key, contrib hashed them in a way that no kernel does now."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import ops, private, tf
from tfcompat.contrib import cross_hash
from tfcompat.types import SparseTensor, Tensor

SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY = cross_hash.DEFAULT_KEY


def sparse_feature_cross(
    inputs: Sequence[Tensor | SparseTensor],
    hashed_output: bool = False,
    num_buckets: int = 0,
    name: str | None = None,
    hash_key: int | None = None,
) -> SparseTensor:
    """For each row, every combination of one value from each input: as "a_X_b", or hashed."""
    if not isinstance(inputs, list) or not all(map(tf.is_tensor, inputs)):
        raise TypeError("`inputs` must be a list of tensors, dense or sparse.")
    if hash_key or not hashed_output:
        return private.sparse_cross_internal(inputs, hashed_output, num_buckets, hash_key, name)
    with ops.name_scope(name, "SparseFeatureCross"):
        # The kernel still forms the combinations, of numbers that are written out as text.
        crossed = private.sparse_cross_internal([_as_numbers(each) for each in inputs])
        buckets = cross_hash.buckets_of(crossed.values, len(inputs), num_buckets)
        return tf.SparseTensor(crossed.indices, buckets, crossed.dense_shape)


def _as_numbers(feature: Tensor | SparseTensor) -> Tensor | SparseTensor:
    if isinstance(feature, tf.SparseTensor):
        return tf.SparseTensor(feature.indices, _as_numbers(feature.values), feature.dense_shape)
    return cross_hash.fingerprints(feature)
