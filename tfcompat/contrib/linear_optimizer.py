"""Dual coordinate ascent for the linear models of `contrib.learn`, by Estimator's solver."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

from tfcompat.backend import nest, tf
from tfcompat.companions.estimator.package import source
from tfcompat.contrib.layers.columns.base import Categorical
from tfcompat.core.patching import Function
from tfcompat.types import FeatureColumn, Operation, Structure, Tensor, Variable

_solver = source("canned.linear_optimizer.python.utils.sdca_ops")


class _Model(_solver._SDCAModel):  # type: ignore[name-defined]
    def _create_slots(self) -> None:
        """The same slots as Estimator's, under the names that contrib gave them."""

        def slot(weights: Variable) -> Variable:
            with tf.device(weights.device):
                name = f"{weights.op.name}_unshrinked/SDCAOptimizer"
                return tf.Variable(tf.zeros(weights.shape), name=name)

        self._slots = {
            f"unshrunk_{kind}": nest.map_structure(slot, self._variables[kind])
            for kind in ("sparse_features_weights", "dense_features_weights")
        }


class SDCAOptimizer:
    """The feature `example_id_column` must give each example a string of its own."""

    def __init__(
        self,
        example_id_column: str,
        num_loss_partitions: int = 1,
        num_table_shards: int | None = None,
        symmetric_l1_regularization: float = 0.0,
        symmetric_l2_regularization: float = 1.0,
        adaptive: bool = True,
        partitioner: Function | None = None,
    ) -> None:
        self.example_id_column, self.partitioner = example_id_column, partitioner
        self.num_loss_partitions, self.num_table_shards = num_loss_partitions, num_table_shards
        self.symmetric_l1_regularization = symmetric_l1_regularization
        self.symmetric_l2_regularization = symmetric_l2_regularization
        self.adaptive = adaptive

    def get_name(self) -> str:
        return "SDCAOptimizer"

    def get_train_step(
        self,
        columns_to_variables: Mapping[FeatureColumn, Sequence[Variable]],
        weight_column_name: str | None,
        loss_type: str,
        features: Mapping[Any, Structure],
        targets: Tensor,
        global_step: Variable,
    ) -> tuple[_Model, Operation]:
        """The solver and one step of it. The solver's `update_weights` passes the result on."""
        labels = tf.cast(tf.reshape(targets, [-1]), tf.float32)
        weights = features[weight_column_name] if weight_column_name else tf.ones_like(labels)
        examples = {"example_labels": labels, "example_ids": features[self.example_id_column]}
        examples.update(example_weights=tf.reshape(weights, [-1]))
        examples.update(sparse_features=[], dense_features=[])
        variables: Structure = {"sparse_features_weights": [], "dense_features_weights": []}
        for column in sorted(columns_to_variables, key=lambda each: each.key):
            if isinstance(column, Categorical):
                kind, value = "sparse_features", _counted(column, features[column])
            else:
                kind, value = "dense_features", tf.reshape(features[column], [tf.size(labels), -1])
            parts = [part for each in columns_to_variables[column] for part in _parts(each)]
            examples[kind].append(value)
            variables[f"{kind}_weights"].append(parts if len(parts) > 1 else parts[0])
        if self.symmetric_l2_regularization < 0:
            raise ValueError("symmetric_l2_regularization must not be negative.")
        # The method needs some L2 regularization, and contrib's never used less than 1.
        least = {"symmetric_l2_regularization": max(self.symmetric_l2_regularization, 1.0)}
        model = _Model(examples, variables, {**vars(self), **least, "loss_type": loss_type})
        return model, model.minimize(global_step)


def _parts(variable: Variable) -> list[Variable]:
    return list(variable) if hasattr(variable, "_get_variable_list") else [variable]


def _counted(column: Categorical, value: Structure) -> object:
    """The solver takes each id once in an example, so the weights of repeats are added up."""
    ids, given, size = column.id_tensor(value), column.weight_tensor(value), column._num_buckets
    flat = tf.cast(tf.reshape(ids.values, [-1]), tf.int64)
    weights = tf.ones_like(flat, tf.float32) if given is None else tf.reshape(given.values, [-1])
    cells, places = tf.unique(tf.boolean_mask(ids.indices[:, 0] * size + flat, flat >= 0))
    totals = tf.unsorted_segment_sum(tf.boolean_mask(weights, flat >= 0), places, tf.size(cells))
    return _solver._SparseFeatureColumn(cells // size, cells % size, totals)
