"""Which value of `training` a layer's `call` gets.

In 1.13.1 it got what its caller passed, or else its own default, and a layer that got None asked
for the learning phase. Keras now passes the value of any outer layer, or the phase, on its own.
"""

from __future__ import annotations

import contextlib
import threading
from typing import Any, Iterator, Sequence

from tfcompat.backend import parameter_names, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import source
from tfcompat.core.patching import Function
from tfcompat.types import Layer, Model, Structure, TensorLike

_phase_scope = source("backend:deprecated_internal_learning_phase_scope")
_UNSET = object()


class _State(threading.local):
    # The model that Keras is about to call for its own training, testing or prediction step.
    stepping: object = None
    # What the innermost running network of `Input`s and layers was given.
    training: object = _UNSET


_state = _State()


@contextlib.contextmanager
def _holding(name: str, value: object) -> Iterator[None]:
    before = getattr(_state, name)
    setattr(_state, name, value)
    try:
        yield
    finally:
        setattr(_state, name, before)


@amends("backend:global_learning_phase_is_set")
def _leave_the_phase_to_the_layer(original: Function) -> bool:
    """Keras now passes the learning phase as `training`, where a layer got its own default."""
    return False


@amends("engine.base_layer_utils:CallContext.training")
def _inherit_nothing(original: Function, self: object) -> None:
    """A layer did not inherit `training` from the layer that called it."""
    return None


@amends("engine.base_layer_utils:CallContext.get_call_context_arg")
def _inherit_all_but_training(
    original: Function, self: object, *args: object, **kwargs: object
) -> object:
    """Keras now hands `training` from an outer layer to an inner one, among other arguments."""
    return None if args[:1] == ("training",) else original(self, *args, **kwargs)


@amends(
    "engine.base_layer:Layer._get_propagated_call_context_arguments"
    "|engine.base_layer:Layer._set_training_mode"
)
def _keep_a_given_none(
    original: Function, self: Layer, args: Sequence[object], kwargs: dict[str, Any], *rest: object
) -> tuple[Sequence[object], dict[str, object], object]:
    """A layer got the `training` that its caller passed, and Keras now replaces a None."""
    given = dict(kwargs)
    _, kwargs, passed_on = original(self, args, kwargs, *rest)
    if "training" not in given and kwargs.get("training", _UNSET) is None:
        del kwargs["training"]  # `call(self, *args, **kwargs)` may hand it to one that has none.
    return args, {name: given.get(name, value) for name, value in kwargs.items()}, passed_on


@amends("engine.functional:Functional._run_internal_graph")
def _note_training(
    original: Function,
    self: Model,
    inputs: Structure,
    training: TensorLike = None,
    mask: Structure = None,
) -> Structure:
    """A functional model passed the `training` that it was given on to its layers."""
    # A step in 1.13.1 ran the layers' first calls, in which they had their defaults.
    is_step = _state.stepping is self
    with _holding("training", _UNSET if is_step else training), _holding("stepping", None):
        return original(self, inputs, training, mask)


@amends("engine.node:Node.map_arguments")
def _pass_training_on(
    original: Function, self: Any, tensors: Structure
) -> tuple[Sequence[object], dict[str, object]]:
    """A functional model passed `training` to each layer whose `call` names it."""
    args, kwargs = original(self, tensors)
    is_open = _state.training is not _UNSET and "training" not in kwargs
    if is_open and "training" in parameter_names(self.layer.call)[len(args) + 1 :]:
        kwargs = {**kwargs, "training": _state.training}
    return args, kwargs


@amends("engine.training:Model.__call__")
def _step_by_the_phase(
    original: Function, self: Model, *args: object, **kwargs: object
) -> Structure:
    """In `fit`, `evaluate` and `predict`, a model got no `training`, but the learning phase."""
    if _state.stepping is self and "training" in kwargs:
        kwargs["training"] = None
    return original(self, *args, **kwargs)


@amends("engine.training_v1:Model._set_inputs")
def _build_steps_by_the_phase(
    original: Function,
    self: Model,
    inputs: Structure,
    outputs: Structure = None,
    training: TensorLike = None,
) -> None:
    """A model that was built on its first data got the learning phase, not `training`."""
    with _holding("stepping", self if training is None else None):
        original(self, inputs, outputs, training)


def _in_phase(phase: int) -> Function:
    def step(original: Function, self: Model, data: Structure) -> Structure:
        """Each step of `fit`, `evaluate` and `predict` set the learning phase."""
        with _phase_scope(phase), _holding("stepping", None if tf.executing_eagerly() else self):
            return original(self, data)

    return step


amends("engine.training:Model.train_step")(_in_phase(1))
amends("engine.training:Model.test_step", "engine.training:Model.predict_step")(_in_phase(0))
