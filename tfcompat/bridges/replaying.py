"""Copies a part of a model's graph into the function that is being traced."""

from __future__ import annotations

import copy
import functools
from typing import Mapping, Sequence

from tfcompat.backend import context, members, ops, private, tf
from tfcompat.bridges.seeds import Reseeding
from tfcompat.core.patching import Function
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.types import Graph, Message, Operation, Structure, Tensor, Variable

GRADIENT, _CUSTOM = "_gradient_op_type", "CustomGradient-"


def custom_gradient(gradient: Function) -> Message:
    """The value of the attribute that gives an op this `gradient`."""
    name = f"{_CUSTOM}{ops.uid()}"
    tf.RegisterGradient(name)(gradient)
    return tf.AttrValue(s=name.encode())


class Replay:
    """`given` has, by tensor name, a tensor, an eager variable or an eager table to use instead."""

    def __init__(
        self,
        source: Graph,
        given: Mapping[str, Tensor | Variable],
        reseeding: Reseeding | None = None,
    ) -> None:
        self._source, self._known, self._reseeding = source, dict(given), reseeding
        self._ops: dict[Operation, Operation] = {}
        members.copy_functions(source, tf.get_default_graph())
        eager = context.context()
        # Older releases look for a branch or a loop's body in the eager context alone.
        for function in members.functions_of(source):
            if hasattr(function, "add_to_graph") and not eager.has_function(function.name):
                eager.add_function_def(function.definition)

    def run(self, wanted: Sequence[Tensor], updates: Sequence[Operation] = ()) -> list[Tensor]:
        """The copies of `wanted`. The function runs `updates` too."""
        self._copy([*(each.op for each in wanted if each.name not in self._known), *updates])
        with tf.control_dependencies([self._ops[op] for op in updates]):
            return [tf.identity(self._tensor(each)) for each in wanted]

    def _copy(self, wanted: Sequence[Operation]) -> None:
        # A function runs ops on one variable in the order in which they were made.
        for op in sorted(ancestors(wanted, self._known), key=members.age_rank):
            is_given = op.outputs and op.outputs[0].name in self._known
            if not is_given and op not in self._ops:
                self._ops[op] = made = self._copy_one(op)
                for original, tensor in zip(op.outputs, made.outputs):
                    tensor.set_shape(original.shape)
                    private.copy_handle_data(original, tensor)
                    self._known[original.name] = tensor

    def _copy_one(self, op: Operation) -> Operation:
        graph, attributes = tf.get_default_graph(), dict(op.node_def.attr)
        attributes.pop("_class", None)  # It names an op of the other graph.
        if self._reseeding is not None:
            attributes = copy.deepcopy(attributes)
            self._reseeding.apply(attributes)
        if GRADIENT in attributes and attributes[GRADIENT].s.decode().startswith(_CUSTOM):
            gradient = functools.partial(self._gradient, ops.get_gradient_function(op))
            attributes[GRADIENT] = custom_gradient(gradient)
        earlier = [self._ops[each] for each in op.control_inputs if each in self._ops]
        inputs, dtypes = list(map(self._tensor, op.inputs)), [each.dtype for each in op.outputs]
        with graph.control_dependencies(earlier), graph.device(op.device):
            return graph.create_op(op.type, inputs, dtypes, name=op.name, attrs=attributes)

    def _tensor(self, original: Tensor) -> Tensor:
        found = self._known[original.name]
        if hasattr(found, "resource_handle"):
            return found.resource_handle
        if hasattr(found, "handle"):
            private.variable_accessed(found)  # So that a tape watches it.
            return found.handle
        return found

    def _gradient(self, original: Function, *arguments: object) -> Structure:
        """The function of a `tf.custom_gradient` remembers tensors of the model's own graph."""
        graph, backward = tf.get_default_graph(), Replay(self._source, self._known)
        capture = graph.capture

        def capturing(tensor: Tensor, *args: object, **kwargs: object) -> Tensor:
            if not isinstance(tensor, ops.EagerTensor) and tensor.graph is self._source:
                (tensor,) = backward.run([tensor])
            return capture(tensor, *args, **kwargs)

        graph.capture = capturing
        try:
            return original(*arguments)
        finally:
            del graph.capture
