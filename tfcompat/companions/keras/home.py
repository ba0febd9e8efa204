"""Keras 2, wherever this TensorFlow keeps it: tf-keras from 2.16 on, and its own before that."""

from __future__ import annotations

from typing import Any

from tfcompat import versions
from tfcompat.backend import tf
from tfcompat.backend.loading import resolve
from tfcompat.companions.loader import require

_RELEASE = versions.loaded_release()

if _RELEASE >= (2, 16):
    require("tf_keras")
    sources = resolve("tf_keras.src")
    keras = resolve("tf_keras.api._v1.keras")
    layers, rnn_cell = keras.__internal__.legacy.layers, keras.__internal__.legacy.rnn_cell
else:
    sources = resolve("keras.src|keras" if _RELEASE >= (2, 6) else "tensorflow.python.keras")
    keras, layers, rnn_cell = tf.keras, tf.layers, tf.nn.rnn_cell


def source(*paths: str) -> Any:
    """The first of these modules, or "module:attribute"s, that Keras's source has."""
    return resolve("|".join(f"{sources.__name__}.{path}" for path in paths))
