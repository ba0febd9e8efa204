"""Columns that turn strings or integers into ids."""

from __future__ import annotations

from collections import namedtuple
from typing import Any, Iterable

from tfcompat.backend import private, tf
from tfcompat.contrib.layers.columns.base import Categorical, Features, at_rank
from tfcompat.contrib.layers.embeddings import dense_to_sparse
from tfcompat.types import DType, FeatureColumn, SparseTensor, Structure, Tensor

_SparseIdLookupConfig = namedtuple(
    "_SparseIdLookupConfig", "vocabulary_file keys num_oov_buckets vocab_size default_value"
)
_Sparse = namedtuple(
    "_Sparse", "column_name is_integerized bucket_size lookup_config combiner dtype"
)
_Weighted = namedtuple("_Weighted", "sparse_id_column weight_column_name dtype")


class _SparseColumn(Categorical, _Sparse):
    """A subclass maps a vector of raw values to ids, in `_ids`."""

    name = property(lambda self: self.column_name)

    @property
    def length(self) -> int:
        vocabulary = self.lookup_config
        return self.bucket_size or vocabulary.vocab_size + vocabulary.num_oov_buckets

    @property
    def config(self) -> dict[str, Any]:
        return {self.name: tf.VarLenFeature(self.dtype)}

    def is_compatible(self, other_column: FeatureColumn) -> bool:
        """Whether the two can share an embedding."""
        if self.lookup_config and other_column.lookup_config:
            return self.lookup_config == other_column.lookup_config
        same_family = self.dtype.is_integer == other_column.dtype.is_integer
        return same_family and self.length == other_column.length

    def _transform_feature(self, inputs: Features) -> Structure:
        raw = inputs.get(self.name)
        if not isinstance(raw, tf.SparseTensor):
            blank = "" if raw.dtype == tf.string else -1
            raw = dense_to_sparse(at_rank(raw, 2, self.name), ignore_value=blank)
        variants = [tf.SparseTensor(raw.indices, x, raw.dense_shape) for x in self._ids(raw.values)]
        return tf.sparse_concat(1, variants) if variants[1:] else variants[0]

    def _text(self, values: Tensor) -> Tensor:
        return tf.as_string(values) if self.dtype.is_integer else values


class _SparseColumnIntegerized(_SparseColumn):
    def _ids(self, values: Tensor) -> list[Tensor]:
        return [values % self.bucket_size]


class _SparseColumnHashed(_SparseColumn):
    hash_keys: list[list[int]] | None = None

    def _ids(self, values: Tensor) -> list[Tensor]:
        text, size = self._text(values), self.bucket_size
        keyed = [tf.string_to_hash_bucket_strong(text, size, key) for key in self.hash_keys or ()]
        return keyed or [tf.string_to_hash_bucket_fast(text, size, name="lookup")]


class _SparseColumnKeys(_SparseColumn):
    def _ids(self, values: Tensor) -> list[Tensor]:
        known = self.lookup_config
        table = private.index_table_from_tensor(
            known.keys, default_value=known.default_value, dtype=self.dtype, name="lookup"
        )
        return [table.lookup(values)]


class _SparseColumnVocabulary(_SparseColumn):
    def _ids(self, values: Tensor) -> list[Tensor]:
        file, _, spare, size, default = self.lookup_config
        table = private.index_table_from_file(
            file, spare, size, default, name=f"{self.name}_lookup"
        )
        return [table.lookup(self._text(values))]


class _WeightedSparseColumn(Categorical, _Weighted):
    @property
    def name(self) -> str:
        return f"{self.sparse_id_column.name}_weighted_by_{self.weight_column_name}"

    length = property(lambda self: self.sparse_id_column.length)
    combiner = property(lambda self: self.sparse_id_column.combiner)
    lookup_config = property(lambda self: self.sparse_id_column.lookup_config)

    @property
    def config(self) -> dict[str, Any]:
        weights = {self.weight_column_name: tf.VarLenFeature(self.dtype)}
        return {**self.sparse_id_column.config, **weights}

    def is_compatible(self, other_column: FeatureColumn) -> bool:
        return self.sparse_id_column.is_compatible(unweighted(other_column))

    def id_tensor(self, input_tensor: Structure) -> SparseTensor:
        return input_tensor[0]

    def weight_tensor(self, input_tensor: Structure) -> SparseTensor | None:
        return input_tensor[1]

    def _transform_feature(self, inputs: Features) -> Structure:
        weights = inputs.get(self.weight_column_name)
        weights = weights if isinstance(weights, tf.SparseTensor) else dense_to_sparse(weights)
        weights = weights if self.dtype.is_floating else tf.cast(weights, tf.float32)
        return inputs.get(self.sparse_id_column), weights


def unweighted(column: FeatureColumn) -> FeatureColumn:
    return column.sparse_id_column if isinstance(column, _WeightedSparseColumn) else column


def _column(
    kind: type[_SparseColumn],
    name: str,
    size: int | None,
    vocabulary: _SparseIdLookupConfig | None,
    combiner: str,
    dtype: DType,
) -> FeatureColumn:
    is_integerized = kind is _SparseColumnIntegerized
    if not dtype.is_integer and (is_integerized or dtype != tf.string):
        raise ValueError(f"Column {name} cannot make ids from values of type {dtype.name}.")
    if vocabulary is None and (size is None or size < 1):
        raise ValueError(f"Column {name} needs at least one bucket, not {size}.")
    return kind(name, is_integerized, size, vocabulary, combiner, dtype)


def sparse_column_with_integerized_feature(
    column_name: str, bucket_size: int, combiner: str = "sum", dtype: DType = tf.int64
) -> FeatureColumn:
    """Integers that are their own ids, modulo `bucket_size`."""
    return _column(_SparseColumnIntegerized, column_name, bucket_size, None, combiner, dtype)


def sparse_column_with_hash_bucket(
    column_name: str,
    hash_bucket_size: int,
    combiner: str = "sum",
    dtype: DType = tf.string,
    hash_keys: list[list[int]] | None = None,
) -> FeatureColumn:
    """Ids by hashing: one for a value, or one for each pair of integers in `hash_keys`."""
    if hash_keys is not None and not (
        isinstance(hash_keys, list) and hash_keys and all(map(_is_key, hash_keys))
    ):
        raise ValueError("`hash_keys` must be a list of one or more lists of two integers.")
    column = _column(_SparseColumnHashed, column_name, hash_bucket_size, None, combiner, dtype)
    column.hash_keys = hash_keys
    return column


def _is_key(key: object) -> bool:
    return isinstance(key, list) and [type(part) for part in key] == [int, int]


def sparse_column_with_keys(
    column_name: str,
    keys: Iterable[str | int],
    default_value: int = -1,
    combiner: str = "sum",
    dtype: DType = tf.string,
) -> FeatureColumn:
    """Ids by position in `keys`."""
    keys = tuple(keys)
    vocabulary = _SparseIdLookupConfig(None, keys, 0, len(keys), default_value)
    return _column(_SparseColumnKeys, column_name, None, vocabulary, combiner, dtype)


def sparse_column_with_vocabulary_file(
    column_name: str,
    vocabulary_file: str,
    num_oov_buckets: int = 0,
    vocab_size: int | None = None,
    default_value: int = -1,
    combiner: str = "sum",
    dtype: DType = tf.string,
) -> FeatureColumn:
    """Ids by line number in a file."""
    if vocab_size is None:
        raise ValueError(f"Column {column_name} needs a `vocab_size`.")
    lines = _SparseIdLookupConfig(vocabulary_file, None, num_oov_buckets, vocab_size, default_value)
    return _column(_SparseColumnVocabulary, column_name, None, lines, combiner, dtype)


def weighted_sparse_column(
    sparse_id_column: FeatureColumn, weight_column_name: str, dtype: DType = tf.float32
) -> FeatureColumn:
    """Ids that each have a weight, from another feature."""
    if not (dtype.is_integer or dtype.is_floating):
        raise ValueError(f"Weights must be numbers, not of type {dtype.name}.")
    return _WeightedSparseColumn(sparse_id_column, weight_column_name, dtype)
