"""Columns that turn ids into vectors."""

from __future__ import annotations

from collections import abc, namedtuple
from typing import Any, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.layers.columns import base
from tfcompat.contrib.layers.columns.base import Features
from tfcompat.contrib.layers.columns.sparse import _SparseColumn, unweighted
from tfcompat.contrib.layers.embeddings import model_variable, safe_embedding_lookup_sparse, shards
from tfcompat.contrib.layers.scattered import COMBINERS, scattered_embedding_lookup_sparse
from tfcompat.types import (
    FeatureColumn,
    Initializer,
    SparseTensor,
    Structure,
    Tensor,
    TensorLike,
    Variable,
)

_OneHot = namedtuple("_OneHot", "sparse_id_column")
_Embedding = namedtuple(
    "_Embedding",
    """sparse_id_column dimension combiner initializer ckpt_to_load_from tensor_name_in_ckpt
       shared_embedding_name shared_vocab_size max_norm trainable""",
)
_Scattered = namedtuple("_Scattered", "column_name size dimension hash_key combiner initializer")
# A shared table is named after this many of its columns.
_NAMED_SHARERS = 3


class _OfIds(base.Dense):
    length = property(lambda self: self.sparse_id_column.length)
    config = property(lambda self: self.sparse_id_column.config)
    _fits_sequences = property(lambda self: self.sparse_id_column._fits_sequences)

    def _transform_feature(self, inputs: Features) -> Structure:
        return inputs.get(self.sparse_id_column)

    def _ids_and_weights(self, value: Structure, rank: int) -> list[SparseTensor | None]:
        pair = self.sparse_id_column.id_tensor(value), self.sparse_id_column.weight_tensor(value)
        return [None if each is None else base.at_rank(each, rank, self.name) for each in pair]


class _OneHotColumn(_OfIds, _OneHot):
    _width = _OfIds.length

    @property
    def name(self) -> str:
        return f"{self.sparse_id_column.name}_one_hot"

    def _to_dnn_input_layer(
        self,
        value: Structure,
        collections: Sequence[str] | None = None,
        trainable: bool = True,
        output_rank: int = 2,
    ) -> Tensor:
        ids, weights = self._ids_and_weights(value, output_rank)
        marks = tf.one_hot(tf.sparse_tensor_to_dense(ids, -1), self.length)
        if weights is not None:
            marks = tf.cast(marks, weights.dtype) * tf.sparse_tensor_to_dense(weights)[..., None]
        return tf.reduce_sum(marks, output_rank - 1)


class _EmbeddingColumn(_OfIds, _Embedding):
    _unkeyed_field = "initializer"

    @property
    def name(self) -> str:
        kind = "embedding" if self.shared_embedding_name is None else "shared_embedding"
        return f"{self.sparse_id_column.name}_{kind}"

    _width = property(lambda self: self.dimension)

    def _table(self, collections: Sequence[str] | None, trainable: bool) -> Variable:
        shape, shared = [self.length, self.dimension], self.shared_embedding_name
        made = []
        if shared is not None:
            made = tf.get_collection_ref(f"SHARED_EMBEDDING_COLLECTION_{shared.upper()}")
        if not made:
            options = dict(trainable=trainable and self.trainable, collections=collections)
            made.append(
                model_variable(shared or "weights", shape, tf.float32, self.initializer, **options)
            )
        if len(made) > 1 or made[0].get_shape().as_list() != shape:
            raise ValueError(f"The name {shared} is taken by a table whose shape is not {shape}.")
        return made[0]

    def _to_dnn_input_layer(
        self,
        value: Structure,
        collections: Sequence[str] | None = None,
        trainable: bool = True,
        output_rank: int = 2,
    ) -> Tensor:
        table = shards(self._table(collections, trainable))
        base.warm_start(self, table)
        ids, weights = self._ids_and_weights(value, output_rank)
        return safe_embedding_lookup_sparse(
            table, ids, weights, self.combiner, name=f"{self.name}weights", max_norm=self.max_norm
        )


class _ScatteredEmbeddingColumn(base.Dense, _Scattered):
    _unkeyed_field = "initializer"
    _fits_sequences = False

    @property
    def name(self) -> str:
        return f"{self.column_name}_scattered_embedding"

    @property
    def config(self) -> dict[str, Any]:
        return {self.column_name: tf.VarLenFeature(tf.string)}

    _width = property(lambda self: self.dimension)

    def _transform_feature(self, inputs: Features) -> Structure:
        return inputs.get(self.column_name)

    def _to_dnn_input_layer(
        self,
        value: Structure,
        collections: Sequence[str] | None = None,
        trainable: bool = True,
        output_rank: int = 2,
    ) -> Tensor:
        options = dict(trainable=trainable, collections=collections)
        weights = model_variable("weights", [self.size], tf.float32, self.initializer, **options)
        value = base.at_rank(value, output_rank, self.name)
        return scattered_embedding_lookup_sparse(
            weights, value, self.dimension, self.combiner, name="lookup", hash_key=self.hash_key
        )


def scattered_embedding_column(
    column_name: str,
    size: int,
    dimension: int,
    hash_key: int,
    combiner: str = "mean",
    initializer: Initializer | None = None,
) -> FeatureColumn:
    """Learnt vectors for any strings, all drawn from `size` weights."""
    if min(size, dimension) < 1 or combiner not in COMBINERS:
        raise ValueError(f"Column {column_name} needs positive sizes and a known combiner.")
    initializer = initializer or tf.truncated_normal_initializer(stddev=0.1)
    if not callable(initializer):
        raise ValueError(f"The initializer of {column_name} must be callable.")
    return _ScatteredEmbeddingColumn(column_name, size, dimension, hash_key, combiner, initializer)


def one_hot_column(sparse_id_column: FeatureColumn) -> FeatureColumn:
    """How often, or with what total weight, each id occurs in an example."""
    return _OneHotColumn(sparse_id_column)


def embedding_column(
    sparse_id_column: FeatureColumn,
    dimension: int,
    combiner: str = "mean",
    initializer: Initializer | None = None,
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    max_norm: TensorLike | None = None,
    trainable: bool = True,
) -> FeatureColumn:
    """Learnt vectors, whose starting spread falls with the number of ids."""
    base.check_checkpoint(ckpt_to_load_from, tensor_name_in_ckpt)
    if initializer is None:
        initializer = tf.truncated_normal_initializer(stddev=sparse_id_column.length**-0.5)
    if not callable(initializer):
        raise ValueError(f"The initializer of {sparse_id_column.name} must be callable.")
    stored = ckpt_to_load_from, tensor_name_in_ckpt
    return _EmbeddingColumn(
        sparse_id_column, dimension, combiner, initializer, *stored, None, None, max_norm, trainable
    )


def shared_embedding_columns(
    sparse_id_columns: Sequence[FeatureColumn],
    dimension: int,
    combiner: str = "mean",
    shared_embedding_name: str | None = None,
    initializer: Initializer | None = None,
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    max_norm: TensorLike | None = None,
    trainable: bool = True,
) -> Sequence[FeatureColumn]:
    """An embedding column for each of `sparse_id_columns`, all on one table."""
    if not isinstance(sparse_id_columns, abc.Sequence) or not all(
        isinstance(unweighted(column), _SparseColumn) for column in sparse_id_columns
    ):
        raise TypeError("`sparse_id_columns` must be a list of sparse columns.")
    if not sparse_id_columns:
        raise ValueError("`sparse_id_columns` is empty.")
    first, *others = map(unweighted, sparse_id_columns)
    if not all(map(first.is_compatible, others)):
        raise ValueError("Columns that share a table must have the same ids.")
    settings = initializer, ckpt_to_load_from, tensor_name_in_ckpt, max_norm, trainable
    columns = [embedding_column(x, dimension, combiner, *settings) for x in sparse_id_columns]
    if not others:
        return [columns[0]._replace(shared_embedding_name=shared_embedding_name)]
    name = shared_embedding_name or _shared_name(sparse_id_columns)
    sharing = dict(shared_embedding_name=name, shared_vocab_size=first.length)
    return tuple(column._replace(**sharing) for column in columns)


def _shared_name(columns: Sequence[FeatureColumn]) -> str:
    ranked = sorted((unweighted(column) is not column, column.name) for column in columns)
    words = [name for _, name in ranked[:_NAMED_SHARERS]]
    if len(columns) > _NAMED_SHARERS:
        words.append(f"plus_{len(columns) - _NAMED_SHARERS}_others")
    return "_".join([*words, "shared_embedding"])
