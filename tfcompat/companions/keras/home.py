"""Keras 2, wherever this TensorFlow keeps it: tf-keras from 2.16 on, and its own before that."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import features, tf
from tfcompat.companions.loader import require
from tfcompat.core.targets import resolve

if features.HAS_KERAS_3:
    require("tf_keras")
    keras = resolve("tf_keras.api._v1.keras")
    layers, rnn_cell = keras.__internal__.legacy.layers, keras.__internal__.legacy.rnn_cell
else:
    keras, layers, rnn_cell = tf.keras, tf.layers, tf.nn.rnn_cell
sources = resolve(features.KERAS_SOURCES)
PACKAGE = sources.__name__.partition(".src")[0]


def source(*paths: str) -> Any:
    """The first of these modules, or "module:attribute"s, that Keras's source has."""
    return resolve("|".join(f"{sources.__name__}.{path}" for path in paths))
