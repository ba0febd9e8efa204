"""What NVIDIA's driver says of this machine, whether or not TensorFlow can use its GPUs."""

from __future__ import annotations

import ctypes
import sys

# The driver's error codes that mean there is no GPU: it is a stub, or it sees no device.
_NO_GPU = (34, 100)


def _driver() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None


def exists() -> bool:
    return _driver() is not None


def start() -> int | None:
    """0 if there is a GPU, None if there is none, and else the driver's error code.

    The driver reads `CUDA_VISIBLE_DEVICES` now, and never again.
    """
    driver = _driver()
    code: int | None = None if driver is None else driver.cuInit(0)
    return None if code in _NO_GPU else code
