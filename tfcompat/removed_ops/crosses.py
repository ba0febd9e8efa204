"""The feature crosses of `contrib.layers`, by way of today's `SparseCross`."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.contrib.cross_hash import buckets_of, fingerprints
from tfcompat.types import Attributes, DType, Tensor, TensorFn


def input_types(attrs: Attributes) -> list[DType]:
    """The indices, values and shapes of the sparse columns, and then the dense columns."""
    integers = [tf.int64] * attrs["N"].i
    return [*integers, *attrs["sparse_types"].list.type, *integers, *attrs["dense_types"].list.type]


def second_version(attrs: Attributes, *inputs: Tensor) -> list[Tensor]:
    if not attrs["hashed_output"].b:
        return _cross(attrs, inputs, _text)
    return _cross(attrs, inputs, fingerprints, attrs["num_buckets"].i, attrs["hash_key"].i)


def first_version(attrs: Attributes, *inputs: Tensor) -> list[Tensor]:
    """No op has its hash any more. We cross the fingerprints as text, and hash them ourselves."""
    if not attrs["hashed_output"].b:
        return _cross(attrs, inputs, _text)
    indices, text, shape = _cross(attrs, inputs, lambda values: _text(fingerprints(values)))
    columns = len(inputs) - 2 * attrs["N"].i
    return [indices, buckets_of(text, columns, attrs["num_buckets"].i), shape]


def _cross(
    attrs: Attributes, inputs: Sequence[Tensor], convert: TensorFn, buckets: int = 0, key: int = 0
) -> list[Tensor]:
    """Today's op wants columns of one type. It joins text, and hashes integers."""
    count = attrs["N"].i
    values = [convert(each) for each in inputs[count : 2 * count]]
    dense = [convert(each) for each in inputs[3 * count :]]
    dtype = (values + dense)[0].dtype
    crossed = tf.raw_ops.SparseCross(
        indices=inputs[:count],
        values=values,
        shapes=inputs[2 * count : 3 * count],
        dense_inputs=dense,
        hashed_output=dtype == tf.int64,
        num_buckets=buckets,
        hash_key=key,
        out_type=dtype,
        internal_type=dtype,
    )
    return list(crossed)


def _text(values: Tensor) -> Tensor:
    return values if values.dtype == tf.string else tf.as_string(values)
