"""What all columns share."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import private, tf
from tfcompat.companions.loader import load
from tfcompat.types import Collections, FeatureColumn, SparseTensor, Structure, Tensor, Variable

flatten_to_rank = load("tf_slim.layers.layers:_inner_flatten")


class Features:
    """Looks up raw features by name, and columns by computing them once into the same `tensors`."""

    def __init__(self, tensors: dict[str | FeatureColumn, Tensor]) -> None:
        self.tensors = tensors

    def get(self, key: str | FeatureColumn) -> Structure:
        if key not in self.tensors and not isinstance(key, str):
            key.insert_transformed_feature(self.tensors)
        return self.tensors[key]


class _FeatureColumn:
    """A subclass is also a named tuple. It has `name`, `config` and `_transform_feature`."""

    name: Any
    config: Any
    _transform_feature: Any
    _asdict: Any
    # A field that holds a function, whose printed form differs from run to run.
    _unkeyed_field: str | None = None
    _fits_sequences = True

    @property
    def key(self) -> str:
        if self._unkeyed_field is None:
            return str(self)
        fields = [f"{k}={v}" for k, v in self._asdict().items() if k != self._unkeyed_field]
        return f"{type(self).__name__}({', '.join(fields)})"

    _parse_example_spec = property(lambda self: self.config)

    def insert_transformed_feature(
        self, columns_to_tensors: dict[str | FeatureColumn, Tensor]
    ) -> None:
        columns_to_tensors[self] = self._transform_feature(Features(columns_to_tensors))


class Categorical(_FeatureColumn, private.CategoricalColumn):
    """A column of ids below `length`."""

    length: Any

    def id_tensor(self, input_tensor: Structure) -> SparseTensor:
        return input_tensor

    def weight_tensor(self, input_tensor: Structure) -> SparseTensor | None:
        return None

    _num_buckets = property(lambda self: self.length)

    def _get_sparse_tensors(
        self,
        inputs: Features,
        weight_collections: Collections | None = None,
        trainable: bool | None = None,
    ) -> tuple[SparseTensor, SparseTensor | None]:
        value = inputs.get(self)
        return self.IdWeightPair(self.id_tensor(value), self.weight_tensor(value))


class Dense(_FeatureColumn, private.DenseColumn):
    """A column that gives a network `_width` numbers, by `_to_dnn_input_layer`."""

    _width: Any

    @property
    def _variable_shape(self) -> tf.TensorShape:
        return tf.TensorShape([self._width])

    def _get_dense_tensor(
        self,
        inputs: Features,
        weight_collections: Collections | None = None,
        trainable: bool | None = None,
    ) -> Tensor:
        return self._to_dnn_input_layer(inputs.get(self), weight_collections, trainable)


def at_rank(tensor: Tensor | SparseTensor, rank: int, column: str) -> Tensor | SparseTensor:
    """`tensor` with one more axis at the end, or with its last axes merged, as `rank` requires."""
    found = tensor.shape.ndims
    if found == rank:
        return tensor
    if found is None or found > rank:
        return flatten_to_rank(tensor, rank)
    if found < rank - 1:
        raise ValueError(f"Column {column} needs a tensor of rank {rank}, and has one of {found}.")
    if isinstance(tensor, tf.SparseTensor):
        return tf.sparse_reshape(tensor, tf.concat([tensor.dense_shape, [1]], 0))
    return tf.expand_dims(tensor, -1)


def check_checkpoint(path: str | None, tensor_name: str | None) -> None:
    if (path is None) != (tensor_name is None):
        raise ValueError("Give both `ckpt_to_load_from` and `tensor_name_in_ckpt`, or neither.")


def warm_start(column: FeatureColumn, parts: list[Variable]) -> None:
    """Initialise a column's weights from the checkpoint that it names, if any."""
    if getattr(column, "ckpt_to_load_from", None) is not None:
        target = parts if len(parts) > 1 else parts[0]
        tf.train.init_from_checkpoint(
            column.ckpt_to_load_from, {column.tensor_name_in_ckpt: target}
        )
