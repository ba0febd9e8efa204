"""Takes nested dense and sparse tensors apart into dense ones, and puts them together again."""

from __future__ import annotations

from typing import Iterable

from tfcompat.backend import nest, tf
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor


def components(structure: Structure) -> list[Tensor]:
    flat = []
    for leaf in nest.flatten(structure):
        is_sparse = isinstance(leaf, tf.SparseTensor)
        flat += [leaf.indices, leaf.values, leaf.dense_shape] if is_sparse else [leaf]
    return flat


def rebuild(
    structure: Structure, parts: Iterable[Tensor], sparse: Function = tf.SparseTensor
) -> Structure:
    """`structure`, with `parts` in the places of its components."""
    part = iter(parts).__next__
    leaves = [
        sparse(part(), part(), part()) if isinstance(leaf, tf.SparseTensor) else part()
        for leaf in nest.flatten(structure)
    ]
    return nest.pack_sequence_as(structure, leaves)
