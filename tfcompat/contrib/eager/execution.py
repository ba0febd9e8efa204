"""Iterators and devices."""

from __future__ import annotations

from tfcompat.adapters.private import list_devices  # noqa: F401
from tfcompat.backend import tf
from tfcompat.inputs.data import datasets
from tfcompat.inputs.eager.iterators import EagerIterator
from tfcompat.types import Dataset


class Iterator(EagerIterator):
    """Gives the elements of a dataset as eager tensors."""

    def __init__(self, dataset: Dataset) -> None:
        if not tf.executing_eagerly():
            raise RuntimeError(
                "tfe.Iterator needs eager execution. In a graph, use make_one_shot_iterator."
            )
        super().__init__(datasets.adopt(dataset))
