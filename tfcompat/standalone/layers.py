"""The layers that work in another way than their namesakes in tf.keras."""

from __future__ import annotations

import inspect
from typing import Any, Mapping

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve
from tfcompat.standalone import backend, configs, initializers, shapes, spellings, utils
from tfcompat.standalone.base_layer import Layer, counterpart
from tfcompat.standalone.home import K, keras, source, tf
from tfcompat.types import DType, Shape, Structure, Tensor, TensorLike

_has_arg = source("utils.generic_utils:has_arg")


def Input(
    shape: Shape = None,
    batch_shape: Shape = None,
    name: str | None = None,
    dtype: DType = None,
    sparse: bool = False,
    tensor: Tensor = None,
) -> Tensor:
    if shape is not None and not batch_shape:
        batch_shape = (None, *shape)
    if not batch_shape and tensor is None:
        raise ValueError("Input needs a `shape`, a `batch_shape` or a `tensor`.")
    given = (
        {"batch_input_shape": tuple(batch_shape)} if tensor is None else {"input_tensor": tensor}
    )
    dtype = tf.as_dtype(dtype or K.floatx()).name if tensor is None else tensor.dtype
    layer = counterpart(keras.layers.InputLayer)(name=name, dtype=dtype, sparse=sparse, **given)
    made = layer.get_output_at(0)
    made._keras_shape = shapes.as_tuples(batch_shape) or K.int_shape(made)
    made._uses_learning_phase = False
    if not sparse and made.shape.is_compatible_with(made._keras_shape):
        made.set_shape(made._keras_shape)
    return made


class Lambda(Layer):
    def __init__(
        self,
        function: Function,
        output_shape: Any = None,
        mask: Any = None,
        arguments: Mapping[str, Any] | None = None,
        **kwargs: object,
    ) -> None:
        super().__init__(**kwargs)
        if not (output_shape is None or callable(output_shape) or np.iterable(output_shape)):
            raise TypeError("`output_shape` must be a list, a tuple or a function.")
        self.function, self.arguments = function, arguments or {}
        self.mask, self.supports_masking = mask, mask is not None
        self._output_shape = output_shape

    def call(self, inputs: Structure, mask: Structure = None) -> Structure:
        masks = {"mask": mask} if _has_arg(self.function, "mask") else {}
        return self.function(inputs, **{**self.arguments, **masks})

    def compute_mask(self, inputs: Structure, mask: Structure = None) -> Structure:
        return self.mask(inputs, mask) if callable(self.mask) else self.mask

    def _declares_shapes(self) -> bool:
        return self._output_shape is not None

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        given = utils.to_list(input_shape)
        if callable(self._output_shape):
            return shapes.as_tuples(self._output_shape(input_shape))
        if self._output_shape is not None:
            return (given[0][0] if given[0] else None, *self._output_shape)
        outputs = self.call(utils.unpack_singleton([K.placeholder(shape) for shape in given]))
        return utils.unpack_singleton(list(map(backend.int_shape, utils.to_list(outputs, True))))

    def get_config(self) -> dict[str, Any]:
        config = {**super().get_config(), "arguments": self.arguments}
        for key, value in ("function", self.function), ("output_shape", self._output_shape):
            if inspect.isfunction(value):
                config.update({key: utils.func_dump(value), f"{key}_type": "lambda"})
            elif callable(value):
                config.update({key: value.__name__, f"{key}_type": "function"})
            else:
                config.update({key: value, f"{key}_type": "raw"})
        return config

    @classmethod
    def from_config(cls, config: Mapping[str, Any], custom_objects: Any = None) -> Lambda:
        config = {key: value for key, value in config.items() if not key.endswith("module")}
        core = vars(resolve("tfcompat.standalone.keras:layers.core"))
        names = {**core, "__name__": "__main__", "tf": tf, **(custom_objects or {})}
        for key in "function", "output_shape":
            kind = config.pop(f"{key}_type")
            if kind == "lambda":
                config[key] = utils.func_load(config[key], globs=names)
            elif kind == "function":
                config[key] = utils.deserialize_keras_object(config[key], {}, custom_objects)
        config["arguments"] = {
            key: np.array(value["value"]) if _is_saved_array(value) else value
            for key, value in config.get("arguments", {}).items()
        }
        return cls(**config)


def _is_saved_array(value: object) -> bool:
    return isinstance(value, dict) and value.get("type") == "ndarray"


class BatchNormalization(Layer):
    """Its averages correct for their start at zero, and it uses a batch's own even when frozen."""

    @spellings.accepted("BatchNormalization")
    def __init__(
        self,
        axis: int = -1,
        momentum: float = 0.99,
        epsilon: float = 1e-3,
        center: bool = True,
        scale: bool = True,
        **kwargs: object,
    ) -> None:
        parts = {
            name: module.get(kwargs.pop(name, default))
            for name, (module, default) in _PARTS.items()
        }
        super().__init__(**kwargs)
        self.__dict__.update(parts)
        self.axis = utils.unpack_singleton(utils.to_list(axis))  # tf.keras saves a list.
        self.momentum, self.epsilon, self.center, self.scale = momentum, epsilon, center, scale
        self.supports_masking = True

    def build(self, input_shape: Shape) -> None:
        size = input_shape[self.axis]
        if size is None:
            raise ValueError(f"Axis {self.axis} of the input needs a known size: {input_shape}")
        self.input_spec = keras.layers.InputSpec(ndim=len(input_shape), axes={self.axis: size})
        wanted = {"gamma": self.scale, "beta": self.center, "moving_mean": 1, "moving_variance": 1}
        for name, is_wanted in wanted.items():
            kinds = "initializer", "regularizer", "constraint"
            parts = {kind: getattr(self, f"{name}_{kind}", None) for kind in kinds}
            parts["trainable"] = name in ("gamma", "beta")
            setattr(self, name, self.add_weight(name, (size,), **parts) if is_wanted else None)
        self.built = True

    def call(self, inputs: Tensor, training: TensorLike = None) -> Tensor:
        rank = K.ndim(inputs)
        axis = self.axis % rank
        axes = [each for each in range(rank) if each != axis]

        def by_averages() -> Tensor:
            parts = self.moving_mean, self.moving_variance, self.beta, self.gamma
            shape = [-1] + [1] * (rank - 1 - axis)
            shaped = [None if each is None else tf.reshape(each, shape) for each in parts]
            return tf.nn.batch_normalization(inputs, *shaped, self.epsilon)

        if not backend.is_tensor(training) and training in (0, False):
            return by_averages()
        normalized, mean, variance = K.normalize_batch_in_training(
            inputs, self.gamma, self.beta, axes, self.epsilon
        )
        count = tf.cast(tf.reduce_prod(tf.gather(tf.shape(inputs), axes)), inputs.dtype)
        variance *= count / (count - (1.0 + self.epsilon))
        for average, value in (self.moving_mean, mean), (self.moving_variance, variance):
            self.add_update(K.moving_average_update(average, value, self.momentum), inputs)
        return K.in_train_phase(normalized, by_averages, training)

    def get_config(self) -> dict[str, Any]:
        plain = "axis", "momentum", "epsilon", "center", "scale"
        parts = {name: utils.serialize_keras_object(getattr(self, name)) for name in _PARTS}
        settings = {name: getattr(self, name) for name in plain}
        return {**super().get_config(), **settings, **configs.in_old_words(parts)}


_PARTS = {
    **{f"{name}_initializer": (initializers, "zeros") for name in ("beta", "moving_mean")},
    **{f"{name}_initializer": (initializers, "ones") for name in ("gamma", "moving_variance")},
    **{f"{name}_regularizer": (keras.regularizers, None) for name in ("beta", "gamma")},
    **{f"{name}_constraint": (keras.constraints, None) for name in ("beta", "gamma")},
}


def _dilated(original: type) -> Function:
    def make(*args: object, atrous_rate: Shape = 1, **kwargs: object) -> object:
        return counterpart(original)(*args, **{"dilation_rate": atrous_rate, **kwargs})

    return make


AtrousConvolution1D = _dilated(keras.layers.Conv1D)
AtrousConvolution2D = _dilated(keras.layers.Conv2D)
