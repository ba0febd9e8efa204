"""The `tf.keras` that the view stands on, on any release."""

from __future__ import annotations

import sys
from typing import Any

from tfcompat.backend import features
from tfcompat.core.targets import resolve

tf = resolve("tfcompat.v1")
keras = tf.keras
K = keras.backend
_SOURCES = resolve(features.KERAS_SOURCES).__name__
# The base of a class that is mixed into one of Keras's, and so uses members that it lacks.
Mixin: Any = object


def source(*paths: str) -> Any:
    """The first of these modules, or "module:attribute"s, that Keras's source has."""
    return resolve("|".join(f"{_SOURCES}.{path}" for path in paths))


def is_called_by_keras() -> bool:
    """Whether it was tf.keras, and not the program, that called the function which asks."""
    name = sys._getframe(2).f_globals.get("__name__") or ""
    return name.startswith(
        (f"{_SOURCES}.", "tensorflow.", "tensorflow_core.", "tfcompat.companions")
    )
