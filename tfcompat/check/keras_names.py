"""Says what the view of stand-alone Keras 2.2.4 would do with a name."""

from __future__ import annotations

import os
from typing import Sequence

from tfcompat import versions
from tfcompat.check import installed, packages
from tfcompat.check.findings import OUTSIDE, Problem
from tfcompat.check.tensorflow_names import TensorFlowNames
from tfcompat.core import legacy_code, modes
from tfcompat.core.overlay import join
from tfcompat.names import standalone_keras as names

_REAL = f"Install the real Keras 2.2.4: {versions.pip_command('--no-deps', 'keras==2.2.4')}"
_ANOTHER = "If it is from a later Keras, set TFCOMPAT_MODERN=keras or use tf.keras."


def is_redirected() -> bool:
    """Whether a legacy program's `import keras` gives the view, unless it is in eager mode."""
    if "keras" in legacy_code.listed_as_modern() or os.environ.get("TFCOMPAT_MODE") == modes.EAGER:
        return False
    folders = list(map(str, installed.folders("keras")))
    return not folders or legacy_code.has_later_keras_files(folders)


def problem(parts: Sequence[str], tensorflow: TensorFlowNames) -> Problem | None:
    path = ""
    for at, part in enumerate(parts):
        name = ".".join(["keras", *parts[: at + 1]])
        if part.startswith("__") or name == "keras.src":
            return None
        if part not in names.members(path) and not names.is_module(join(path, part)):
            return Problem(OUTSIDE, name, f"Keras 2.2.4 has no {name}.", _ANOTHER, AttributeError)
        path = _origin(join(path, part))
        if path.startswith(":"):
            return None
        if not names.is_module(path):
            return _of_an_object(name, path, tensorflow)
    return None


def _origin(path: str) -> str:
    other = None if path.startswith(":") else names.same_as(path)
    return path if other is None else _origin(other)


def _of_an_object(name: str, path: str, tensorflow: TensorFlowNames) -> Problem | None:
    if "tf_keras" in tensorflow.absent:
        return packages.needed_by(name, "tf_keras", tensorflow.release)
    if path.startswith("applications.") and not installed.has("keras_applications"):
        return packages.needed_by(name, "keras_applications", tensorflow.release)
    if path in names.REFUSED:
        return Problem(OUTSIDE, name, f"{name} is not supported.", _REAL, NotImplementedError)
    return None
