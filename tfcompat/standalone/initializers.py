"""Initializers that take their seeds from NumPy, and have the configs of Keras 2.2.4."""

from __future__ import annotations

import inspect
from typing import Any, Callable, Mapping, Sequence

import numpy as np

from tfcompat.standalone.home import K
from tfcompat.standalone.utils import deserialize_keras_object, serialize_keras_object
from tfcompat.types import Array, DType, Tensor, TensorLike

# The deviation of a unit normal distribution that is cut off at two deviations.
_TRUNCATED_DEVIATION = 0.87962566103423978


class Initializer:
    def __call__(self, shape: Sequence[int], dtype: DType = None) -> TensorLike:
        raise NotImplementedError

    def get_config(self) -> dict[str, object]:
        names = inspect.signature(type(self).__init__).parameters
        return {name: value for name, value in vars(self).items() if name in names}

    @classmethod
    def from_config(cls, config: Mapping[str, object]) -> Initializer:
        return cls(**{name: value for name, value in config.items() if name != "dtype"})


class Zeros(Initializer):
    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        return K.constant(0, dtype, shape)


class Ones(Initializer):
    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        return K.constant(1, dtype, shape)


class Constant(Initializer):
    def __init__(self, value: TensorLike = 0) -> None:
        self.value = value

    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        return K.constant(self.value, dtype, shape)


class RandomNormal(Initializer):
    def __init__(self, mean: float = 0.0, stddev: float = 0.05, seed: int | None = None) -> None:
        self.mean, self.stddev, self.seed = mean, stddev, seed

    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        return K.random_normal(shape, self.mean, self.stddev, dtype, self.seed)


class TruncatedNormal(RandomNormal):
    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        return K.truncated_normal(shape, self.mean, self.stddev, dtype, self.seed)


class RandomUniform(Initializer):
    def __init__(
        self, minval: float = -0.05, maxval: float = 0.05, seed: int | None = None
    ) -> None:
        self.minval, self.maxval, self.seed = minval, maxval, seed

    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        return K.random_uniform(shape, self.minval, self.maxval, dtype, self.seed)


def _compute_fans(shape: Sequence[int], data_format: str = "channels_last") -> tuple[float, float]:
    if not 2 <= len(shape) <= 5:
        return (float(np.prod(shape)) ** 0.5,) * 2
    if data_format == "channels_first" and len(shape) > 2:
        shape = [*shape[2:], shape[1], shape[0]]
    field = int(np.prod(shape[:-2]))
    return shape[-2] * field, shape[-1] * field


class VarianceScaling(Initializer):
    def __init__(
        self,
        scale: float = 1.0,
        mode: str = "fan_in",
        distribution: str = "normal",
        seed: int | None = None,
    ) -> None:
        self.scale, self.mode, self.seed = scale, mode.lower(), seed
        self.distribution = distribution.lower().replace("truncated_", "")
        is_known = self.mode in ("fan_in", "fan_out", "fan_avg")
        if scale <= 0 or not is_known or self.distribution not in ("normal", "uniform"):
            raise ValueError(f"Invalid scale, mode or distribution: {self.get_config()}")

    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Tensor:
        fan_in, fan_out = _compute_fans(shape)
        fan = {"fan_in": fan_in, "fan_out": fan_out, "fan_avg": (fan_in + fan_out) / 2}[self.mode]
        deviation = float(self.scale / max(1.0, fan)) ** 0.5
        if self.distribution == "normal":
            return K.truncated_normal(
                shape, 0.0, deviation / _TRUNCATED_DEVIATION, dtype, self.seed
            )
        limit = deviation * 3**0.5
        return K.random_uniform(shape, -limit, limit, dtype, self.seed)


class Orthogonal(Initializer):
    def __init__(self, gain: float = 1.0, seed: int | None = None) -> None:
        self.gain, self.seed = gain, seed

    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Array:
        if self.seed is not None:
            np.random.seed(self.seed)
        noise = np.random.normal(size=(int(np.prod(shape[:-1])), shape[-1]))
        left, _, right = np.linalg.svd(noise, full_matrices=False)
        return self.gain * (left if left.shape == noise.shape else right).reshape(shape)


class Identity(Initializer):
    def __init__(self, gain: float = 1.0) -> None:
        self.gain = gain

    def __call__(self, shape: Sequence[int], dtype: DType = None) -> Array:
        side = min(shape)
        if len(shape) != 2 or max(shape) % side:
            raise ValueError(f"Identity needs a matrix that squares can tile, not {shape}.")
        return self.gain * np.tile(np.identity(side), [length // side for length in shape])


def _scaling(scale: float, mode: str, distribution: str) -> Callable[..., VarianceScaling]:
    return lambda seed=None: VarianceScaling(scale, mode, distribution, seed)


glorot_normal = _scaling(1.0, "fan_avg", "normal")
glorot_uniform = _scaling(1.0, "fan_avg", "uniform")
he_normal = _scaling(2.0, "fan_in", "normal")
he_uniform = _scaling(2.0, "fan_in", "uniform")
lecun_normal = _scaling(1.0, "fan_in", "normal")
lecun_uniform = _scaling(1.0, "fan_in", "uniform")
serialize = serialize_keras_object


def deserialize(config: object, custom_objects: Mapping[str, object] | None = None) -> Any:
    from tfcompat.standalone.view import RESOLVER

    known = vars(RESOLVER.overlay("initializers"))
    # These two are in the files that tf.keras saved.
    later = {"GlorotNormal": glorot_normal, "GlorotUniform": glorot_uniform}
    if isinstance(config, dict) and config["class_name"] in later:
        return later[config["class_name"]](config["config"].get("seed"))
    return deserialize_keras_object(config, known, custom_objects, "initializer")


def get(identifier: object) -> Any:
    if isinstance(identifier, str):
        found = deserialize(identifier)
        is_factory = inspect.isfunction(found) and found.__module__ == __name__
        return found() if is_factory or isinstance(found, type) else found
    if isinstance(identifier, dict):
        return deserialize(identifier)
    if not callable(identifier):
        raise ValueError(f"Could not interpret initializer identifier: {identifier!r}")
    return identifier
