"""Builds a network's input, or a whole linear model, from columns."""

from __future__ import annotations

from typing import Iterable, Mapping

from tfcompat.backend import tf
from tfcompat.contrib.layers.columns import base
from tfcompat.contrib.layers.columns.numeric import _RealValuedColumn
from tfcompat.contrib.layers.columns.parsing import in_order
from tfcompat.contrib.layers.embeddings import model_variable, safe_embedding_lookup_sparse, shards
from tfcompat.types import Collections, FeatureColumn, Scope, Shape, Structure, Tensor, Variable


def input_from_feature_columns(
    columns_to_tensors: dict[str | FeatureColumn, Tensor],
    feature_columns: Iterable[FeatureColumn],
    weight_collections: Collections | None = None,
    trainable: bool = True,
    scope: Scope | None = None,
    cols_to_outs: dict[FeatureColumn, Tensor] | None = None,
) -> Tensor:
    """The columns side by side, as [batch, width]. `cols_to_outs` receives each one's part."""
    if not isinstance(cols_to_outs, (dict, type(None))):
        raise ValueError("`cols_to_outs` must be a dictionary.")
    with tf.variable_scope(scope, "input_from_feature_columns", columns_to_tensors.values()):
        parts = _dense_parts(columns_to_tensors, feature_columns, weight_collections, trainable, 2)
        if cols_to_outs is not None:
            cols_to_outs.update(parts)
        return tf.concat(list(parts.values()), 1)


def sequence_input_from_feature_columns(
    columns_to_tensors: dict[str | FeatureColumn, Tensor],
    feature_columns: Iterable[FeatureColumn],
    weight_collections: Collections | None = None,
    trainable: bool = True,
    scope: Scope | None = None,
) -> Tensor:
    """The columns side by side, as [batch, time, width]."""
    for column in feature_columns:
        if not column._fits_sequences:
            raise ValueError(
                f"Column {column.name} has buckets or crosses, which have no time axis."
            )
    name = "sequence_input_from_feature_columns"
    with tf.variable_scope(scope, name, columns_to_tensors.values()):
        parts = _dense_parts(columns_to_tensors, feature_columns, weight_collections, trainable, 3)
        return tf.concat(list(parts.values()), 2)


def _dense_parts(
    tensors: dict[str | FeatureColumn, Tensor],
    columns: Iterable[FeatureColumn],
    collections: Collections | None,
    trainable: bool,
    rank: int,
) -> dict[FeatureColumn, Tensor]:
    features, parts = base.Features(dict(tensors)), {}
    for column in in_order(columns):
        if not hasattr(column, "_to_dnn_input_layer"):
            raise ValueError(f"Wrap {column.name} in an `embedding_column` or a `one_hot_column`.")
        with tf.variable_scope(None, column.name):
            value = features.get(column)
            parts[column] = column._to_dnn_input_layer(value, collections, trainable, rank)
    return parts


def weighted_sum_from_feature_columns(
    columns_to_tensors: dict[str | FeatureColumn, Tensor],
    feature_columns: Iterable[FeatureColumn],
    num_outputs: int,
    weight_collections: Collections | None = None,
    trainable: bool = True,
    scope: Scope | None = None,
) -> tuple[Tensor, dict[FeatureColumn, list[Variable]], Variable]:
    """A linear model: its outputs, the list of each column's weights, and the bias."""
    features, terms, weights = base.Features(dict(columns_to_tensors)), [], {}
    options = dict(trainable=trainable, collections=weight_collections)
    with tf.variable_scope(scope, "weighted_sum_from_feature_columns", columns_to_tensors.values()):
        for column in in_order(feature_columns):
            value = features.get(column)
            with tf.variable_scope(None, column.name):
                term, weights[column] = _linear_term(column, value, num_outputs, options)
            terms.append(tf.reshape(term, [-1, num_outputs]))
        bias = _zeros("bias_weight", [num_outputs], options)
        return tf.nn.bias_add(tf.add_n(terms), bias), weights, bias


def _linear_term(
    column: FeatureColumn, value: Structure, outputs: int, options: Mapping[str, object]
) -> tuple[Tensor, list[Variable]]:
    if isinstance(column, _RealValuedColumn):
        value = base.at_rank(value, 2, column.name)
        matrix = _zeros("weight", [value.shape[1], outputs], options)
        return tf.matmul(value, matrix), [matrix]
    if not isinstance(column, base.Categorical):
        raise ValueError(f"A linear model takes the ids behind {column.name}, and not its vectors.")
    table = shards(_zeros("weights", [column._num_buckets, outputs], options))
    base.warm_start(column, table)
    ids, weights = column.id_tensor(value), column.weight_tensor(value)
    return safe_embedding_lookup_sparse(table, ids, weights, column.combiner), table


def joint_weighted_sum_from_feature_columns(
    columns_to_tensors: dict[str | FeatureColumn, Tensor],
    feature_columns: Iterable[FeatureColumn],
    num_outputs: int,
    weight_collections: Collections | None = None,
    trainable: bool = True,
    scope: Scope | None = None,
) -> tuple[Tensor, list[Variable], Variable]:
    """A linear model with one table for all the columns: its outputs, that table, and the bias."""
    features, all_ids, rows = base.Features(dict(columns_to_tensors)), [], 0
    options = dict(trainable=trainable, collections=weight_collections)
    name = "joint_weighted_sum_from_feature_columns"
    with tf.variable_scope(scope, name, columns_to_tensors.values()):
        for column in in_order(feature_columns):
            if not isinstance(column, base.Categorical):
                raise NotImplementedError(f"One table takes ids only, which {column.name} is not.")
            value = features.get(column)
            if column.combiner != "sum" or column.weight_tensor(value) is not None:
                raise AssertionError(f"One table cannot weigh or average {column.name}.")
            ids = tf.cast(column.id_tensor(value), tf.int64)
            all_ids.append(tf.SparseTensor(ids.indices, ids.values + rows, ids.dense_shape))
            rows += column._num_buckets
        with tf.variable_scope(None, "linear_weights"):
            table = shards(_zeros("weights", [rows, num_outputs], options))
            total = safe_embedding_lookup_sparse(table, tf.sparse_concat(1, all_ids), None, "sum")
        bias = _zeros("bias_weight", [num_outputs], options)
        return tf.nn.bias_add(total, bias), table, bias


def _zeros(name: str, shape: Shape, options: Mapping[str, object]) -> Variable:
    return model_variable(name, shape, initializer=tf.zeros_initializer(), **options)
