"""The names that layers give to their variables, and the members that layers have lost."""

from __future__ import annotations

import contextlib
import re
from typing import Iterable, Iterator, Mapping, Sequence

from tfcompat.backend import context, tf
from tfcompat.companions.keras.amendments import LOST, add, amends, renamed
from tfcompat.companions.keras.home import keras, rnn_cell, sources
from tfcompat.core.patching import Function
from tfcompat.types import Array, Shape, Structure, Variable

_BASES = ("engine.base_layer:Layer", "engine.base_layer_v1:Layer")
_WORD_STARTS = re.compile(r"(?<=.)(?=[A-Z][a-z0-9])|(?<=[a-z])(?=[A-Z])")


@amends("utils.generic_utils:to_snake_case")
def _split_words_before_digits(original: Function, name: str) -> str:
    """In a layer's default name, a capital before a digit began a word: `conv_lst_m2d`."""
    words = _WORD_STARTS.sub("_", name).lower()
    return f"private{words}" if words.startswith("_") else words


@contextlib.contextmanager
def without_own_scopes(layers: Iterable[keras.layers.Layer]) -> Iterator[None]:
    """Keras opens a scope of each layer's name. One that ends in a slash re-enters a scope."""
    if tf.executing_eagerly():
        here = context.context().scope_name
    else:
        here = f"{tf.get_default_graph().get_name_scope()}/".lstrip("/")
    names = [(layer, layer._name) for layer in layers if hasattr(layer, "_name")]
    try:
        for layer, _ in names:
            vars(layer)["_name"] = here
        yield
    finally:
        for layer, name in names:
            vars(layer)["_name"] = name


@amends("engine.base_layer_utils:is_subclassed")
def _leave_call_unconverted(original: Function, layer: keras.layers.Layer) -> bool:
    """In a graph, a custom layer's `call` did not go through AutoGraph.

    Keras asks this function before it converts one.
    """
    return bool(tf.executing_eagerly_outside_functions() and original(layer))


@amends(*(f"{base}.add_update" for base in _BASES))
def _accept_inputs(
    original: Function, self: keras.layers.Layer, updates: Structure, inputs: Structure = None
) -> None:
    """`add_update` took the `inputs` that an update depends on."""
    known = len(self._updates)
    original(self, updates)
    for update in self._updates[known:] if inputs is not None else ():
        if not callable(update):
            update._unconditional_update = False


@amends(*(f"{base}.add_weight" for base in _BASES))
def _report_to_a_module(
    original: Function, self: keras.layers.Layer, *args: object, **kwargs: object
) -> Variable:
    """`tfcompat.module` must learn of each layer, as no collection has its updates and losses."""
    graph = tf.get_default_graph()
    while hasattr(graph, "outer_graph"):
        graph = graph.outer_graph
    getattr(graph, "layers_with_weights", {})[id(self)] = self
    return original(self, *args, **kwargs)


@amends(*(f"{base}.add_weight" for base in _BASES))
def _hide_frozen_weights(
    original: Function, self: keras.layers.Layer, *args: object, **kwargs: object
) -> Variable:
    """The weights of a layer that was built frozen were not among the trainable variables.

    So an optimizer of `tf.train` did not train them.
    """
    weight = original(self, *args, **kwargs)
    if not self.trainable and "getter" not in kwargs:
        with tf.init_scope():
            found = tf.get_collection_ref(tf.GraphKeys.TRAINABLE_VARIABLES)
        if found and found[-1] is weight:
            found.pop()
    return weight


@amends("engine.base_layer:Layer._set_connectivity_metadata")
def _list_the_outputs(
    original: Function,
    self: keras.layers.Layer,
    args: Sequence[object],
    kwargs: Mapping[str, object],
    outputs: Structure,
) -> Structure:
    """Called on an `Input`, a layer that returned a tuple gave its caller a list."""
    return original(self, args, kwargs, list(outputs) if type(outputs) is tuple else outputs)


@amends("engine.base_layer:Layer._keras_tensor_symbolic_call")
def _run_eagerly_if_need_be(
    original: Function, self: keras.layers.Layer, *args: object, **kwargs: object
) -> Structure:
    """A layer that cannot take symbolic tensors needed only a `compute_output_shape`, and now also
    needs `dynamic=True`.
    """
    try:
        return original(self, *args, **kwargs)
    except Exception:
        is_custom = not type(self).compute_output_shape.__module__.startswith(sources.__name__)
        has_shape = is_custom or getattr(self, "_output_shape", None) is not None
        if self.dynamic or not (self.built and has_shape):
            raise
    self._dynamic = True
    return original(self, *args, **kwargs)


@amends(*(f"{base}.trainable=" for base in _BASES))
def _leave_inner_layers_alone(original: Function, self: keras.layers.Layer, value: bool) -> None:
    """Setting a model's `trainable` now also overwrites that of each layer inside it."""
    if isinstance(self, keras.layers.Wrapper):
        original(self, value)
    else:
        self._trainable = value


@amends(*(f"{base}.get_config" for base in _BASES))
def _describe_any_layer(original: Function, self: keras.layers.Layer) -> dict[str, object]:
    """A custom layer without a `get_config` could be saved, though not rebuilt."""
    try:
        return original(self)
    except NotImplementedError:
        if isinstance(self, keras.Model):
            raise
    config = {"name": self.name, "trainable": self.trainable, "dtype": self.dtype}
    if hasattr(self, "_batch_input_shape"):
        config["batch_input_shape"] = self._batch_input_shape
    return config


@amends("layers:InputLayer.input_shape", "layers:InputLayer.output_shape")
def _give_the_shape_alone(original: Function, self: keras.layers.Layer) -> Shape:
    """An `InputLayer` gave its shape alone, and now gives a list of one shape."""
    shape = original(self)
    return shape[0] if isinstance(shape, list) and len(shape) == 1 else shape


@amends("engine.training:Model.weights")
def _trainable_weights_first(original: Function, self: keras.Model) -> list[Variable]:
    """`Model.weights` listed all the trainable weights first, and now goes layer by layer."""
    trainable = {id(weight) for weight in self.trainable_weights}
    return sorted(original(self), key=lambda weight: id(weight) not in trainable)


@amends("engine.training:Model._assert_weights_created")
def _have_no_weights_yet(original: Function, self: keras.Model) -> None:
    """A model that is not built gave an empty list of weights, not an error."""


def _weights_by_layer(model: keras.Model) -> list[Variable]:
    weights = [weight for owner in [*model.layers, model] for weight in owner.weights]
    return list({id(weight): weight for weight in weights}.values())


@amends("engine.training:Model.get_weights", "engine.training_v1:Model.get_weights")
def _get_weights_by_layer(original: Function, self: keras.Model) -> list[Array]:
    """`get_weights` went layer by layer, while `Model.weights` had the trainable ones first."""
    return keras.backend.batch_get_value(_weights_by_layer(self))


@amends("engine.training:Model.set_weights")
def _set_weights_by_layer(original: Function, self: keras.Model, weights: Sequence[Array]) -> None:
    """`set_weights` went layer by layer, while `Model.weights` had the trainable ones first."""
    variables = _weights_by_layer(self)
    if len(variables) == len(weights):
        values = dict(zip(map(id, variables), weights))
        weights = [values[id(variable)] for variable in self.weights]
    original(self, weights)


def _apply(
    self: keras.layers.Layer, inputs: Structure, *args: object, **kwargs: object
) -> Structure:
    return self(inputs, *args, **kwargs)


for _base in _BASES:
    add(_base, apply=_apply)
for _wrapper in (rnn_cell.DeviceWrapper, rnn_cell.DropoutWrapper, rnn_cell.ResidualWrapper):
    LOST.set(_wrapper, "_cell", renamed("cell"))
