"""Batch normalization with 1.13.1's name, statistics and renormalization variables."""

from __future__ import annotations

from typing import Sequence

from tfcompat.adapters.moments import moments
from tfcompat.backend import private, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.core.patching import Function
from tfcompat.types import Scope, Shape, Tensor, TensorLike, Variable


def _method(name: str) -> str:
    modules = ("layers.normalization.batch_normalization", "layers.normalization")
    return "|".join(f"{module}:BatchNormalizationBase.{name}" for module in modules)


@amends(_method("_init_set_name"))
def _name_by_version(
    original: Function, self: keras.layers.Layer, name: str | None, *args: object, **kwargs: object
) -> None:
    """The default name of a `BatchNormalization` layer was "batch_normalization_v1"."""
    if not name and type(self) is keras.layers.BatchNormalization:
        name = source("backend:unique_object_name")("batch_normalization_v1", zero_based=True)
    original(self, name, *args, **kwargs)


@amends(_method("build"))
def _build(original: Function, self: keras.layers.Layer, input_shape: Shape) -> None:
    """Batch normalization was fused only for four dimensions, and had other renorm variables."""
    renorm = self.renorm
    # The fused op corrects the variance for the sample's size, and it took four dimensions only.
    if renorm or tf.TensorShape(input_shape).ndims != 4:
        self.fused = False
    self.renorm = False
    original(self, input_shape)
    self.renorm = renorm
    if renorm:
        self.built = False  # Or else a layer of `tf.layers` would look for them to reuse.
        _add_renorm_variables(self)
        self.built = True


def _add_renorm_variables(layer: keras.layers.Layer) -> None:
    scope: Scope = getattr(layer, "_scope", None)
    partitioner = scope and scope.partitioner
    if partitioner:
        scope.set_partitioner(None)
    for moment in ("renorm_mean", "renorm_stddev"):
        for name, shape in [(moment, layer.moving_mean.shape), (f"{moment}_weight", ())]:
            variable = layer.add_weight(
                name,
                shape,
                layer.moving_mean.dtype.base_dtype,
                tf.zeros_initializer(),
                trainable=False,
                synchronization=tf.VariableSynchronization.ON_READ,
                aggregation=tf.VariableAggregation.MEAN,
            )
            setattr(layer, name, variable)
    if partitioner:
        scope.set_partitioner(partitioner)


@amends(_method("call"))
def _count_masked_steps(
    original: Function,
    self: keras.layers.Layer,
    inputs: Tensor,
    training: TensorLike = None,
    **_: object,
) -> Tensor:
    """Batch normalization ignored a mask, and now leaves masked steps out of its statistics."""
    renorm = self.renorm
    try:
        return original(self, inputs, training)
    finally:
        vars(self)["renorm"] = renorm


@amends(_method("_calculate_mean_and_var"))
def _old_moments(
    original: Function,
    self: keras.layers.Layer,
    inputs: Tensor,
    axes: Sequence[int],
    keep_dims: bool,
    **_: object,
) -> tuple[Tensor, Tensor]:
    """Batch normalization's variance now has another second derivative than 1.13.1 gave it."""
    return moments(inputs, axes, keep_dims=keep_dims)


@amends(_method("_renorm_correction_and_moments"))
def _renormalize(
    original: Function,
    self: keras.layers.Layer,
    mean: Tensor,
    variance: Tensor,
    training: TensorLike,
    *_: object,
) -> tuple[Tensor, ...]:
    """Batch renormalization began its averages at zero, and corrected each by a running weight."""
    stddev = tf.sqrt(variance + self.epsilon)
    usual_stddev = self.renorm_stddev + (1 - self.renorm_stddev_weight) * stddev
    usual_mean = self.renorm_mean + (1 - self.renorm_mean_weight) * mean
    scale, shift = stddev / usual_stddev, (mean - usual_mean) / usual_stddev

    def average(total: Variable, weight: Variable, value: Tensor) -> Tensor:
        def step() -> Tensor:
            with tf.control_dependencies([scale, shift]):
                rate = 1 - self.renorm_momentum
                new_total = tf.assign_add(total, (value - total) * rate)
                return new_total / tf.assign_add(weight, (1 - weight) * rate)

        return private.smart_cond(training, step, lambda: tf.identity(total))

    new_mean = average(self.renorm_mean, self.renorm_mean_weight, mean)
    new_stddev = average(self.renorm_stddev, self.renorm_stddev_weight, stddev)

    def limit(name: str, default: float) -> TensorLike:
        found = self.renorm_clipping.get(name)
        return default if found is None else found

    far = float("inf")
    clipped = [
        tf.minimum(tf.maximum(scale, limit("rmin", 0.0)), limit("rmax", far)),
        tf.minimum(tf.maximum(shift, -limit("dmax", far)), limit("dmax", far)),
    ]
    neutral = [tf.ones_like(scale), tf.zeros_like(shift)]
    # The rest of `call` must update the moving variance in the plain way.
    vars(self)["renorm"] = False
    corrections = private.smart_cond(training, lambda: clipped, lambda: neutral)
    return (*corrections, new_mean, new_stddev**2 - self.epsilon)
