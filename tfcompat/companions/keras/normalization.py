"""Batch normalization with 1.13.1's name, statistics and renormalization variables."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters.moments import moments
from tfcompat.backend import private, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source


def _method(name: str) -> str:
    modules = ("layers.normalization.batch_normalization", "layers.normalization")
    return "|".join(f"{module}:BatchNormalizationBase.{name}" for module in modules)


@amends(_method("_init_set_name"))
def _name_by_version(original: Any, self: Any, name: Any, *args: Any, **kwargs: Any) -> None:
    if not name and type(self) is keras.layers.BatchNormalization:
        name = source("backend:unique_object_name")("batch_normalization_v1", zero_based=True)
    original(self, name, *args, **kwargs)


@amends(_method("build"))
def _build(original: Any, self: Any, input_shape: Any) -> None:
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


def _add_renorm_variables(layer: Any) -> None:
    scope: Any = getattr(layer, "_scope", None)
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
    original: Any, self: Any, inputs: Any, training: Any = None, **_: Any
) -> Any:
    renorm = self.renorm
    try:
        return original(self, inputs, training)
    finally:
        vars(self)["renorm"] = renorm


@amends(_method("_calculate_mean_and_var"))
def _old_moments(original: Any, self: Any, inputs: Any, axes: Any, keep_dims: Any, **_: Any) -> Any:
    return moments(inputs, axes, keep_dims=keep_dims)


@amends(_method("_renorm_correction_and_moments"))
def _renormalize(original: Any, self: Any, mean: Any, variance: Any, training: Any, *_: Any) -> Any:
    """The averages start at zero, and each has a weight that says how far it has come."""
    stddev = tf.sqrt(variance + self.epsilon)
    usual_stddev = self.renorm_stddev + (1 - self.renorm_stddev_weight) * stddev
    usual_mean = self.renorm_mean + (1 - self.renorm_mean_weight) * mean
    scale, shift = stddev / usual_stddev, (mean - usual_mean) / usual_stddev

    def average(total: Any, weight: Any, value: Any) -> Any:
        def step() -> Any:
            with tf.control_dependencies([scale, shift]):
                rate = 1 - self.renorm_momentum
                new_total = tf.assign_add(total, (value - total) * rate)
                return new_total / tf.assign_add(weight, (1 - weight) * rate)

        return private.smart_cond(training, step, lambda: tf.identity(total))

    new_mean = average(self.renorm_mean, self.renorm_mean_weight, mean)
    new_stddev = average(self.renorm_stddev, self.renorm_stddev_weight, stddev)

    def limit(name: str, default: float) -> Any:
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
