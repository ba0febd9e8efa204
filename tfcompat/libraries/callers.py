"""Which code gets a repair. Modern libraries in the process must behave as they did."""

from __future__ import annotations

import functools
import sysconfig
from typing import Any, Mapping

from tfcompat.core.legacy_code import is_installed_file, is_modern

_STANDARD_LIBRARY = sysconfig.get_paths()["stdlib"]
_KEPT_CURRENT = frozenset(
    """
    numpy scipy pandas sklearn skimage matplotlib h5py PIL cv2 numba dask xarray pyarrow sympy
    ml_dtypes google yaml IPython ipykernel _pytest hypothesis setuptools pip
""".split()
)
# Installed packages that are written for TensorFlow 1. These two never import it.
_old_packages = {"keras_applications", "keras_preprocessing"}


def note_legacy_importer(module_name: str) -> None:
    package = module_name.partition(".")[0]
    if package not in _old_packages:
        _old_packages.add(package)
        _judge.cache_clear()


def may_be_old(caller: Mapping[str, Any]) -> bool:
    """Whether the module with these globals gets removed names, which can only prevent an error."""
    return _judge(caller.get("__name__"), caller.get("__file__")) is not False


def is_old(caller: Mapping[str, Any]) -> bool:
    """Whether it also gets old behaviour: the program itself, and packages that use the view."""
    return _judge(caller.get("__name__"), caller.get("__file__")) is True


@functools.lru_cache(maxsize=None)
def _judge(name: str | None, file: str | None) -> bool | None:
    """None for an installed package that we know nothing about."""
    package = (name or "").partition(".")[0]
    if is_modern(name or "") or package in ("importlib", "_frozen_importlib"):
        return False
    if not is_installed_file(file):
        return not (file or "").startswith(_STANDARD_LIBRARY)
    if package in _KEPT_CURRENT:
        return False
    return True if package in _old_packages else None
