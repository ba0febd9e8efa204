"""The `tf.contrib.lookup` names whose signatures differ from today's tables."""

from __future__ import annotations

import uuid
from typing import Any

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import parameter_names, private, tf
from tfcompat.core.targets import resolve
from tfcompat.inputs.tables import mark_mutable
from tfcompat.types import DType, Table, Tensor, TensorLike


def index_table_from_tensor(
    mapping: TensorLike,
    num_oov_buckets: int = 0,
    default_value: int = -1,
    hasher_spec: object = private.FastHashSpec,
    dtype: DType = tf.string,
    name: str | None = None,
) -> Table:
    """A table from each entry of `mapping` to its position."""
    return private.index_table_from_tensor(
        mapping, num_oov_buckets, default_value, hasher_spec, dtype, name
    )


def index_to_string_table_from_tensor(
    mapping: TensorLike, default_value: str = "UNK", name: str | None = None
) -> Table:
    """A table from each position in `mapping` to its entry."""
    return private.index_to_string_table_from_tensor(mapping, default_value, name)


def string_to_index_table_from_file(
    vocabulary_file: TensorLike | None = None,
    num_oov_buckets: int = 0,
    vocab_size: int | None = None,
    default_value: int = -1,
    hasher_spec: object = private.FastHashSpec,
    name: str | None = None,
) -> Table:
    """A table from each line of a file to its number."""
    return private.index_table_from_file(
        vocabulary_file, num_oov_buckets, vocab_size, default_value, hasher_spec, name=name
    )


def string_to_index_table_from_tensor(
    mapping: TensorLike,
    num_oov_buckets: int = 0,
    default_value: int = -1,
    hasher_spec: object = private.FastHashSpec,
    name: str | None = None,
) -> Table:
    """A table from each string in `mapping` to its position."""
    with tf.name_scope(name, "string_to_index") as scope:
        mapping = tf.convert_to_tensor(mapping)
    if mapping.dtype.base_dtype != tf.string:
        raise ValueError(f"`mapping` must hold strings, not {mapping.dtype.name}.")
    return index_table_from_tensor(mapping, num_oov_buckets, default_value, hasher_spec, name=scope)


def string_to_index(
    tensor: Tensor, mapping: TensorLike, default_value: int = -1, name: str | None = None
) -> Tensor:
    """The position in `mapping` of each string in `tensor`."""
    return index_table_from_tensor(mapping, default_value=default_value, name=name).lookup(tensor)


def index_to_string(
    tensor: Tensor, mapping: TensorLike, default_value: str = "UNK", name: str | None = None
) -> Tensor:
    """The entry of `mapping` at each position in `tensor`."""
    return index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)


class _SharedByName:
    """Today's tables choose their own shared name, so two that read one file become one table.

    They also no longer know the shapes of what they export.
    """

    _given_name: str | None
    _default_value: Tensor

    def _create_resource(self) -> Tensor:
        # Eager tables are told apart by this name alone.
        private_name = f"table_{uuid.uuid4()}" if tf.executing_eagerly() else None
        self._shared_name = self._given_name or private_name
        handle = super()._create_resource()  # type: ignore[misc]
        if hasattr(self, "insert"):
            mark_mutable(handle)
        return handle

    def export(self, name: str | None = None) -> tuple[Tensor, Tensor]:
        """All the keys, and their values."""
        keys, values = super().export(name)  # type: ignore[misc]
        if not tf.executing_eagerly():
            keys.set_shape([None])
            values.set_shape(tf.TensorShape([None]).concatenate(self._default_value.shape))
        return keys, values


if "shared_name" in parameter_names(private.HashTable.__init__):
    HashTable = private.HashTable

    def __getattr__(name: str) -> Any:
        if name not in ("MutableHashTable", "MutableDenseHashTable"):
            raise AttributeError(name)
        return resolve(f"tensorflow.contrib.lookup:{name}")

else:

    def _initialise(
        self: Table,
        initializer: object,
        default_value: TensorLike,
        shared_name: str | None = None,
        name: str | None = None,
    ) -> None:
        self._given_name = shared_name
        private.StaticHashTableV1.__init__(self, initializer, default_value, name)

    HashTable = subclass(
        private.StaticHashTableV1, _SharedByName, __init__=_initialise, init=private.HashTable.init
    )
    HashTable.__name__ = "HashTable"

    class MutableHashTable(_SharedByName, private.MutableHashTable):
        """A table that takes inserts and removals, and that a `Saver` saves."""

        def __init__(
            self,
            key_dtype: DType,
            value_dtype: DType,
            default_value: TensorLike,
            shared_name: str | None = None,
            name: str = "MutableHashTable",
            checkpoint: bool = True,
        ) -> None:
            self._given_name = shared_name
            super().__init__(key_dtype, value_dtype, default_value, name, checkpoint)

    class MutableDenseHashTable(_SharedByName, private.DenseHashTable):
        """A mutable table that uses open addressing."""

        def __init__(
            self,
            key_dtype: DType,
            value_dtype: DType,
            default_value: TensorLike,
            empty_key: TensorLike,
            deleted_key: TensorLike,
            initial_num_buckets: int | None = None,
            shared_name: str | None = None,
            name: str = "MutableDenseHashTable",
            checkpoint: bool = True,
        ) -> None:
            self._given_name = shared_name
            layout = empty_key, deleted_key, initial_num_buckets
            super().__init__(key_dtype, value_dtype, default_value, *layout, name, checkpoint)
