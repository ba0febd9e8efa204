"""What `padded_batch` needs to take sparse features and one padding value for all of them."""

from __future__ import annotations

from tfcompat.backend import data_nest, tf
from tfcompat.types import Dataset, DType, Structure, Tensor, TensorLike


def padding_for(types: Structure, padding_values: Structure) -> Structure:
    """A padding value for each component. One scalar serves every component that can hold it."""
    if padding_values is None or isinstance(padding_values, (tuple, dict)):
        return padding_values
    if not isinstance(types, (tuple, dict)):
        return padding_values
    given = tf.convert_to_tensor(padding_values)

    def cast(dtype: DType) -> Tensor:
        if (dtype == tf.string) != (given.dtype == tf.string):
            return tf.zeros([], dtype)
        if dtype.is_integer and given.dtype.is_floating:
            return tf.convert_to_tensor(padding_values, dtype)  # Raises rather than rounds.
        if dtype == tf.bool or isinstance(padding_values, tf.Tensor):
            return tf.cast(given, dtype)
        return tf.constant(padding_values, dtype)

    return data_nest.map_structure(cast, types)


def densify(dataset: Dataset, padding_values: Structure) -> Dataset:
    """`dataset` with its sparse components made dense, their gaps holding the padding value."""
    if tf.SparseTensor not in data_nest.flatten(dataset.output_classes):
        return dataset
    types = dataset.output_types
    flat_types = data_nest.flatten(types)
    fillers = [None] * len(flat_types)
    if padding_values is not None:
        fillers = data_nest.flatten_up_to(types, padding_values)

    def dense(part: Tensor, filler: TensorLike) -> Tensor:
        if not isinstance(part, tf.SparseTensor):
            return part
        filler = (
            tf.zeros([], part.dtype) if filler is None else tf.convert_to_tensor(filler, part.dtype)
        )
        return tf.sparse.to_dense(tf.sparse.reorder(part), filler)

    def densified(*element: Structure) -> Structure:
        parts = map(dense, data_nest.flatten(element), fillers)
        return data_nest.pack_sequence_as(types, list(parts))

    return dataset.map(densified)
