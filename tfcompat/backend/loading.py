"""Imports the real TensorFlow, quietly and with a clear error when there is none."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import inspect
import sys
import warnings
from typing import Any, Iterator

from tfcompat import versions
from tfcompat.backend import native_logs
from tfcompat.core.legacy_code import has_old_keras_files
from tfcompat.core.patching import Patch, When
from tfcompat.errors import TensorFlowMissingError

_KERAS_PROBE = "keras.src.optimizers"
Patch(
    When.BRIEFLY,
    "While TensorFlow is imported, it must not load Keras, and must be able to decorate NumPy.",
    f"sys.modules[{_KERAS_PROBE!r}]",
    "numpy.issubdtype",
)


def import_tensorflow(needs_keras: bool = True) -> Any:
    if "tensorflow" not in sys.modules:
        if importlib.util.find_spec("tensorflow") is None:
            raise TensorFlowMissingError(
                f"tfcompat needs TensorFlow. Install it with: {versions.install_command()}",
                name="tensorflow",
            )
        with _quiet_start(), _decoratable_numpy(), _without_keras(needs_keras):
            importlib.import_module("tensorflow")
    tensorflow = importlib.import_module("tensorflow")
    if versions.is_too_old(versions.loaded_release()):
        raise TensorFlowMissingError(
            f"tfcompat needs TensorFlow 1.13 or later, and found {tensorflow.__version__}. "
            f"Upgrade it with: {versions.install_command()} --upgrade",
            name="tensorflow",
        )
    return tensorflow


@contextlib.contextmanager
def _quiet_start() -> Iterator[None]:
    with native_logs.loading_quietly(), warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        warnings.simplefilter("ignore", DeprecationWarning)
        yield


@contextlib.contextmanager
def _without_keras(needs_keras: bool) -> Iterator[None]:
    """TensorFlow tries to load Keras, which takes a third of its time.

    Legacy programs load it if they use it. Keras 2.2 must load later, when it can get the view.
    """
    spec = None if "keras" in sys.modules else importlib.util.find_spec("keras")
    is_put_off = spec is not None and (
        not needs_keras or has_old_keras_files(spec.submodule_search_locations or [])
    )
    if is_put_off:
        sys.modules[_KERAS_PROBE] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if is_put_off:
            del sys.modules[_KERAS_PROBE]


@contextlib.contextmanager
def _decoratable_numpy() -> Iterator[None]:
    """TensorFlow 2.22 sets attributes on `np.issubdtype`, which NumPy 2.6 made a built-in."""
    import numpy as np

    original = np.issubdtype
    if inspect.isbuiltin(original):
        np.issubdtype = lambda arg1, arg2: original(arg1, arg2)
    try:
        yield
    finally:
        np.issubdtype = original
