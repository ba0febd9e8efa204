"""The graph of a model function: its inputs, outputs, variables, updates and losses."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.backend import members, nest, tf
from tfcompat.bridges.building import Results, private_graph, refuse_placeholders
from tfcompat.bridges.defun_gradients import naming_defun_gradients
from tfcompat.bridges.seeds import Seeds
from tfcompat.core.patching import Function
from tfcompat.inputs.graph_walk import ancestors, holds_state
from tfcompat.types import Layer, Operation, Tensor, TypeSpec, Variable

_ROLE = "model_fn"
_KEYS = tf.GraphKeys
_TABLE = "HashTableV2"


class ModelGraph:
    def __init__(self, model_fn: Function, signature: Sequence[TypeSpec]) -> None:
        made: list[Variable] = []

        def create(create_plainly: Function, **options: object) -> Variable:
            made.append(create_plainly(**{**options, "use_resource": True}))
            return made[-1]

        # Only version 2 control flow still has gradients once it is inside a function.
        with private_graph(v2_control_flow=True) as graph, tf.variable_creator_scope(create):
            self.graph, graph.layers_with_weights = graph, {}
            arguments = nest.map_structure(_placeholder, signature, expand_composites=True)
            self.inputs = nest.flatten(arguments, expand_composites=True)
            self.seeds = Seeds(graph)
            with naming_defun_gradients(graph), self.seeds.noting():
                self.results = Results(model_fn(*arguments), _ROLE)
            listed = [*made, *tf.global_variables(), *tf.local_variables()]
            self.variables = {each.op.name: each for each in listed}
            self.trainable = {each.op.name for each in tf.trainable_variables()}
            self._collect_updates_and_losses(list(graph.layers_with_weights.values()))
        needed = self.needed([*self.results.tensors, *self.updates, *self._losses])
        refuse_placeholders(needed, _ROLE)
        self.tables = [op for op in needed if op.type == _TABLE]
        self._refuse_other_state(needed)
        self.follows_the_global_seed = self.seeds.reach(needed)

    def needed(self, wanted: Sequence[Tensor | Operation]) -> list[Operation]:
        """The ops that compute `wanted` from the inputs."""
        inputs = {each.op for each in self.inputs}
        found = ancestors(getattr(each, "op", each) for each in wanted)
        return [op for op in found if op not in inputs]

    def _collect_updates_and_losses(self, layers: list[Layer]) -> None:
        updates = tf.get_collection(_KEYS.UPDATE_OPS)
        losses = tf.get_collection(_KEYS.REGULARIZATION_LOSSES)
        # A layer of Keras keeps its own, also those for the `Input` of a functional model.
        for own_updates, own_losses, loss_functions in map(members.updates_and_losses, layers):
            updates += filter(self._is_computable, own_updates)
            losses += filter(self._is_computable, own_losses)
            losses += [compute() for compute in loss_functions]
        # As in 1.13, an update that was made inside a loop or a branch cannot be run.
        self.updates = [tf.group(each) for each in nest.flatten(updates) if self._is_here(each)]
        self._losses = list(map(tf.convert_to_tensor, {id(each): each for each in losses}.values()))
        inputs = {each.op for each in self.inputs}
        self.weight_losses: list[Tensor] = []
        self.activity_losses: list[Tensor] = []
        for loss in self._losses:
            is_of_weights = inputs.isdisjoint(ancestors([loss.op]))
            (self.weight_losses if is_of_weights else self.activity_losses).append(loss)

    def _is_here(self, value: Any) -> bool:
        return getattr(value, "op", value).graph is self.graph

    def _is_computable(self, value: Tensor | Operation) -> bool:
        return self._is_here(value) and all(op.type != "Placeholder" for op in self.needed([value]))

    def _refuse_other_state(self, needed: list[Operation]) -> None:
        for op in needed:
            is_known = op.type == _TABLE or op.type == "VarHandleOp" and op.name in self.variables
            if holds_state(op) and not op.inputs and not is_known:
                raise ValueError(
                    f"{_ROLE} depends on the {op.type} {op.name!r}, and a module holds only "
                    "resource variables and constant tables. Pass its values as an argument, "
                    "from tfcompat.dataset if it is an input pipeline."
                )


def _placeholder(spec: TypeSpec) -> Tensor:
    return tf.placeholder(spec.dtype, spec.shape)
