"""Remembers what an estimator's features or labels were like, from one graph to the next."""

from __future__ import annotations

from typing import NamedTuple

from tfcompat.backend import tf
from tfcompat.types import DType, Shape, Structure


class Signature(NamedTuple):
    dtype: DType
    # That of one row. A sparse tensor has None.
    shape: Shape


def describe(tensors: Structure) -> Structure:
    if isinstance(tensors, dict):
        return {key: describe(each) for key, each in tensors.items()}
    if tensors is None:
        return None
    is_sparse = isinstance(tensors, tf.SparseTensor)
    shape = None if is_sparse else tensors.shape
    return Signature(tensors.dtype.base_dtype, shape[1:] if shape and shape.ndims else shape)


def fits(given: Structure, known: Structure) -> bool:
    """A dict may have gained keys."""
    if isinstance(given, dict) and isinstance(known, dict):
        return all(fits(given.get(key), each) for key, each in known.items())
    if not (isinstance(given, Signature) and isinstance(known, Signature)):
        return given is known
    if given.shape is None or known.shape is None:
        return given.dtype == known.dtype and given.shape is known.shape
    return bool(given.dtype == known.dtype and given.shape.is_compatible_with(known.shape))


def placeholders(known: Structure) -> Structure:
    if not isinstance(known, Signature):
        return known and {key: placeholders(each) for key, each in known.items()}
    if known.shape is None:
        return tf.sparse_placeholder(known.dtype)
    return tf.placeholder(known.dtype, tf.TensorShape([None]).concatenate(known.shape))
