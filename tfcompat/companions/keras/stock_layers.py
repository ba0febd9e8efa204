"""Keras's own layers, where they now give other numbers or refuse what they took."""

from __future__ import annotations

from typing import Iterable

from tfcompat.backend import tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor, TensorLike, Variable


@amends("layers:Lambda._check_variables")
def _allow_variables(
    original: Function,
    self: keras.layers.Layer,
    created: Iterable[Variable],
    accessed: Iterable[Variable],
) -> None:
    """A `Lambda` layer could use variables that it does not own, which Keras now refuses."""


@amends("layers:Lambda.__init__")
def _own_a_layer(
    original: Function, self: keras.layers.Layer, *args: object, **kwargs: object
) -> None:
    """A `Lambda` whose function is a layer trained and saved that layer's weights."""
    original(self, *args, **kwargs)
    if isinstance(self.function, keras.layers.Layer):
        self._function_as_layer = self.function


@amends("layers:Lambda.call")
def _pass_no_training(
    original: Function,
    self: keras.layers.Layer,
    inputs: Structure,
    mask: Structure = None,
    training: TensorLike = None,
) -> Structure:
    """A `Lambda` layer did not pass `training` to its function."""
    vars(self)["_fn_expects_training_arg"] = False
    return original(self, inputs, mask)


@amends("layers:Softmax.call")
def _ignore_the_mask(
    original: Function, self: keras.layers.Layer, inputs: Tensor, mask: Tensor = None
) -> Tensor:
    """The `Softmax` layer ignored a mask, and now gives masked places no probability."""
    return original(self, inputs)


@amends("layers:RepeatVector.__init__")
def _repeat_any_count(
    original: Function, self: keras.layers.Layer, n: TensorLike, **kwargs: object
) -> None:
    """`RepeatVector` took a tensor or a NumPy integer as its count, and now only an `int`."""
    original(self, 1, **kwargs)
    self.n = n


@amends("layers:Cropping1D.call")
def _crop_even_everything(
    original: Function, self: keras.layers.Layer, inputs: tf.Tensor
) -> tf.Tensor:
    """`Cropping1D` could crop every step away, which it now refuses."""
    left, right = self.cropping
    return inputs[:, left : -right or None, :]


@amends("layers:ReLU.__init__")
def _allow_a_negative_threshold(
    original: Function,
    self: keras.layers.Layer,
    max_value: float | None = None,
    negative_slope: float = 0.0,
    threshold: float = 0.0,
    **kwargs: object,
) -> None:
    """The `ReLU` layer took a negative `threshold`, which it now refuses."""
    original(self, max_value, negative_slope, **kwargs)
    self.threshold = keras.backend.cast_to_floatx(threshold)


@amends("layers:Bidirectional.__init__")
def _zero_masked_outputs(
    original: Function, self: keras.layers.Layer, *args: object, **kwargs: object
) -> None:
    """`Bidirectional` gave zeros at masked steps, and regularized only the merged output.

    Trained weights depend on those zeros.
    """
    original(self, *args, **kwargs)
    for layer in (self.forward_layer, self.backward_layer):
        layer.activity_regularizer = None
        if getattr(layer, "zero_output_for_mask", None) is not None:
            layer.zero_output_for_mask = True


@amends("layers:TimeDistributed.call")
def _regularize_the_whole_output(
    original: Function, self: keras.layers.Layer, inputs: Tensor, *args: object, **kwargs: object
) -> tf.Tensor:
    """In `TimeDistributed`, the inner layer's activity penalty was not divided by batch size."""
    regularizer = self.layer.activity_regularizer
    if regularizer is None:
        return original(self, inputs, *args, **kwargs)
    self.layer.activity_regularizer = None
    try:
        outputs = original(self, inputs, *args, **kwargs)
    finally:
        self.layer.activity_regularizer = regularizer
    self.add_loss(regularizer(outputs), inputs=inputs)
    return outputs
