"""Embedding lookups, and the encoders that own their table."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import ops, private, tf
from tfcompat.companions.loader import load
from tfcompat.types import (
    Initializer,
    Reuse,
    Scope,
    Shape,
    SparseTensor,
    Tensor,
    TensorLike,
    Variable,
)

model_variable = load("tf_slim.ops.variables:model_variable")
dense_to_sparse = load("tf_slim.layers.sparse_ops:dense_to_sparse_tensor")


def shards(table: Variable | Sequence[Variable]) -> list[Variable]:
    is_split = isinstance(table, (list, private.PartitionedVariable))
    return list(table) if is_split else [table]


def safe_embedding_lookup_sparse(
    embedding_weights: Variable | Sequence[Variable],
    sparse_ids: SparseTensor,
    sparse_weights: SparseTensor = None,
    combiner: str | None = None,
    default_id: int | None = None,
    name: str | None = None,
    partition_strategy: str = "div",
    max_norm: TensorLike | None = None,
) -> Tensor:
    """Combine each row's embeddings, by default as a mean. Negative ids do not count."""
    parts = [*shards(embedding_weights), sparse_weights]
    # An array is converted to the type of the weights, if there are any.
    typed = [
        x for x in parts if tf.is_tensor(x) or (sparse_weights is None and hasattr(x, "dtype"))
    ]
    if len({tf.as_dtype(each.dtype).base_dtype for each in typed}) > 1:
        raise ValueError("The parts of the table, and the weights, must all be of one type.")
    how = combiner or "mean", default_id, name, partition_strategy, max_norm
    return tf.nn.safe_embedding_lookup_sparse(embedding_weights, sparse_ids, sparse_weights, *how)


def embedding_lookup_sparse_with_distributed_aggregation(
    params: Variable | Sequence[Variable],
    sp_ids: tf.SparseTensor,
    sp_weights: tf.SparseTensor | None,
    partition_strategy: str = "mod",
    name: str | None = None,
    combiner: str | None = None,
    max_norm: float | None = None,
) -> tf.Tensor:
    """The result of `tf.nn.embedding_lookup_sparse`, which sums the rows on the caller's device."""
    return tf.nn.embedding_lookup_sparse(
        params, sp_ids, sp_weights, partition_strategy, name, combiner or "mean", max_norm
    )


def embedding_lookup_unique(
    params: Variable | Sequence[Variable],
    ids: TensorLike,
    partition_strategy: str = "mod",
    name: str | None = None,
) -> Tensor:
    """`tf.nn.embedding_lookup` that fetches each distinct id once."""
    with ops.name_scope(name, "EmbeddingLookupUnique", [params, ids]):
        ids = tf.convert_to_tensor(ids)
        distinct, positions = tf.unique(tf.reshape(ids, [-1]))
        positions = shaped(tf.reshape(positions, tf.shape(ids)), ids.shape)
        return tf.gather(tf.nn.embedding_lookup(params, distinct, partition_strategy), positions)


def embed_sequence(
    ids: TensorLike,
    vocab_size: int | None = None,
    embed_dim: int | None = None,
    unique: bool = False,
    initializer: Initializer | None = None,
    regularizer: Callable[[Tensor], Tensor | None] | None = None,
    trainable: bool = True,
    scope: Scope | None = None,
    reuse: Reuse = None,
) -> Tensor:
    """An embedding for each id. A table that is reused needs no sizes."""
    shape = [vocab_size, embed_dim] if vocab_size and embed_dim else None
    if shape is None and not reuse:
        raise ValueError("A new table needs both `vocab_size` and `embed_dim`.")
    with tf.variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        table = _table(shape, initializer=initializer, regularizer=regularizer, trainable=trainable)
        return (embedding_lookup_unique if unique else tf.nn.embedding_lookup)(table, ids)


def bow_encoder(
    ids: TensorLike,
    vocab_size: int,
    embed_dim: int,
    sparse_lookup: bool = True,
    initializer: Initializer | None = None,
    regularizer: Callable[[Tensor], Tensor | None] | None = None,
    trainable: bool = True,
    scope: Scope | None = None,
    reuse: Reuse = None,
) -> Tensor:
    """The mean embedding of each row of ids. A `sparse_lookup` takes dense zeros for padding."""
    if not (vocab_size and embed_dim):
        raise ValueError("The table needs both `vocab_size` and `embed_dim`.")
    is_sparse = isinstance(ids, tf.SparseTensor)
    if is_sparse and not sparse_lookup:
        raise TypeError("Sparse `ids` need `sparse_lookup=True`.")
    with tf.variable_scope(scope, "bow_encoder", [ids], reuse=reuse):
        table = _table(
            [vocab_size, embed_dim],
            initializer=initializer,
            regularizer=regularizer,
            trainable=trainable,
        )
        if not sparse_lookup:
            return tf.reduce_mean(tf.nn.embedding_lookup(table, ids), 1)
        words = ids if is_sparse else dense_to_sparse(ids)
        return safe_embedding_lookup_sparse(table, words, default_id=0)


def _table(shape: Shape | None, **options: object) -> Variable:
    return model_variable("embeddings", shape=shape, **options)
