"""A Keras model as a SavedModel for serving, with its architecture among the assets."""

from __future__ import annotations

import os
import time
from typing import Mapping

from tfcompat.backend import nest, private, tf
from tfcompat.companions.keras import keras
from tfcompat.types import Message, Model, Structure

_ARCHITECTURE = os.path.join("assets", "saved_model.json")
_WEIGHTS = os.path.join("variables", "variables")


def save_keras_model(
    model: Model,
    saved_model_path: str | bytes,
    custom_objects: Mapping[str, object] | None = None,
    as_text: bool | None = None,
    input_signature: Structure = None,
    serving_only: bool = False,
) -> bytes:
    """Export the model into a new folder that is named by the time, and return that folder."""
    if not model._is_graph_network and not isinstance(model, keras.Sequential):
        raise NotImplementedError(
            "Export a model that has its own `call` with tf.saved_model.save."
        )
    if getattr(model, "optimizer", None) is not None and not serving_only:
        tf.logging.warning("Only the graph for serving is exported, and none for training.")
    base, stamp = tf.compat.as_str(saved_model_path), int(time.time())
    while tf.gfile.Exists(os.path.join(base, str(stamp))):
        stamp += 1
    folder = os.path.join(base, str(stamp))
    architecture, values = model.to_json(), model.get_weights()
    builder = tf.saved_model.builder.SavedModelBuilder(folder)
    weights = os.path.join(folder, _WEIGHTS)
    with tf.Graph().as_default(), tf.Session() as session:
        keras.backend.set_learning_phase(0)
        copy = keras.models.model_from_json(architecture, custom_objects)
        signature = _serving_signature(copy, input_signature)
        copy.set_weights(values or copy.get_weights())
        # One checkpoint serves the graph's loader and `load_weights`, so both use the same keys.
        tf.gfile.MakeDirs(os.path.dirname(weights))
        copy.save_weights(weights, save_format="tf")
        keys = private.object_graph_key_mapping(weights)
        saver = tf.train.Saver(
            {keys[each.op.name]: each for each in copy.weights}, allow_empty=True
        )
        builder.add_meta_graph_and_variables(
            session, ["serve"], {"serving_default": signature}, saver=saver
        )
        copy.save_weights(weights, save_format="tf")
    builder.save(bool(as_text))
    tf.gfile.MakeDirs(os.path.join(folder, "assets"))
    with tf.gfile.GFile(os.path.join(folder, _ARCHITECTURE), "w") as file:
        file.write(architecture)
    return tf.compat.as_bytes(folder)


def _serving_signature(model: Model, specs: Structure) -> Message:
    if specs is None and not model.inputs:
        raise ValueError("A model that is not built needs an `input_signature`.")
    inputs, outputs = model.inputs, model.outputs
    if specs is not None:
        inputs = [tf.placeholder(each.dtype, each.shape, each.name) for each in nest.flatten(specs)]
        outputs = nest.flatten(model(inputs if len(inputs) > 1 else inputs[0]))
    return tf.saved_model.predict_signature_def(
        dict(zip(model.input_names, inputs)), dict(zip(model.output_names, outputs))
    )


def load_keras_model(saved_model_path: str | bytes) -> Model:
    folder = tf.compat.as_str(saved_model_path)
    with tf.gfile.GFile(os.path.join(folder, _ARCHITECTURE)) as file:
        model = keras.models.model_from_json(file.read())
    model.load_weights(os.path.join(folder, _WEIGHTS))
    return model
