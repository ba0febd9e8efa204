"""The one answer to "is this legacy code?". Modern code in the process must behave as it did.

| Code | Gets the view | Gets removed names | Gets old behaviour |
|---|---|---|---|
| The program, and installed packages that import the view | Yes | Yes | Yes |
| Other installed packages | Yes | Yes | No |
| Python, NumPy, SciPy and their like, which import TensorFlow only for a caller | Yes | No | No |
| Packages that are written for today's TensorFlow | No | No | No |
"""

from __future__ import annotations

import functools
import os
import sys
import sysconfig
from pathlib import Path
from typing import Any, Iterable, Mapping

from tfcompat.versions import release_of

MODERN_PACKAGES = frozenset(
    """
    tfcompat tensorflow tensorflow_core tensorflow_estimator tf_keras keras_hub keras_cv keras_nlp
    keras_tuner tensorboard tensorboard_plugin_profile tensorboard_plugin_wit tensorflow_addons
    tensorflow_datasets tensorflow_hub tensorflow_io tensorflow_io_gcs_filesystem
    tensorflow_metadata tensorflow_model_optimization tensorflow_probability tensorflow_text
    etils jax flax orbax torch transformers datasets einops opt_einsum tf2onnx
""".split()
)
_KEPT_CURRENT = frozenset(
    """
    numpy scipy pandas sklearn skimage matplotlib h5py PIL cv2 numba dask xarray pyarrow sympy
    ml_dtypes google yaml IPython ipykernel _pytest hypothesis setuptools pip
""".split()
)
_STANDARD_LIBRARY = sysconfig.get_paths()["stdlib"]
_FIRST_MODERN_KERAS = (2, 4)
_FIRST_FOR_TF2 = {
    "tensorflow_datasets": (2, 0),
    "tensorflow_hub": (0, 7),
    "tensorflow_metadata": (1, 0),
    "tensorflow_probability": (0, 8),
}
# Installed packages that are written for TensorFlow 1. These two never import it.
_old_packages = {"keras_applications", "keras_preprocessing"}

# The globals of a module.
Code = Mapping[str, Any]


def caller(*in_between: str) -> Code:
    """The nearest code on the stack that is in none of these modules or packages."""
    prefixes = tuple(f"{name}." for name in in_between)
    frame = sys._getframe(1)
    while frame.f_back and f"{frame.f_globals.get('__name__')}.".startswith(prefixes):
        frame = frame.f_back
    return frame.f_globals


def note_legacy_importer(module_name: str) -> None:
    package = module_name.partition(".")[0]
    if package not in _old_packages:
        _old_packages.add(package)
        _judge.cache_clear()


def may_be_old(code: Code) -> bool:
    """Whether it gets removed names, which can only prevent an error."""
    return _judge(code.get("__name__"), code.get("__file__")) is not False


def is_old(code: Code) -> bool:
    """Whether it also gets old behaviour."""
    return _judge(code.get("__name__"), code.get("__file__")) is True


@functools.lru_cache(maxsize=None)
def _judge(name: str | None, file: str | None) -> bool | None:
    """None for an installed package that we know nothing about."""
    package = (name or "").partition(".")[0]
    if is_modern(name or "") or package in ("importlib", "_frozen_importlib"):
        return False
    if package in _KEPT_CURRENT:
        return False
    if not _is_installed_file(file):
        return not (file or "").startswith(_STANDARD_LIBRARY)
    return True if package in _old_packages else None


def is_modern(module_name: str) -> bool:
    """Whether the module of this name is written for the installed TensorFlow."""
    package = module_name.partition(".")[0]
    if package == "keras":
        return _is_modern_keras()
    if package in _FIRST_FOR_TF2:
        folders = getattr(sys.modules.get(package), "__path__", [])
        return not any(_is_made_for_tf1(package, folder) for folder in folders)
    if package in MODERN_PACKAGES:
        return _is_installed(package)
    return any(f"{module_name}.".startswith(f"{name}.") for name in listed_as_modern())


def listed_as_modern() -> list[str]:
    return os.environ.get("TFCOMPAT_MODERN", "").replace(",", " ").split()


def _is_installed(package: str) -> bool:
    """False for a program's own `datasets` or `transformers`, which only shares the name."""
    if package.startswith(("tf", "tensor")):
        return True
    return _is_installed_file(getattr(sys.modules.get(package), "__file__", None))


def _is_installed_file(path: str | None) -> bool:
    return "site-packages" in (path or "") or "dist-packages" in (path or "")


@functools.lru_cache(maxsize=None)
def _is_made_for_tf1(package: str, folder: str) -> bool:
    records = Path(folder).parent.glob(f"{package}-*-info")
    releases = [release_of(each.name) for each in records]
    return any(release < _FIRST_FOR_TF2[package] for release in releases)


def _is_modern_keras() -> bool:
    # Keras sets `__version__` after it has imported TensorFlow, so its files must tell.
    keras = sys.modules.get("keras")
    version = vars(keras).get("__version__") if keras else None
    if version:
        return release_of(version) >= _FIRST_MODERN_KERAS
    return not has_old_keras_files(getattr(keras, "__path__", []))


def has_old_keras_files(folders: Iterable[str]) -> bool:
    return any(
        os.path.exists(os.path.join(folder, "backend", "theano_backend.py")) for folder in folders
    )


def has_later_keras_files(folders: Iterable[str]) -> bool:
    """Whether this is Keras 2.4 or later, and not an older one or a program's own package."""
    folders = list(folders)
    return any(map(_is_installed_file, folders)) and not has_old_keras_files(folders)
