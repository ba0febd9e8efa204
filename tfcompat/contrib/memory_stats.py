"""`tf.contrib.memory_stats`. Its kernels are gone, so Python asks the allocator as the op runs."""

from __future__ import annotations

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import root, tf
from tfcompat.errors import UnsupportedError
from tfcompat.types import Tensor


def _statistic(key: str, name: str) -> Tensor:
    # The op that is asked for names the device. Left unplaced, it went to the first GPU.
    asked = tf.DeviceSpec.from_string(tf.constant(0).device)
    kind = asked.device_type or ("GPU" if root.config.list_physical_devices("GPU") else "CPU")
    device = f"{kind}:{asked.device_index or 0}"

    def ask() -> np.int64:
        if not hasattr(root.config.experimental, "get_memory_info"):
            raise UnsupportedError(f"tf.contrib.memory_stats.{name} needs TensorFlow 2.5 or later.")
        return np.int64(root.config.experimental.get_memory_info(device)[key])

    with tf.device("/cpu:0"):
        count = tf.py_func(ask, [], tf.int64, name=name)
    return shaped(count, [])


def BytesInUse() -> Tensor:
    """The bytes that the device's allocator has handed out."""
    return _statistic("current", "BytesInUse")


def MaxBytesInUse() -> Tensor:
    """The most bytes that the device's allocator has had out at once."""
    return _statistic("peak", "MaxBytesInUse")
