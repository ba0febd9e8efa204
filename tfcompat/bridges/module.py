"""`tfcompat.module`: a model function as a `tf.Module`."""

from __future__ import annotations

import functools
import inspect
import itertools
import os
from typing import Any, Mapping, NamedTuple, Sequence

from tfcompat.backend import nest, root, tf
from tfcompat.bridges import keras_tracking, model_state
from tfcompat.bridges.building import NOT_EAGER, require_function
from tfcompat.bridges.model_graph import ModelGraph
from tfcompat.bridges.replaying import Replay
from tfcompat.bridges.seeds import Reseeding
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor, TypeSpec, Variable

_FLAGS = ("training", "is_training")
_LEARNING_PHASE = "keras_learning_phase"


def module(
    model_fn: Function, input_signature: TypeSpec, checkpoint: str | os.PathLike[str] | None
) -> LegacyModule:
    require_function(model_fn, "model_fn")
    if not tf.executing_eagerly():
        raise RuntimeError(f"tfcompat.module {NOT_EAGER}")
    specs = input_signature if type(input_signature) in (list, tuple) else [input_signature]
    for each in nest.flatten(specs):
        if not isinstance(each, root.TypeSpec):
            raise TypeError(f"input_signature must hold tf.TensorSpec objects, not {each!r}.")
    prefix = None if checkpoint is None else model_state.checkpoint_prefix(checkpoint)
    keras_tracking.let_layers_track(LegacyModule)
    return LegacyModule(_Calls(model_fn, list(specs), prefix))


def _function(body: Function, specs: Sequence[TypeSpec] | None = None) -> Any:
    return root.function(body, input_signature=specs, autograph=False)


class _Way(NamedTuple):
    graph: ModelGraph
    training: bool
    updates: bool


class _Calls:
    """The functions for each value of `training`. A module does not look inside a plain object."""

    def __init__(self, model_fn: Function, specs: list[TypeSpec], prefix: str | None) -> None:
        self.specs = specs
        parameters = inspect.signature(model_fn).parameters
        self.input_names = list(parameters)[: len(specs)]
        flag = next((each for each in list(parameters)[len(specs) :] if each in _FLAGS), None)
        if flag is None:
            graphs = dict.fromkeys([True, False], ModelGraph(model_fn, specs))
        else:
            graphs = {
                value: ModelGraph(functools.partial(model_fn, **{flag: value}), specs)
                for value in (True, False)
            }
        self.variables: dict[str, Variable] = {}
        tables = {}
        for graph in dict.fromkeys(graphs.values()):
            model_state.add_state(self.variables, graph, prefix)
            tables[graph] = model_state.tables_of(graph, prefix)
        self.tables = [table for each in tables.values() for table in each.values()]
        self._state = {graph: {**self.variables, **each} for graph, each in tables.items()}
        self._ways: dict[bool | None, _Way] = {
            value: _Way(graph, value, value) for value, graph in graphs.items()
        }
        # Unless it is told otherwise, a module does what its function does.
        if flag is None:
            self._ways[None] = _Way(graphs[True], training=False, updates=True)
        else:
            self._ways[None] = self._ways[parameters[flag].default is True]
        functions = {way: self._forward(way) for way in self._ways.values()}
        self._functions = {value: functions[way] for value, way in self._ways.items()}
        self._copies = itertools.count(1)
        graph = graphs[True]
        self.weight_losses = _function(lambda: self._replay(graph, {}).run(graph.weight_losses), [])
        self.weight_loss_count = len(graph.weight_losses)
        self.activity_losses: list[Tensor] = []

    def _replay(self, graph: ModelGraph, given: Mapping[str, Tensor], copy: int = 0) -> Replay:
        state = {f"{name}:0": each for name, each in self._state[graph].items()}
        return Replay(
            graph.graph, {**state, **given}, Reseeding(graph.seeds, copy) if copy else None
        )

    def _forward(self, way: _Way, copy: int = 0) -> Any:
        graph, training, updates = way

        def forward(*inputs: Structure) -> Structure:
            parts = nest.flatten(inputs, expand_composites=True)
            given = {each.name: part for each, part in zip(graph.inputs, parts)}
            for op in graph.graph.get_operations() if training else ():
                if op.name.rpartition("/")[2] == _LEARNING_PHASE:
                    given[op.outputs[0].name] = tf.constant(True)
            outputs = graph.results.tensors
            wanted = [*outputs, *graph.activity_losses]
            found = self._replay(graph, given, copy).run(wanted, graph.updates if updates else ())
            return graph.results.packed(found), found[len(outputs) :]

        return _function(forward, self.specs)

    def __call__(
        self, inputs: Sequence[Structure], training: object
    ) -> tuple[Structure, list[Tensor]]:
        """The outputs, and the losses that depend on the inputs."""
        value = None if training is None else bool(training)
        function, way = self._functions[value], self._ways[value]
        if way.graph.follows_the_global_seed and not tf.executing_eagerly():
            function = self._forward(way, next(self._copies))
        return function(*inputs)

    def exported(self) -> Function:
        call = _function(lambda *inputs, training=None: self(inputs, training)[0])
        for training in self._functions:
            call.get_concrete_function(*self.specs, training=training)
        return call

    def serving(self) -> Function | None:
        """A signature takes dense tensors, and gives a flat dict of them. Else None."""
        outputs = self._functions[False].get_concrete_function().structured_outputs[0]
        if not all(isinstance(each, tf.Tensor) for each in nest.flatten(outputs)):
            return None
        if not all(isinstance(each, root.TensorSpec) for each in nest.flatten(self.specs)):
            return None
        named = [
            nest.map_structure_with_tuple_paths(functools.partial(_named, name), spec)
            for name, spec in zip([*self.input_names, *["input"] * len(self.specs)], self.specs)
        ]

        def serve(*inputs: Structure) -> Structure:
            results = self(inputs, False)[0]
            if isinstance(results, dict):
                return dict(nest.flatten_with_joined_string_paths(results))
            return nest.flatten(results)

        return _function(serve, named)


def _named(argument: str, path: Sequence[object], spec: TypeSpec) -> TypeSpec:
    name = spec.name or "_".join(map(str, [argument, *path]))
    return root.TensorSpec(spec.shape, spec.dtype, name)


class LegacyModule(root.Module):
    """Call it as the model function, with `training=` to choose between its two behaviours."""

    def __init__(self, calls: _Calls) -> None:
        super().__init__()
        self._calls = calls
        self._weights, self._tables = list(calls.variables.values()), calls.tables

    def __call__(self, *inputs: Structure, **named: object) -> Structure:
        calls = self._calls
        given = list(inputs)
        given += [named.pop(name) for name in calls.input_names[len(inputs) :] if name in named]
        given += [named.pop(flag) for flag in _FLAGS if flag in named]
        count = len(calls.specs)
        if named or len(given) not in (count, count + 1):
            raise TypeError(
                f"The module takes the {count} inputs of its signature and `training`, "
                f"and was given {len(given)} and the keywords {list(named)}."
            )
        training = given[count] if len(given) > count else None
        outputs, calls.activity_losses = calls(given[:count], training)
        return outputs

    @property
    def losses(self) -> list[Tensor]:
        """The regularisation losses: of the weights as they are, then of the last call."""
        return [*self._calls.weight_losses(), *self._calls.activity_losses]

    @property
    def regularization_losses(self) -> list[Function]:
        """Functions whose sum is the loss of the weights, as a reusable SavedModel has them."""
        total = _function(lambda: tf.add_n(list(map(_as_float, self._calls.weight_losses()))), [])
        return [total] if self._calls.weight_loss_count else []

    def _trackable_children(
        self, save_type: str = "checkpoint", **options: object
    ) -> dict[str, object]:
        children = super()._trackable_children(save_type, **options)
        return {**children, **self._exports()} if save_type == "savedmodel" else children

    def _list_functions_for_serialization(self, cache: object) -> dict[str, object]:
        """What TensorFlow asked for before it had `_trackable_children`."""
        return {name: each for name, each in self._exports().items() if callable(each)}

    def _exports(self) -> dict[str, Any]:
        serving = self._calls.serving()
        return {
            "__call__": self._calls.exported(),
            "variables": list(self.variables),
            "trainable_variables": list(self.trainable_variables),
            "regularization_losses": self.regularization_losses,
            **({} if serving is None else {"_default_save_signature": serving}),
        }


def _as_float(loss: Tensor) -> Tensor:
    return tf.cast(tf.reduce_sum(loss), tf.float32)
