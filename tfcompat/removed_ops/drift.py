"""Ops that still exist, but that would not do in a graph from 1.13.1 what they did there."""

from __future__ import annotations

import copy
from typing import Iterator

from tfcompat.adapters import arithmetic, bad_data, networks
from tfcompat.backend import tf
from tfcompat.removed_ops import splicing
from tfcompat.removed_ops.splicing import Recipe
from tfcompat.types import Attributes, DType, Message, Tensor

# The graph version of 1.13.1. A frozen graph has none, which reads as 0, and then its ops tell.
_LAST_OLD_PRODUCER = 27
_LATER_OPS = {"AddV2", "BatchMatMulV2", "FusedBatchNormV3", "SelectV2"}
# TensorFlow now infers other shapes for these than 1.13.1 stored, and would refuse the graph.
_RESHAPED = {"FusedBatchNormGrad", "FusedBatchNormGradV2"}
_ARGMAX_POOLS = {"MaxPoolWithArgmax", "MaxPoolGradWithArgmax", "MaxPoolGradGradWithArgmax"}
_IN_BATCH = "include_batch_in_index"


def restored(graph_def: Message) -> Message:
    """`graph_def` itself, or a copy that gives 1.13.1's answers.

    It must not have been given today's default attributes yet.
    """
    nodes = list(_nodes(graph_def))
    is_old = graph_def.versions.producer <= _LAST_OLD_PRODUCER
    is_old = is_old and _LATER_OPS.isdisjoint(node.op for node in nodes)
    recipes = _RECIPES if is_old else {}
    pools = _ARGMAX_POOLS if is_old else set()
    if not any(
        node.op in pools
        or (node.op in _RESHAPED and "_output_shapes" in node.attr)
        or (node.op in recipes and recipes[node.op].applies(node.attr))
        for node in nodes
    ):
        return graph_def
    result = copy.deepcopy(graph_def)
    for node in _nodes(result):
        if node.op in _RESHAPED and "_output_shapes" in node.attr:
            del node.attr["_output_shapes"]
        if node.op in pools and _IN_BATCH not in node.attr:
            node.attr[_IN_BATCH].b = not networks.runs_on_a_gpu(node.device)
    splicing.replace(result, recipes)
    return result


def _nodes(graph_def: Message) -> Iterator[Message]:
    yield from graph_def.node
    for function in graph_def.library.function:
        yield from function.node_def


def _type(attrs: Attributes, key: str, default: DType = tf.float32) -> DType:
    """An export may have left out the attributes that have their default value."""
    return tf.as_dtype(attrs[key].type) if key in attrs else default


def _flag(attrs: Attributes, key: str, default: bool) -> bool:
    return attrs[key].b if key in attrs else default


def _narrows(attrs: Attributes) -> bool:
    return _type(attrs, "SrcT").is_floating and _type(attrs, "DstT") in arithmetic.WIDER


def _cast(attrs: Attributes, x: Tensor) -> list[Tensor]:
    target = _type(attrs, "DstT")
    return [tf.cast(tf.cast(x, arithmetic.WIDER[target]), target)]


def _solve(attrs: Attributes, matrix: Tensor, rhs: Tensor) -> list[Tensor]:
    options = _flag(attrs, "lower", True), _flag(attrs, "adjoint", False)
    return [_checked_solve(matrix, rhs, *options)]


_checked_cholesky = bad_data.raises_on_failure(tf.cholesky)
_checked_solve = bad_data.checks_the_diagonal(tf.matrix_triangular_solve)
_checked_in_top_k = bad_data.checks_targets(tf.nn.in_top_k)
_steep_leaky_relu = networks.takes_the_larger(tf.nn.leaky_relu)

_RECIPES = {
    "Cast": Recipe(lambda attrs: [_type(attrs, "SrcT")], "y", _cast, _narrows),
    "Cholesky": Recipe(
        lambda attrs: [_type(attrs, "T")], "output", lambda _, x: [_checked_cholesky(x)]
    ),
    "MatrixTriangularSolve": Recipe(lambda attrs: [_type(attrs, "T")] * 2, "output", _solve),
    "InTopKV2": Recipe(
        lambda attrs: [tf.float32, *[_type(attrs, "T", tf.int32)] * 2],
        "precision",
        lambda _, *inputs: [_checked_in_top_k(*inputs)],
    ),
    "LeakyRelu": Recipe(
        lambda attrs: [_type(attrs, "T")],
        "activations",
        lambda attrs, x: [_steep_leaky_relu(x, attrs["alpha"].f)],
        lambda attrs: "alpha" in attrs and attrs["alpha"].f > 1,
    ),
}
