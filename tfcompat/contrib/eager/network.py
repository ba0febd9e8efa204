"""`tfe.Network`: a layer made of layers, whose variables are named after the nesting."""

from __future__ import annotations

import collections
import itertools
import os
import weakref
from typing import Any, Callable, Container, NoReturn, Sequence

from tfcompat.backend import private, tf
from tfcompat.companions.keras import layers, source
from tfcompat.contrib.attributes import field
from tfcompat.core.patching import Function
from tfcompat.types import Graph, Layer, Scope, Session, Structure, Tensor, TensorLike, Variable

_snake_case = source("utils.generic_utils:to_snake_case")
# How many outermost networks of each name a graph has.
_counts: weakref.WeakKeyDictionary[Graph, collections.Counter[str]] = weakref.WeakKeyDictionary()


def _free_name(
    base: str, counts: collections.Counter[str], taken: Container[str], prefix: str = ""
) -> str:
    for number in itertools.count(counts[prefix + base]):
        name = f"{base}_{number}" if number else base
        if prefix + name not in taken:
            break
    counts[prefix + base] = number + 1
    return name


class _Family:
    """A network's bookkeeping, in an object of its own so that Keras does not track it."""

    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self.owned: dict[str, Layer] = {}
        self.counts: collections.Counter[str] = collections.Counter()
        self.outer_scope = tf.get_variable_scope()
        self.scopes_in_use = private.get_variable_scope_store().variable_scopes_count
        self.restorations: list[Any] = []
        self.steps: list[tuple[Function, bool]] = []


class _Saved:
    """An initial value from a checkpoint, and when its restoration was asked for."""

    def __init__(self, order: int, value: object) -> None:
        self.order, self._value = order, value

    def __call__(self) -> object:
        return self._value


_order = itertools.count()


def _owner(layer: Layer) -> Any:
    return vars(layer).get("_first_parent", lambda: None)()


class Network(layers.Layer):
    """Subclasses pass each of their layers through `track_layer`, and define `call`."""

    def __init__(self, name: str | None = None) -> None:
        if name is not None and (not isinstance(name, str) or "/" in name):
            raise ValueError(f"A network's name must be a string with no slash, not {name!r}")
        self.__dict__["_family"] = _Family()
        super().__init__(name=name)

    def _init_set_name(self, name: str | None, *args: object, **kwargs: object) -> None:
        # A default name depends on the parent, which is not known yet.
        self._name = self._base_name = name

    @property
    def name(self) -> str:
        if self._name is None:
            raise ValueError("A network gets its name when it is first called or tracked.")
        return str(self._name)

    def track_layer(self, layer: Any) -> Layer:
        """Make `layer` a part of this network, and return it."""
        if "_family" not in vars(self):
            raise RuntimeError("Call Network.__init__ before track_layer.")
        if not isinstance(layer, layers.Layer):
            raise TypeError(f"A network tracks tf.layers.Layer objects, not {type(layer)}.")
        family = self._family
        if not layer.built and _owner(layer) is None and layer._scope is None:
            if layer._name is None or layer._name != layer._base_name:
                base = _snake_case(type(layer).__name__)
                layer._name = _free_name(base, family.counts, family.owned)
            if family.owned.setdefault(layer.name, layer) is not layer:
                raise ValueError(f"The network already has a layer named {layer.name!r}.")
            vars(layer)["_first_parent"] = weakref.ref(self)
            if self._scope is not None:
                self._give_scope(layer)
        if not any(each is layer for each in family.layers):
            family.layers.append(layer)
        return layer

    def _set_scope(self, scope: Scope | None = None) -> None:
        if self._scope is not None:
            return
        if scope is not None:
            raise ValueError("A network chooses its own variable scope.")
        family, parent = self._family, _owner(self)
        if parent is not None:
            parent._set_scope()
            return
        prefix = family.outer_scope.name and f"{family.outer_scope.name}/"
        if self._name is None:
            counts = _counts.setdefault(tf.get_default_graph(), collections.Counter())
            base = _snake_case(type(self).__name__)
            self._name = _free_name(base, counts, family.scopes_in_use, prefix)
        full_name = prefix + self.name
        # Once the outer scope has been left, TensorFlow would hand out its inner names again.
        was_used = prefix and full_name in family.scopes_in_use
        if was_used or self._open_scope(family.outer_scope, self) != full_name:
            raise ValueError(f"A network or variable scope named {self.name!r} already exists.")
        self._name = full_name
        self._give_scopes()

    @staticmethod
    def _open_scope(outer: tf.VariableScope, layer: Layer) -> str:
        with tf.variable_scope(outer, auxiliary_name_scope=False):
            with tf.variable_scope(None, layer.name, use_resource=True) as scope:
                layer._scope = scope
        return scope.name

    def _give_scopes(self) -> None:
        for layer in self._family.owned.values():
            self._give_scope(layer)

    def _give_scope(self, layer: Layer) -> None:
        if layer._scope is None:
            self._open_scope(self._scope, layer)
            if isinstance(layer, Network):
                layer._give_scopes()

    def _name_parts(self) -> None:
        self._set_scope()
        for layer in self._family.layers:
            # A shared layer is named after the network that tracked it first.
            if layer._scope is None and _owner(layer) is not None:
                _owner(layer)._set_scope()
            elif layer._scope is None and not isinstance(layer, Network):
                if "_first_parent" in vars(layer):
                    raise ValueError(f"The owner of {layer.name!r} was garbage collected unbuilt.")

    def __call__(self, inputs: Structure, *args: object, **kwargs: object) -> Structure:
        self._set_scope(kwargs.get("scope"))
        self._name_parts()
        with tf.variable_creator_scope(self._restoring):
            return super().__call__(inputs, *args, **kwargs)

    def _restoring(self, create: Callable[..., Variable], **options: Any) -> Variable:
        # A network inside this one may have given a value already. The later restoration wins.
        given = options.get("initial_value")
        for order, reader, saved_name, session in reversed(self._family.restorations):
            name = saved_name(options.get("name") or "")
            if reader.has_tensor(name) and not (isinstance(given, _Saved) and given.order > order):
                saved = _Saved(order, reader.get_tensor(name))
                variable = create(**{**options, "initial_value": saved})
                if session is not None:
                    session.run(variable.initializer)
                return variable
        return create(**options)

    def get_layer(self, name: str | None = None, index: int | None = None) -> Layer:
        """The tracked layer of this name, or at this position."""
        if (name is None) == (index is None):
            raise ValueError("Give exactly one of `name` and `index`.")
        for at, layer in enumerate(self.layers):
            if layer.name == name or index in (at, at - len(self.layers)):
                return layer
        raise ValueError(f"The network has no layer {index if name is None else name}.")

    def _gathered(self, kind: str) -> list[Any]:
        return [each for layer in self._family.layers for each in getattr(layer, kind)]

    layers = field("family.layers")
    weights = property(lambda self: self._gathered("weights"))
    trainable_weights = property(lambda self: self._gathered("trainable_weights"))
    non_trainable_weights = property(lambda self: self._gathered("non_trainable_weights"))
    losses = property(lambda self: self._gathered("losses"))

    def _gather_saveables_for_checkpoint(self) -> NoReturn:
        # A `Checkpoint` would silently leave out the layers that are not also attributes.
        raise NotImplementedError("Save a network with save_network_checkpoint or a Saver.")

    def add_variable(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuntimeError("A network has only the variables of its layers.")


class Sequential(Network):
    """Applies layers and functions one after another."""

    def __init__(
        self, layers_funcs: Sequence[Layer | Function] | None = None, name: str | None = None
    ) -> None:
        super().__init__(name)
        for each in layers_funcs or ():
            self.add(each)

    def add(self, layer_func: Layer | Function) -> None:
        if not callable(layer_func):
            raise TypeError(f"A step must be a layer or a function, not {type(layer_func)}.")
        is_layer = isinstance(layer_func, layers.Layer)
        parameters = private.fn_args(self.track_layer(layer_func).call if is_layer else layer_func)
        self._family.steps.append((layer_func, "training" in parameters))

    def call(self, inputs: Structure, training: bool | Tensor | None = None) -> Structure:
        for step, takes_training in self._family.steps:
            is_told = takes_training and training is not None
            inputs = step(inputs, training=training) if is_told else step(inputs)
        return inputs


def _checkpoint_of(
    network: Network, path: str, map_func: Callable[[str], str] | None
) -> tuple[str, Callable[[str], str], dict[str, Variable]]:
    """The checkpoint's prefix, the function that names a variable there, and the variables."""
    network._name_parts()
    if os.path.isdir(path):
        path = os.path.join(path, network.name.replace("/", "_"))
    prefix = f"{network.scope_name}/"
    saved_name = map_func or (lambda name: name[len(prefix) :] if name.startswith(prefix) else name)
    variables: dict[str, Variable] = {}
    for variable in network.variables:
        name = saved_name(variable.name.rpartition(":")[0])
        if variables.setdefault(name, variable) is not variable:
            raise ValueError(f"Two variables would be saved as {name!r}. Pass another map_func.")
    return path, saved_name, variables


def _session() -> Session | None:
    return None if tf.executing_eagerly() else tf.get_default_session()


def save_network_checkpoint(
    network: Network,
    save_path: str,
    global_step: TensorLike | None = None,
    map_func: Callable[[str], str] | None = None,
) -> str:
    """Save the network's variables, by default under names relative to the network."""
    if not network.built:
        raise ValueError("The network has no variables until it is first called.")
    path, _, variables = _checkpoint_of(network, save_path, map_func)
    step = tf.train.get_global_step() if global_step is None else global_step
    return tf.train.Saver(variables).save(_session(), path, step, write_meta_graph=False)


def restore_network_checkpoint(
    network: Network, save_path: str, map_func: Callable[[str], str] | None = None
) -> None:
    """Restore the variables that the network has, and the others as it makes them."""
    path, saved_name, variables = _checkpoint_of(network, save_path, map_func)
    if variables:
        tf.train.Saver(variables).restore(_session(), path)
    reader = tf.train.load_checkpoint(path)
    network._family.restorations.append((next(_order), reader, saved_name, _session()))
