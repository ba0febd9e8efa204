"""Keras's own layers, where they now give other numbers or refuse what they took."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras

_Method = Callable[..., Any]


@amends("layers:Lambda._check_variables")
def _allow_variables(original: _Method, self: Any, created: Any, accessed: Any) -> None:
    """The function may use variables, which the layer then neither owns nor trains."""


@amends("layers:Lambda.__init__")
def _own_a_layer(original: _Method, self: Any, *args: Any, **kwargs: Any) -> None:
    """A function that is itself a layer is trained and saved with the model."""
    original(self, *args, **kwargs)
    if isinstance(self.function, keras.layers.Layer):
        self._function_as_layer = self.function


@amends("layers:Lambda.call")
def _pass_no_training(
    original: _Method, self: Any, inputs: Any, mask: Any = None, training: Any = None
) -> Any:
    vars(self)["_fn_expects_training_arg"] = False
    return original(self, inputs, mask)


@amends("layers:Softmax.call")
def _ignore_the_mask(original: _Method, self: Any, inputs: Any, mask: Any = None) -> Any:
    return original(self, inputs)


@amends("layers:RepeatVector.__init__")
def _repeat_any_count(original: _Method, self: Any, n: Any, **kwargs: Any) -> None:
    original(self, 1, **kwargs)
    self.n = n


@amends("layers:Cropping1D.call")
def _crop_even_everything(original: _Method, self: Any, inputs: tf.Tensor) -> tf.Tensor:
    left, right = self.cropping
    return inputs[:, left : -right or None, :]


@amends("layers:ReLU.__init__")
def _allow_a_negative_threshold(
    original: _Method,
    self: Any,
    max_value: float | None = None,
    negative_slope: float = 0.0,
    threshold: float = 0.0,
    **kwargs: Any,
) -> None:
    original(self, max_value, negative_slope, **kwargs)
    self.threshold = keras.backend.cast_to_floatx(threshold)


@amends("layers:Bidirectional.__init__")
def _zero_masked_outputs(original: _Method, self: Any, *args: Any, **kwargs: Any) -> None:
    """Trained weights lean on the zeros. Only the wrapper's output is regularized."""
    original(self, *args, **kwargs)
    for layer in (self.forward_layer, self.backward_layer):
        layer.activity_regularizer = None
        if getattr(layer, "zero_output_for_mask", None) is not None:
            layer.zero_output_for_mask = True


@amends("layers:TimeDistributed.call")
def _regularize_the_whole_output(
    original: _Method, self: Any, inputs: Any, *args: Any, **kwargs: Any
) -> tf.Tensor:
    """The inner layer's penalty was not divided by the size of the batch."""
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
