"""Columns of numbers, of the ranges that they fall in, and of combinations."""

from __future__ import annotations

from collections import namedtuple
from typing import Any, Callable, Iterable, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.layers.columns.base import (
    Categorical,
    Dense,
    Features,
    at_rank,
    check_checkpoint,
)
from tfcompat.contrib.layers.columns.sparse import _SparseColumn
from tfcompat.contrib.layers.crosses import sparse_feature_cross
from tfcompat.types import DType, FeatureColumn, SparseTensor, Structure, Tensor, TensorLike

_Real = namedtuple("_Real", "column_name dimension default_value dtype normalizer")
_Ranges = namedtuple("_Ranges", "source_column boundaries")
_Cross = namedtuple(
    "_Cross", "columns hash_bucket_size hash_key combiner ckpt_to_load_from tensor_name_in_ckpt"
)


class _RealValuedColumn(Dense, _Real):
    _unkeyed_field = "normalizer"

    name = property(lambda self: self.column_name)
    normalizer_fn = property(lambda self: self.normalizer)
    _width = property(lambda self: self.dimension)

    @property
    def config(self) -> dict[str, Any]:
        default = self.default_value and list(self.default_value)
        return {self.name: tf.FixedLenFeature([self.dimension], self.dtype, default)}

    def _transform_feature(self, inputs: Features) -> Structure:
        raw = inputs.get(self.name)
        return tf.cast(raw if self.normalizer is None else self.normalizer(raw), tf.float32)

    def _to_dnn_input_layer(
        self,
        value: Structure,
        collections: Sequence[str] | None = None,
        trainable: bool = True,
        output_rank: int = 2,
    ) -> Tensor:
        return at_rank(tf.cast(value, tf.float32), output_rank, self.name)


class _BucketizedColumn(Categorical, Dense, _Ranges):
    combiner = "sum"
    _fits_sequences = False

    @property
    def name(self) -> str:
        return f"{self.source_column.name}_bucketized"

    @property
    def length(self) -> int:
        return len(self.boundaries) + 1

    @property
    def _num_buckets(self) -> int:
        return self.length * self.source_column.dimension

    _width = _num_buckets

    config = property(lambda self: self.source_column.config)

    def _transform_feature(self, inputs: Features) -> Structure:
        numbers = inputs.get(self.source_column)
        return tf.raw_ops.Bucketize(input=numbers, boundaries=self.boundaries, name="bucketize")

    def id_tensor(self, input_tensor: Structure) -> SparseTensor:
        """Each of the source's dimensions has ids of its own."""
        count = self.source_column.dimension
        ids = tf.reshape(input_tensor, [-1, count]) + self.length * tf.range(count)
        everywhere = tf.where(tf.ones_like(ids, tf.bool))
        return tf.SparseTensor(everywhere, tf.reshape(ids, [-1]), tf.shape(ids, out_type=tf.int64))

    to_sparse_tensor = id_tensor

    def _to_dnn_input_layer(
        self,
        value: Structure,
        collections: Sequence[str] | None = None,
        trainable: bool = True,
        output_rank: int = 2,
    ) -> Tensor:
        return tf.reshape(tf.one_hot(value, self.length), [-1, self._width])


class _CrossedColumn(Categorical, _Cross):
    _fits_sequences = False

    @property
    def name(self) -> str:
        return "_X_".join(column.name for column in self.columns)

    length = property(lambda self: self.hash_bucket_size)

    @property
    def config(self) -> dict[str, Any]:
        return {name: spec for column in self.columns for name, spec in column.config.items()}

    def _ingredients(self, inputs: Features) -> list[Tensor | SparseTensor]:
        """A sparse column gives its raw values, and not its ids."""
        found = []
        for column in self.columns:
            if isinstance(column, _CrossedColumn):
                found += column._ingredients(inputs)
            elif isinstance(column, _BucketizedColumn):
                found.append(column.id_tensor(inputs.get(column)))
            else:
                found.append(inputs.get(column.name))
        return found

    def _transform_feature(self, inputs: Features) -> Structure:
        features = self._ingredients(inputs)
        return sparse_feature_cross(features, True, self.length, "cross", self.hash_key)


def real_valued_column(
    column_name: str,
    dimension: int = 1,
    default_value: TensorLike | None = None,
    dtype: DType = tf.float32,
    normalizer: Callable[[Tensor], Tensor] | None = None,
) -> FeatureColumn:
    """`dimension` numbers for each example."""
    if not isinstance(dimension, int):
        raise TypeError(f"The dimension of {column_name} must be an integer, not {dimension!r}.")
    if dimension < 1 or not (dtype.is_integer or dtype.is_floating):
        raise ValueError(f"Column {column_name} needs a numeric type and a positive dimension.")
    if default_value is not None:
        given = default_value if isinstance(default_value, list) else [default_value] * dimension
        if len(given) != dimension:
            raise ValueError(f"Column {column_name} needs {dimension} defaults, not {len(given)}.")
        kind = int if dtype.is_integer else float
        if not all(isinstance(each, (int, kind)) for each in given):
            raise TypeError(f"The default {default_value!r} is not of type {dtype.name}.")
        default_value = tuple(map(kind, given))
    return _RealValuedColumn(column_name, dimension, default_value, dtype, normalizer)


def infer_real_valued_columns(features: Tensor | dict[str, Tensor]) -> list[FeatureColumn]:
    """A column for each tensor in a dictionary, or one with an empty name for a lone tensor."""
    columns = []
    for name, tensor in (features if isinstance(features, dict) else {"": features}).items():
        if isinstance(tensor, tf.SparseTensor):
            raise ValueError(f"Feature {name!r} is sparse, so its column cannot be inferred.")
        columns.append(
            real_valued_column(name, tensor.shape[1:].num_elements(), None, tensor.dtype)
        )
    return columns


def bucketized_column(source_column: FeatureColumn, boundaries: Sequence[float]) -> FeatureColumn:
    """The range that each number falls in. A boundary belongs to the range above it."""
    if not isinstance(source_column, _RealValuedColumn):
        raise TypeError(f"Only a real-valued column has ranges, not {source_column!r}.")
    is_list = isinstance(boundaries, (list, tuple))
    if not (is_list and boundaries and list(boundaries) == sorted(boundaries)):
        raise ValueError(f"`boundaries` must be a sorted list that is not empty: {boundaries!r}.")
    return _BucketizedColumn(source_column, tuple(dict.fromkeys(boundaries)))


def crossed_column(
    columns: Iterable[FeatureColumn],
    hash_bucket_size: int,
    combiner: str = "sum",
    ckpt_to_load_from: str | None = None,
    tensor_name_in_ckpt: str | None = None,
    hash_key: int | None = None,
) -> FeatureColumn:
    """A hashed id for each combination of the columns' values."""
    columns = list(columns)
    for column in columns:
        if not isinstance(column, (_SparseColumn, _BucketizedColumn, _CrossedColumn)):
            raise TypeError(f"Only sparse, bucketized and crossed columns cross, not {column!r}.")
    if min(len(columns), hash_bucket_size) < 2:
        raise ValueError("A cross needs at least two columns, and at least two buckets.")
    check_checkpoint(ckpt_to_load_from, tensor_name_in_ckpt)
    by_name = tuple(sorted(columns, key=lambda column: column.name))
    return _CrossedColumn(
        by_name, hash_bucket_size, hash_key, combiner, ckpt_to_load_from, tensor_name_in_ckpt
    )
