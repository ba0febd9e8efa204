"""Strategies with which `tf.train.replica_device_setter` picks a parameter server."""

from __future__ import annotations

import hashlib
from typing import Callable

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Operation


class RandomStrategy:
    """Picks by a hash of the op's name, so that all workers agree."""

    def __init__(self, num_ps_tasks: int, seed: int = 0) -> None:
        self._num_tasks, self._seed = num_ps_tasks, seed

    def __call__(self, op: Operation) -> int:
        digest = hashlib.md5(f"{op.name}_{int(self._seed)}".encode()).digest()
        return int.from_bytes(digest, "big") % self._num_tasks


class GreedyLoadBalancingStrategy:
    """Picks the server with the least load so far, as `load_fn` measures each op."""

    def __init__(self, num_tasks: int, load_fn: Callable[[Operation], float]) -> None:
        self._num_tasks, self._load_fn = num_tasks, load_fn
        self._ps_loads = np.zeros(num_tasks)

    def __call__(self, op: Operation) -> int:
        lightest = int(self._ps_loads.argmin())
        self._ps_loads[lightest] += self._load_fn(op)
        return lightest


def byte_size_load_fn(op: Operation) -> int:
    """The bytes that a variable's op holds."""
    if len(op.outputs) != 1:
        raise ValueError(f"{op.name} has {len(op.outputs)} outputs, and a variable has one.")
    (value,) = op.outputs
    shape = value.shape if value.shape.is_fully_defined() else tf.TensorShape(op.get_attr("shape"))
    shape.assert_is_fully_defined()
    return value.dtype.size * shape.num_elements()
