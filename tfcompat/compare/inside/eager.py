"""The steps of an eager program: an optimizer's update, and a value that the program looks at."""

from __future__ import annotations

from timeit import default_timer
from typing import Callable, Sequence

import six

from . import chance, places
from .hooks import Hooks
from .steps import as_array
from .types import Function, Message, Structure, Values

_SHUFFLE_AT = 8
_LOOKS = "numpy __float__ __int__ __bool__ __str__ __repr__ __format__".split()
_LOOKS += ["__nonzero__"] * six.PY2


class EagerStep:
    def __init__(self, tensors: Message, variables: Sequence[Structure], seconds: float) -> None:
        self.place, self._seconds = places.current(), seconds
        self._tensors, self._variables = tensors, variables

    def describe(self) -> Message:
        return {"kind": "update" if self._variables else "value", "place": self.place}

    def execute(self) -> Message:
        values: Values = {name: as_array(each.numpy()) for name, each in self._tensors.items()}
        return {"values": values, "seconds": self._seconds}

    def variable(self, index: int) -> Structure:
        found = self._variables[index : index + 1]
        return as_array(found[0].numpy()) if found else None

    def assign(self, index: int, value: Structure) -> str:
        self._variables[index].assign(value)
        return str(self._variables[index].name)


def install(hooks: Hooks, tf: Structure, handle: Callable[[Structure], object]) -> None:
    class State:
        last, is_busy, watches_keras = default_timer(), False, False
        latest: Structure = None

    def step(tensors: Message, variables: Sequence[Structure] = ()) -> None:
        if places.is_main() and not State.is_busy:
            State.is_busy = True
            handle(EagerStep(tensors, variables, default_timer() - State.last))
            State.last, State.is_busy = default_timer(), False

    def looking(look: Function, tensor: Structure, *args: object, **kwargs: object) -> object:
        # One conversion may look twice on one side, through a repair.
        is_new = tensor is not State.latest and tensor.dtype.name not in ("resource", "variant")
        if is_new and not State.is_busy and places.is_main() and chance.is_for_the_program():
            State.latest = tensor
            step({"the value": tensor})
        return look(tensor, *args, **kwargs)

    for name in _LOOKS:
        hooks.around(hooks.find("eager_tensor"), name)(looking)

    @hooks.around(tf.train.Optimizer, "apply_gradients")
    def applying(
        apply: Function, self: object, grads_and_vars: Structure, *args: object, **kwargs: object
    ) -> object:
        if not tf.executing_eagerly():
            return apply(self, grads_and_vars, *args, **kwargs)
        pairs = list(grads_and_vars)
        result = apply(self, pairs, *args, **kwargs)
        used = [(tf.convert_to_tensor(each), v) for each, v in pairs if each is not None]
        step({f"gradient {at}": each for at, (each, _) in enumerate(used)}, [v for _, v in used])
        return result

    def fitting(fit: Function, model: Structure, *args: object, **kwargs: object) -> object:
        # 1.13.1 runs such a step as a graph function, where neither its draws nor its update show.
        is_ours = tf.executing_eagerly() and chance.is_for_the_program()
        if is_ours and _draws(model):
            chance.seen.add("eager Keras with draws")
        if is_ours and fit.__name__ == "fit" and len(args) <= _SHUFFLE_AT:
            kwargs["shuffle"] = False  # Each release makes another order of the same draws.
        result = fit(model, *args, **kwargs)
        if is_ours:
            step({f"the model's weight {at}": each for at, each in enumerate(model.weights)})
        return result

    @hooks.around(tf, "enable_eager_execution")
    def enabling(enable: Function, *args: object, **kwargs: object) -> None:
        enable(*args, **kwargs)
        if not State.watches_keras:
            State.watches_keras = True
            for name in "fit", "fit_generator", "train_on_batch":
                hooks.around(tf.keras.Model, name)(fitting)


def _draws(layer: Structure) -> bool:
    rates = (getattr(layer, name, 0) for name in ("rate", "stddev", "dropout", "recurrent_dropout"))
    has_a_rate = any(isinstance(each, float) and each > 0 for each in rates)
    return has_a_rate or any(map(_draws, getattr(layer, "layers", ())))
