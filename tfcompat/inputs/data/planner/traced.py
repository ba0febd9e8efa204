"""Uses a part of a traced function in a new one, without calling the program's Python again."""

from __future__ import annotations

from typing import Sequence

from tfcompat.inputs.vectorize.program import Key, key
from tfcompat.inputs.vectorize.site import copy_op
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Graph, Tensor

_EFFECTS = ("Assert", "EagerPyFunc", "Print", "PrintV2", "PyFunc", "PyFuncStateless")


def captured(graph: Graph) -> dict[Key, Tensor]:
    """What each of a function's stand-ins stands for."""
    return {key(inner): outer for outer, inner in graph.captures}


def refuse_effects(graph: Graph) -> None:
    for op in graph.get_operations():
        if op.type in _EFFECTS:
            raise Refused(f"{describe(op)} runs in a function that makes a dataset")


def recomputed(tensors: Sequence[Tensor], arguments: Sequence[Tensor]) -> list[Tensor]:
    """What these tensors of one function would be if it were given `arguments`."""
    graph = tensors[0].graph
    made = {**captured(graph), **dict(zip(map(key, graph.inputs), arguments))}

    def copy(tensor: Tensor) -> Tensor:
        if key(tensor) not in made:
            if tensor.op.type == "Placeholder":
                raise Refused("the size of a batch depends on its records")
            outputs = copy_op(tensor.op, list(map(copy, tensor.op.inputs))).outputs
            made.update(zip(map(key, tensor.op.outputs), outputs))
        return made[key(tensor)]

    return list(map(copy, tensors))


def origin(tensor: Tensor) -> Tensor:
    return origin(tensor.op.inputs[0]) if tensor.op.type == "Identity" else tensor
