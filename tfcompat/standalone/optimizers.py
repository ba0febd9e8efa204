"""The optimizers of Keras 2.2.4, which clipped by the norm of all gradients together."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import features
from tfcompat.standalone import spellings
from tfcompat.standalone.home import K, Mixin, keras, source, tf
from tfcompat.standalone.utils import deserialize_keras_object, serialize_keras_object
from tfcompat.types import Operation, Tensor, Variable

# On 1.15, `tf.keras.optimizers` has the next generation.
_originals = source("optimizers") if features.STARTS_IN_GRAPH_MODE else keras.optimizers
serialize = serialize_keras_object


def clip_norm(g: Tensor, c: float, n: Tensor) -> Tensor:
    """Scale the gradient `g` down, as would bring the norm `n` to at most `c`."""
    return tf.scalar_mul(c / tf.maximum(n, c), g) if c > 0 else g


class _Optimizer(Mixin):
    # Keras 2.2.4 left the order open, and its Adam too was usually a step ahead.
    _always_counts_first = True

    def get_gradients(self, loss: Tensor, params: Sequence[Variable]) -> list[Tensor]:
        gradients = K.gradients(loss, params)
        missing = [each.name for each, found in zip(params, gradients) if found is None]
        if missing:
            raise ValueError(f"An operation has `None` for gradient, on the way to {missing}.")
        if getattr(self, "clipnorm", 0) > 0:
            norm = tf.sqrt(sum(tf.reduce_sum(tf.square(each)) for each in gradients))
            gradients = [clip_norm(each, self.clipnorm, norm) for each in gradients]
        if getattr(self, "clipvalue", 0) > 0:
            gradients = [K.clip(each, -self.clipvalue, self.clipvalue) for each in gradients]
        return gradients

    @spellings.legacy_get_updates_support
    def get_updates(self, loss: Tensor, params: Sequence[Variable]) -> list[Operation]:
        return super().get_updates(loss, params)


_CLASSES = {
    name: subclass(getattr(_originals, name), _Optimizer)
    for name in "Optimizer SGD RMSprop Adagrad Adadelta Adam Adamax Nadam".split()
}
Optimizer, SGD, RMSprop, Adagrad, Adadelta, Adam, Adamax, Nadam = _CLASSES.values()


def deserialize(
    config: Mapping[str, Any], custom_objects: Mapping[str, object] | None = None
) -> Any:
    known = {name.lower(): each for name, each in _CLASSES.items()}
    if config["class_name"].lower() in known:
        config = {**config, "class_name": config["class_name"].lower()}
    return deserialize_keras_object(config, known, custom_objects, "optimizer")


def get(identifier: object) -> Any:
    if isinstance(identifier, str):
        identifier = {"class_name": identifier, "config": {}}
    return (
        deserialize(identifier)
        if isinstance(identifier, dict)
        else keras.optimizers.get(identifier)
    )
