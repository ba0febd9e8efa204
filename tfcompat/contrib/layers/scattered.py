"""Embeddings without a table: each number of a vector is hashed into one shared list of weights."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import ops, tf
from tfcompat.contrib.layers.crosses import sparse_feature_cross
from tfcompat.contrib.layers.embeddings import shards
from tfcompat.types import TensorLike, Variable

# What an empty row stands for. Trained weights depend on these.
_NO_TEXT, _NO_NUMBER = "6ZxWzWOHxZ", 1288896567
COMBINERS = {
    "sum": tf.sparse_segment_sum,
    "mean": tf.sparse_segment_mean,
    "sqrtn": tf.sparse_segment_sqrt_n,
}


def scattered_embedding_lookup(
    params: Variable | Sequence[Variable],
    values: TensorLike,
    dimension: int,
    name: str | None = None,
    hash_key: int | None = None,
) -> tf.Tensor:
    """A vector of `dimension` weights for each of `values`."""
    if dimension is None or dimension < 1:
        raise ValueError(f"`dimension` must be at least 1, not {dimension}.")
    parts = shards(params)
    for part in parts:
        part.shape.with_rank(1).assert_is_fully_defined()
    sizes = [int(part.shape[0]) for part in parts]
    if sizes != sorted(sizes, reverse=True) or sizes[0] - sizes[-1] > 1:
        raise ValueError(f"The weights must be split evenly, the larger parts first: {sizes}.")
    with ops.name_scope(name, "scattered_embedding_lookup", [*parts, values]):
        column = tf.reshape(values, [-1, 1])
        positions = tf.tile(tf.range(dimension)[None], tf.shape(column))
        places = sparse_feature_cross([positions, column], True, sum(sizes), hash_key=hash_key)
        found = tf.nn.embedding_lookup(parts, places.values, "div")
        return tf.reshape(found, tf.concat([tf.shape(values), [dimension]], 0))


def scattered_embedding_lookup_sparse(
    params: Variable | Sequence[Variable],
    sparse_values: tf.SparseTensor,
    dimension: int,
    combiner: str | None = None,
    default_value: str | int | None = None,
    name: str | None = None,
    hash_key: int | None = None,
) -> tf.Tensor:
    """Combine the vectors of each row's values, by default as a mean."""
    if not isinstance(sparse_values, tf.SparseTensor):
        raise TypeError("`sparse_values` must be a SparseTensor.")
    if (combiner or "mean") not in COMBINERS:
        raise ValueError(f"`combiner` must be one of {sorted(COMBINERS)}, not {combiner!r}.")
    if default_value is None:
        default_value = _NO_TEXT if sparse_values.dtype == tf.string else _NO_NUMBER
    with ops.name_scope(name, "scattered_embedding_lookup_sparse", [sparse_values]) as scope:
        filled, _ = tf.sparse_fill_empty_rows(sparse_values, default_value)
        distinct, positions = tf.unique(filled.values)
        vectors = scattered_embedding_lookup(params, distinct, dimension, hash_key=hash_key)
        rows = tf.cast(filled.indices[:, 0], tf.int32)
        return COMBINERS[combiner or "mean"](vectors, positions, rows, name=scope)
