"""The model functions of the linear, deep and combined estimators.

Their scopes name the variables in a checkpoint, the optimizers' included.
"""

from __future__ import annotations

import functools
from typing import Any, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.companions.loader import load
from tfcompat.companions.slim import reports_loss_before_step
from tfcompat.contrib.layers.columns import models
from tfcompat.contrib.layers.columns.base import _FeatureColumn
from tfcompat.contrib.layers.columns.embedded import _EmbeddingColumn
from tfcompat.contrib.layers.columns.numeric import real_valued_column
from tfcompat.contrib.layers.columns.parsing import transform_features
from tfcompat.contrib.learn.mode_keys import ModeKeys
from tfcompat.contrib.learn.model_fn import ModelFnOps
from tfcompat.contrib.learn.run_config import RunConfig
from tfcompat.contrib.linear_optimizer import SDCAOptimizer
from tfcompat.core.patching import Function
from tfcompat.types import FeatureColumn, Head, Operation, Optimizer, Structure, Tensor, Variable

Params = Mapping[str, Any]

_layers = load("tf_slim.layers")
_optimize = reports_loss_before_step(_layers.optimize_loss)
_DEEP_RATE, _LINEAR_RATE = 0.05, 0.2
_LARGE_SLICE = 64 << 20
_ACTIVATIONS = {"relu": tf.nn.relu, "tanh": tf.tanh, "sigmoid": tf.sigmoid}


def linear(
    features: Structure, labels: Structure, mode: str, params: Params, config: RunConfig
) -> ModelFnOps:
    features, head, columns = _named(features), params["head"], params["feature_columns"]
    if isinstance(params["optimizer"], SDCAOptimizer):
        return _dual(features, labels, mode, params)

    def step(loss: Tensor) -> Operation:
        variables, limit = tf.get_collection("linear"), params["gradient_clip_norm"]
        gradients = tf.gradients(loss, variables)
        gradients = tf.clip_by_global_norm(gradients, limit)[0] if limit else gradients
        optimizer = _made(params["optimizer"]) or tf.train.FtrlOptimizer(_linear_rate(columns))
        if isinstance(optimizer, str):
            optimizer = _layers.OPTIMIZER_CLS_NAMES[optimizer](learning_rate=_LINEAR_RATE)
        with tf.control_dependencies([loss]):
            return optimizer.apply_gradients(zip(gradients, variables), tf.train.get_global_step())

    with tf.variable_scope("linear", partitioner=_partitioner(config, _LARGE_SLICE)):
        logits = _linear_logits(features, columns, head.logits_dimension, params["joint_weights"])
        return _finished(head, features, mode, labels, step, logits)


def deep(
    features: Structure, labels: Structure, mode: str, params: Params, config: RunConfig
) -> ModelFnOps:
    features = _named(features)
    with tf.variable_scope("dnn", partitioner=_partitioner(config)):
        logits = _deep_logits(features, mode, params, config, "_")
        step = functools.partial(_deep_step, params=params)
        return _finished(params["head"], features, mode, labels, step, logits)


def combined(
    features: Structure, labels: Structure, mode: str, params: Params, config: RunConfig
) -> ModelFnOps:
    features, head, columns = _named(features), params["head"], params["linear_feature_columns"]
    own = {key[4:] if key.startswith("dnn_") else key: value for key, value in params.items()}
    own["activation_fn"] = own["activation_fn"] or tf.nn.relu
    own["optimizer"], linear_optimizer = _made(own["optimizer"]), _made(own["linear_optimizer"])
    for optimizer in own["optimizer"], linear_optimizer:
        if isinstance(optimizer, tf.train.SyncReplicasOptimizer):
            raise ValueError("SyncReplicasOptimizer is not supported in a combined model.")
    terms = []
    if own["feature_columns"]:
        if not own["hidden_units"]:
            raise ValueError("dnn_hidden_units must be defined along with dnn_feature_columns.")
        with tf.variable_scope("dnn", partitioner=_partitioner(config)):
            terms.append(_deep_logits(features, mode, own, config, "/"))
    if columns:
        with tf.variable_scope("linear", partitioner=_partitioner(config, _LARGE_SLICE)):
            is_joint = params["joint_linear_weights"]
            terms.append(_linear_logits(features, columns, head.logits_dimension, is_joint))
            _summarise(terms[-1], "linear/")

    def step(loss: Tensor) -> Operation:
        # Unless the program asks otherwise, each of the two optimizers counts a step.
        counts_once, steps = params["fix_global_step_increment_bug"], []
        counting = {"increment_global_step": not counts_once}
        if own["feature_columns"]:
            steps.append(_deep_step(loss, own, variables=tf.get_collection("dnn"), **counting))
        if columns:
            rule = _linear_rate(columns), linear_optimizer or "Ftrl"
            variables = tf.get_collection("linear")
            steps.append(_step(loss, *rule, params, name="linear", variables=variables, **counting))
        with tf.control_dependencies(steps):
            return tf.assign_add(tf.train.get_global_step(), 1).op if counts_once else tf.no_op()

    logits = sum(terms[1:], terms[0])
    return _finished(head, features, mode, labels, step, logits)


def _dual(features: dict[Any, Tensor], labels: Tensor, mode: str, params: Params) -> ModelFnOps:
    """A linear model that an `SDCAOptimizer` trains. It knows each head's loss by name."""
    head, columns, optimizer = params["head"], params["feature_columns"], params["optimizer"]
    loss_type = getattr(head, "_dual_loss", None)
    if not loss_type or head.logits_dimension != 1 or head._is_centered:
        raise ValueError("SDCA needs one logit, a usual loss, and no centered bias.")
    with tf.variable_scope("linear", partitioner=optimizer.partitioner) as scope:
        features = {**features, **transform_features(features, columns)}
        logits, weights, bias = models.weighted_sum_from_feature_columns(
            features, columns, 1, scope=scope
        )
        ones = real_valued_column("tf_virtual_bias_column")
        features[ones], weights[ones] = tf.ones_like(logits), [bias]

    def step(loss: Tensor) -> Operation:
        solver, solved = optimizer.get_train_step(
            weights,
            head.weight_column_name,
            loss_type,
            features,
            labels,
            tf.train.get_global_step(),
        )
        return solver.update_weights(tf.group(solved, loss))

    return _finished(head, features, mode, labels, step, logits)


def _finished(
    head: Head, features: Structure, mode: str, labels: Structure, step: Function, logits: Tensor
) -> ModelFnOps:
    # A program's own head may list its parameters in another order.
    model: ModelFnOps = head.create_model_fn_ops(
        features=features, mode=mode, labels=labels, train_op_fn=step, logits=logits
    )
    return model


def _named(features: Structure) -> dict[Any, Tensor]:
    return features if isinstance(features, dict) else {"": features}


def _made(optimizer: Optimizer) -> Optimizer:
    return optimizer() if callable(optimizer) else optimizer


def _partitioner(config: RunConfig, smallest: int = 256 << 10) -> object:
    return tf.min_max_variable_partitioner(config.num_ps_replicas, min_slice_size=smallest)


def _are_contribs(columns: Sequence[FeatureColumn]) -> bool:
    return all(isinstance(column, _FeatureColumn) for column in columns)


def _linear_rate(columns: Sequence[FeatureColumn]) -> float:
    return min(_LINEAR_RATE, float(len(columns) ** -0.5))


def _linear_logits(
    features: dict[Any, Tensor], columns: Sequence[FeatureColumn], size: int, is_joint: bool
) -> Tensor:
    if not _are_contribs(columns):
        return tf.feature_column.linear_model(features, columns, size, "sum", ["linear"])
    if is_joint:
        add_up: Any = models.joint_weighted_sum_from_feature_columns
    else:
        add_up = models.weighted_sum_from_feature_columns
    return add_up(features, columns, size, ["linear"], scope=tf.get_variable_scope())[0]


def _deep_logits(
    features: dict[Any, Tensor], mode: str, params: Params, config: RunConfig, tag_end: str
) -> Tensor:
    columns, activation = params["feature_columns"], params["activation_fn"]
    if isinstance(activation, str):
        if activation not in _ACTIVATIONS:
            raise ValueError(f"Activation name {activation!r} is not among {list(_ACTIVATIONS)}.")
        activation = _ACTIVATIONS[activation]
    partitioner = params.get("input_layer_partitioner") or _partitioner(
        config, params.get("input_layer_min_slice_size") or _LARGE_SLICE
    )
    with tf.variable_scope("input_from_feature_columns", partitioner=partitioner) as scope:
        if _are_contribs(columns):
            net = models.input_from_feature_columns(features, columns, ["dnn"], scope=scope)
        else:
            net = tf.feature_column.input_layer(features, columns, ["dnn"])

    def layer(net: Tensor, name: str, size: int, activation: object, dropout: Any) -> Tensor:
        with tf.variable_scope(name) as scope:
            net = _layers.fully_connected(
                net, size, activation, variables_collections=["dnn"], scope=scope
            )
            if dropout is not None and mode == ModeKeys.TRAIN:
                net = _layers.dropout(net, 1.0 - dropout)
        _summarise(net, scope.name + tag_end)
        return net

    for number, size in enumerate(params["hidden_units"]):
        net = layer(net, f"hiddenlayer_{number}", size, activation, params["dropout"])
    return layer(net, "logits", params["head"].logits_dimension, None, None)


def _summarise(values: Tensor, prefix: str) -> None:
    tf.summary.scalar(f"{prefix}fraction_of_zero_values", tf.nn.zero_fraction(values))
    tf.summary.histogram(f"{prefix}activation", values)


def _deep_step(loss: Tensor, params: Params, **options: object) -> Operation:
    factors: dict[Variable, float] = {}
    for column, factor in (params["embedding_lr_multipliers"] or {}).items():
        if not isinstance(column, _EmbeddingColumn):
            raise ValueError(f"A multiplier can only be defined for embedding columns: {column}")
        table = tf.get_collection("dnn", f"dnn/input_from_feature_columns/{column.name}")
        if not table:
            raise ValueError(f"The model has no variable for {column}.")
        factors.update(dict.fromkeys(table, factor))
    options.update(name="dnn", gradient_multipliers=factors or None)
    return _step(loss, _DEEP_RATE, _made(params["optimizer"]) or "Adagrad", params, **options)


def _step(
    loss: Tensor, rate: float, optimizer: Optimizer, params: Params, **options: object
) -> Operation:
    options.update(clip_gradients=params["gradient_clip_norm"], summaries=[])
    return _optimize(loss, tf.train.get_global_step(), rate, optimizer, **options)
