"""Keras's optimizers with 1.13.1's parameters, defaults and update rules.

In a graph they are the very classes of 1.13.1, which Keras 2 keeps privately. Those cannot run
eagerly, so there each is its successor, with the settings that give the same steps.
"""

from __future__ import annotations

import inspect
from contextlib import nullcontext
from typing import Any, Sequence

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import AnyVariable, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.core.patching import Function
from tfcompat.types import Operation, Structure, Tensor, Variable

_ORIGINALS = "optimizers.optimizer_v1", "optimizer_v1", "optimizers"
_originals = source(*_ORIGINALS)
_successors = getattr(keras.optimizers, "legacy", keras.optimizers)


def _count_first(optimizer: Any, counter: Variable) -> Tensor:
    """Stands for `iterations` while a step is built. Keras reads it and adds to it in any order.

    1.13.1 usually added first, except in Adam. So `decay` acts from the first step on, and Adamax
    and Nadam, which add one for themselves, are a step ahead.
    """
    counted = tf.identity(counter.assign_add(1))
    is_adam = isinstance(optimizer, _originals.Adam)
    reads_first = is_adam and not getattr(optimizer, "_always_counts_first", False)
    is_ahead = is_adam != reads_first or isinstance(
        optimizer, (_originals.Adamax, _originals.Nadam)
    )

    def already_counted(*args: object, **kwargs: object) -> Tensor:
        optimizer.iterations = counted + int(is_ahead)
        return counted

    for_decay = counted - int(reads_first)
    for_decay.assign_add = already_counted
    return for_decay


class _KeepsItsSlots:
    """Keras makes new slots whenever it builds the training step, as after loading a model."""

    def get_updates(self, loss: Tensor, params: Sequence[Variable]) -> list[Operation]:
        counter = vars(self)["iterations"]
        with tf.name_scope(type(self).__name__):
            self.iterations = _count_first(self, counter)
            try:
                return super().get_updates(loss, params)  # type: ignore[misc]
            finally:
                self.iterations = counter
                weights = vars(self)["weights"]
                weights[:] = [
                    each if isinstance(each, AnyVariable) else counter for each in weights
                ]

    def _create_all_weights(self, params: Sequence[Variable]) -> Structure:
        made = vars(self).setdefault("_slots_by_params", {})
        key = tuple(map(id, params))
        if key not in made:
            is_loading = not tf.get_default_graph().get_name_scope()
            with tf.name_scope(f"training/{type(self).__name__}/") if is_loading else nullcontext():
                slots = super()._create_all_weights(params)  # type: ignore[misc]
            # 1.13.1 did not save Nadam's schedule, and its files must fit.
            unsaved = getattr(self, "m_schedule", None)
            made[key] = slots, [each for each in vars(self)["weights"] if each is not unsaved]
        slots, vars(self)["weights"] = made[key]
        return slots


def _in_either_mode(name: str, **eager_settings: object) -> type:
    original = getattr(_originals, name)

    def create(cls: type, *args: object, **kwargs: object) -> object:
        if cls is not facade or not tf.executing_eagerly_outside_functions():
            return object.__new__(cls)
        call = inspect.signature(original).bind(*args, **kwargs)
        call.apply_defaults()
        settings = {**eager_settings, **call.arguments, **call.kwargs}
        del settings["kwargs"]
        settings["learning_rate"] = settings.pop("lr")
        return getattr(_successors, name)(**settings)

    facade = subclass(original, _KeepsItsSlots, __new__=create)
    return facade


Optimizer = _originals.Optimizer
SGD = _in_either_mode("SGD")
RMSprop = _in_either_mode("RMSprop")
Adagrad = _in_either_mode("Adagrad", initial_accumulator_value=0.0)
Adadelta = _in_either_mode("Adadelta")
Adam = _in_either_mode("Adam")
Adamax = _in_either_mode("Adamax")
Nadam = _in_either_mode("Nadam")
_BY_NAME = {
    each.__name__.lower(): each for each in (SGD, RMSprop, Adagrad, Adadelta, Adam, Adamax, Nadam)
}


@amends("|".join(f"{module}:TFOptimizer.get_updates" for module in _ORIGINALS))
def _under_its_own_name(
    original: Function, self: object, *args: object, **kwargs: object
) -> list[Operation]:
    """A `tf.train` optimizer's variables had names such as "training/TFOptimizer/beta1_power"."""
    with tf.name_scope("TFOptimizer"):
        return original(self, *args, **kwargs)


@amends("optimizers:deserialize")
def _deserialize(
    original: Function, config: dict[str, Any], *args: object, **kwargs: object
) -> object:
    """An optimizer's name, or a saved config with `lr`, gave 1.13.1's class and defaults."""
    known = _BY_NAME.get(config["class_name"].lower())
    if known is None or "learning_rate" in config["config"]:
        return original(config, *args, **kwargs)
    config["class_name"] = config["class_name"].lower()  # As Keras does.
    return known(**config["config"])
