"""What a model holds: its layers and their connections, losses, updates and metrics."""

from __future__ import annotations

from typing import Any, Iterator, Sequence

from tfcompat.backend import nest, tf
from tfcompat.companions.keras.amendments import add, amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.core.patching import Function
from tfcompat.types import Operation, Tensor

_unique_name = source("backend:unique_object_name")
_reachable_from = source("utils.tf_utils:get_reachable_from_inputs")


def _of_own_calls(
    model: keras.Model, items: list[Tensor | Operation], mark: str
) -> list[Tensor | Operation]:
    """A layer that is shared also has the losses and updates of its calls in other models."""
    inputs = [each for node in model._inbound_nodes for each in nest.flatten(node.input_tensors)]
    if not items or not (inputs or model._is_graph_network):
        return items
    reachable = _reachable_from([*inputs, *(model.inputs or [])], items)
    own = set(map(id, model._losses))
    return [x for x in items if getattr(x, mark, True) or x in reachable or id(x) in own]


@amends("engine.training_v1:Model.losses")
def _own_losses(original: Function, self: keras.Model) -> list[tf.Tensor]:
    """`Model.losses` left out those that a shared layer has from its calls in other models."""
    return _of_own_calls(self, original(self), "_unconditional_loss")


def is_frozen(layer: keras.layers.Layer) -> bool:
    return not layer.trainable and not layer.stateful


def inner_layers_that_update(layer: keras.layers.Layer) -> list[keras.layers.Layer]:
    """A frozen layer holds back its inner layers' updates. A model inside another does not."""
    inner = layer._flatten_layers(include_self=False, recursive=False)
    return [each for each in inner if isinstance(each, keras.Model) or not is_frozen(each)]


def _gather_updates(layer: keras.layers.Layer) -> Iterator[tf.Operation]:
    yield from layer._updates
    for inner in inner_layers_that_update(layer):
        yield from _gather_updates(inner)


@amends("engine.base_layer_v1:Layer.updates")
def _own_updates(original: Function, self: keras.layers.Layer) -> list[tf.Operation]:
    """`updates` left out those of frozen layers, and of a shared layer's calls in other models."""
    updates = [] if is_frozen(self) else list(dict.fromkeys(_gather_updates(self)))
    is_model = isinstance(self, keras.Model)
    return _of_own_calls(self, updates, "_unconditional_update") if is_model else updates


@amends("engine.sequential:Sequential._is_layer_name_unique")
def _check_names_when_connected(
    original: Function, self: keras.Model, layer: keras.layers.Layer
) -> bool:
    """`Sequential.add` did not check for a repeated layer name until the model was connected."""
    return True


@amends("utils.tf_utils:assert_no_legacy_layers")
def _take_layers_of_either_kind(original: Function, layers: Sequence[keras.layers.Layer]) -> None:
    """A Keras model could hold layers from `tf.layers`, which it now refuses."""


@amends("engine.base_layer_v1:Layer.add_metric")
def _take_a_metrics_result(
    original: Function,
    self: keras.layers.Layer,
    value: Tensor,
    aggregation: str | None = None,
    name: str | None = None,
) -> None:
    """`add_metric` took the result of a metric object, and a value without a name."""
    if not hasattr(value, "_metric_obj"):
        original(self, value, aggregation, name or _unique_name("mean", zero_based=True))
    else:
        self._symbolic_add_metric(value, None, value._metric_obj.name)


@amends("engine.functional:Functional._graph_network_add_loss")
def _keep_the_loss_itself(original: Function, self: keras.Model, loss: tf.Tensor) -> None:
    """`add_loss` now makes layers of a loss's ops, and drops one that depends only on weights."""
    if tf.executing_eagerly_outside_functions():
        original(self, loss)
    else:
        self._losses.append(loss)


@amends("engine.functional:Functional._graph_network_add_metric")
def _keep_the_metric_itself(
    original: Function, self: keras.Model, *value_and_settings: object
) -> None:
    """`add_metric` kept the tensor itself, and now adds layers to the model for its ops."""
    if tf.executing_eagerly_outside_functions():
        original(self, *value_and_settings)
    else:
        self._symbolic_add_metric(*value_and_settings)


@amends("engine.training:Model.__copy__")
def _share_the_weights(original: Function, self: keras.Model) -> keras.Model:
    """`copy.copy` of a model shared its weights, and now saves and reloads it."""
    shallow: keras.Model = object.__new__(type(self))
    vars(shallow).update(vars(self))
    return shallow


@amends("engine.training:Model.__deepcopy__")
def _copy_a_subclass_by_its_attributes(
    original: Function, self: keras.Model, memo: dict[int, object]
) -> keras.Model:
    """`copy.deepcopy` now saves and reloads a built model, for which a subclass needs a config."""
    if self._is_graph_network or not self.built:
        return original(self, memo)
    vars(self)["built"] = False
    try:
        copied = original(self, memo)
    finally:
        vars(self)["built"] = True
    copied.built = True
    return copied


@amends("engine.node:Node.inbound_layers")
def _always_a_list(original: Function, self: Any) -> list[keras.layers.Layer]:
    """`Node.inbound_layers` was always a list, and is now a bare layer if there is only one."""
    return nest.flatten(original(self))


def _origins(field: str) -> property:
    return property(
        lambda node: [getattr(each._keras_history, field) for each in node.keras_inputs]
    )


add(
    "engine.node:Node", node_indices=_origins("node_index"), tensor_indices=_origins("tensor_index")
)
