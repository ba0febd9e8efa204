"""The bijector that undoes a batch normalization layer."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.contrib.distributions.base import Bijector
from tfcompat.core.targets import resolve
from tfcompat.types import Layer, Tensor


class BatchNormalization(Bijector):
    """`inverse` applies the layer, and `forward` undoes it with the moving statistics."""

    def __init__(
        self,
        batchnorm_layer: Layer | None = None,
        training: bool = True,
        validate_args: bool = False,
        name: str = "batch_normalization",
    ) -> None:
        kind = resolve("tfcompat.companions.keras:layers").BatchNormalization
        layer = batchnorm_layer or kind(gamma_constraint=lambda gamma: tf.nn.relu(gamma) + 1e-6)
        if not isinstance(layer, kind) or layer.renorm or layer.virtual_batch_size:
            raise ValueError("Give a tf.layers.BatchNormalization with no renorm or virtual batch.")
        self.batchnorm, self._training = layer, training
        rank = 1 if isinstance(layer.axis, int) else len(layer.axis)
        super().__init__(forward_min_event_ndims=rank, validate_args=validate_args, name=name)

    def _built_for(self, x: Tensor) -> Layer:
        if not self.batchnorm.built:
            self.batchnorm.build(x.shape)
        return self.batchnorm

    def _forward(self, x: Tensor) -> Tensor:
        layer = self._built_for(x)
        shape = [size if at in layer.axis else 1 for at, size in enumerate(x.shape.as_list())]
        if layer.center:
            x -= tf.reshape(layer.beta, shape)
        if layer.scale:
            x /= tf.reshape(layer.gamma, shape)
        deviation = tf.sqrt(layer.moving_variance + layer.epsilon)
        return x * tf.reshape(deviation, shape) + tf.reshape(layer.moving_mean, shape)

    def _inverse(self, y: Tensor) -> Tensor:
        return self.batchnorm(y, training=self._training)

    def _log_gain(self, variance: Tensor) -> Tensor:
        layer = self.batchnorm
        # Summed apart, since over several axes the two have different shapes.
        gain = -0.5 * tf.reduce_sum(tf.log(variance + layer.epsilon))
        return gain + tf.reduce_sum(tf.log(layer.gamma)) if layer.scale else gain

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return -self._log_gain(self._built_for(x).moving_variance)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        layer = self._built_for(y)
        if not self._training:
            return self._log_gain(layer.moving_variance)
        others = [at for at in range(y.shape.ndims) if at not in layer.axis]
        return self._log_gain(tf.nn.moments(y, others)[1])
