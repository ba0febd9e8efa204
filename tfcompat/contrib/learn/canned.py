"""The ready-made estimators: each pairs one of the networks with a head."""

from __future__ import annotations

from typing import Any, Callable, Iterable, Mapping, Optional, Sequence, Union

from tfcompat.backend import tf
from tfcompat.contrib.learn import heads, networks
from tfcompat.contrib.learn.estimator import Estimator, InputFn
from tfcompat.contrib.learn.run_config import RunConfig
from tfcompat.contrib.linear_optimizer import SDCAOptimizer
from tfcompat.core.patching import Function
from tfcompat.types import FeatureColumn, Head, Optimizer, Structure, Tensor

Columns = Iterable[FeatureColumn]
Activation = Union[str, Callable[[Tensor], Tensor], None]
Multipliers = Optional[Mapping[FeatureColumn, float]]

_JOINT = {"_joint_weight": "joint_weights", "_joint_weights": "joint_weights"}
_JOINT["_joint_linear_weights"] = "joint_linear_weights"


class _Canned(Estimator):
    def _assemble(self, network: Function, arguments: Mapping[str, Any]) -> None:
        """`arguments` are the constructor's. Those for the network become `params`."""
        params = {_JOINT.get(key, key): each for key, each in arguments.items() if key != "self"}
        lists = [key for key in params if key.endswith("feature_columns")]
        params.update({key: tuple(params[key] or ()) for key in lists})
        self._feature_columns = sum((params[key] for key in lists), ())
        if not self._feature_columns:
            raise ValueError(f"{' or '.join(lists)} must be defined.")
        params["head"] = self._head(params)
        own = {key: params.pop(key) for key in ("model_dir", "config", "feature_engineering_fn")}
        Estimator.__init__(self, network, params=params, **own)

    def _head(self, params: dict[str, Any]) -> Head:
        return params["head"]

    def _predict_one(
        self, key: str, x: Structure, input_fn: InputFn | None, size: int | None, by_row: bool
    ) -> Structure:
        found = Estimator.predict(self, x, input_fn, size, [key], by_row)
        return (row[key] for row in found) if by_row else found[key]


class _WithMainOutput(_Canned):
    _main_output: str

    def predict(  # type: ignore[override]
        self,
        x: Structure = None,
        input_fn: InputFn | None = None,
        batch_size: int | None = None,
        outputs: Sequence[str] | None = None,
        as_iterable: bool = True,
    ) -> Structure:
        """The classes or scores, unless there are `outputs` to give in a dict."""
        if outputs:
            return super().predict(x, input_fn, batch_size, outputs, as_iterable)
        return self._predict_one(self._main_output, x, input_fn, batch_size, as_iterable)


def _predicting(key: str) -> Function:
    def predict(
        self: _Canned,
        x: Structure = None,
        input_fn: InputFn | None = None,
        batch_size: int | None = None,
        as_iterable: bool = True,
    ) -> Structure:
        return self._predict_one(key, x, input_fn, batch_size, as_iterable)

    return predict


class _Classifier(_WithMainOutput):
    _main_output = "classes"
    predict_classes, predict_proba = _predicting("classes"), _predicting("probabilities")

    def _head(self, params: dict[str, Any]) -> Head:
        keys = "n_classes", "weight_column_name", "enable_centered_bias", "label_keys"
        return heads.multi_class_head(**{key: params.pop(key) for key in keys})


class _Regressor(_WithMainOutput):
    _main_output = "scores"
    predict_scores = _predicting("scores")

    def _head(self, params: dict[str, Any]) -> Head:
        if isinstance(params.get("optimizer"), SDCAOptimizer):
            params["enable_centered_bias"] = False
        keys = "label_dimension", "weight_column_name", "enable_centered_bias"
        return heads.regression_head(**{key: params.pop(key) for key in keys})


class LinearClassifier(_Classifier):
    def __init__(
        self,
        feature_columns: Columns,
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column_name: str | None = None,
        optimizer: Optimizer = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        _joint_weight: bool = False,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        label_keys: Sequence[str] | None = None,
    ) -> None:
        self._assemble(networks.linear, locals())


class LinearRegressor(_Regressor):
    def __init__(
        self,
        feature_columns: Columns,
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        optimizer: Optimizer = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        label_dimension: int = 1,
        _joint_weights: bool = False,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
    ) -> None:
        self._assemble(networks.linear, locals())


class LinearEstimator(_Canned):
    def __init__(
        self,
        feature_columns: Columns,
        head: Head,
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        optimizer: Optimizer = None,
        gradient_clip_norm: float | None = None,
        _joint_weights: bool = False,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
    ) -> None:
        self._assemble(networks.linear, locals())


class DNNClassifier(_Classifier):
    def __init__(
        self,
        hidden_units: Sequence[int],
        feature_columns: Columns,
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column_name: str | None = None,
        optimizer: Optimizer = None,
        activation_fn: Activation = tf.nn.relu,
        dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        embedding_lr_multipliers: Multipliers = None,
        input_layer_min_slice_size: int | None = None,
        label_keys: Sequence[str] | None = None,
    ) -> None:
        self._assemble(networks.deep, locals())


class DNNRegressor(_Regressor):
    def __init__(
        self,
        hidden_units: Sequence[int],
        feature_columns: Columns,
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        optimizer: Optimizer = None,
        activation_fn: Activation = tf.nn.relu,
        dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        label_dimension: int = 1,
        embedding_lr_multipliers: Multipliers = None,
        input_layer_min_slice_size: int | None = None,
    ) -> None:
        self._assemble(networks.deep, locals())


class DNNEstimator(_Canned):
    def __init__(
        self,
        head: Head,
        hidden_units: Sequence[int],
        feature_columns: Columns,
        model_dir: str | None = None,
        optimizer: Optimizer = None,
        activation_fn: Activation = tf.nn.relu,
        dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        embedding_lr_multipliers: Multipliers = None,
        input_layer_min_slice_size: int | None = None,
    ) -> None:
        self._assemble(networks.deep, locals())


class DNNLinearCombinedClassifier(_Classifier):
    def __init__(
        self,
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column_name: str | None = None,
        linear_feature_columns: Columns | None = None,
        linear_optimizer: Optimizer = None,
        _joint_linear_weights: bool = False,
        dnn_feature_columns: Columns | None = None,
        dnn_optimizer: Optimizer = None,
        dnn_hidden_units: Sequence[int] | None = None,
        dnn_activation_fn: Activation = tf.nn.relu,
        dnn_dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        embedding_lr_multipliers: Multipliers = None,
        input_layer_min_slice_size: int | None = None,
        label_keys: Sequence[str] | None = None,
        fix_global_step_increment_bug: bool = False,
    ) -> None:
        self._assemble(networks.combined, locals())


class DNNLinearCombinedRegressor(_Regressor):
    def __init__(
        self,
        model_dir: str | None = None,
        weight_column_name: str | None = None,
        linear_feature_columns: Columns | None = None,
        linear_optimizer: Optimizer = None,
        _joint_linear_weights: bool = False,
        dnn_feature_columns: Columns | None = None,
        dnn_optimizer: Optimizer = None,
        dnn_hidden_units: Sequence[int] | None = None,
        dnn_activation_fn: Activation = tf.nn.relu,
        dnn_dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        enable_centered_bias: bool = False,
        label_dimension: int = 1,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        embedding_lr_multipliers: Multipliers = None,
        input_layer_min_slice_size: int | None = None,
        fix_global_step_increment_bug: bool = False,
    ) -> None:
        self._assemble(networks.combined, locals())


class DNNLinearCombinedEstimator(_Canned):
    def __init__(
        self,
        head: Head,
        model_dir: str | None = None,
        linear_feature_columns: Columns | None = None,
        linear_optimizer: Optimizer = None,
        _joint_linear_weights: bool = False,
        dnn_feature_columns: Columns | None = None,
        dnn_optimizer: Optimizer = None,
        dnn_hidden_units: Sequence[int] | None = None,
        dnn_activation_fn: Activation = tf.nn.relu,
        dnn_dropout: float | None = None,
        gradient_clip_norm: float | None = None,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
        embedding_lr_multipliers: Multipliers = None,
        fix_global_step_increment_bug: bool = False,
        input_layer_partitioner: Function | None = None,
    ) -> None:
        self._assemble(networks.combined, locals())


class SVM(_Canned):
    """A linear support vector machine for two classes."""

    def __init__(
        self,
        example_id_column: str,
        feature_columns: Columns,
        weight_column_name: str | None = None,
        model_dir: str | None = None,
        l1_regularization: float = 0.0,
        l2_regularization: float = 0.0,
        num_loss_partitions: int = 1,
        kernels: None = None,
        config: RunConfig | None = None,
        feature_engineering_fn: Function | None = None,
    ) -> None:
        if kernels is not None:
            raise ValueError("An SVM takes no kernels.")
        arguments = dict(locals(), head=heads.binary_svm_head(None, weight_column_name))
        arguments["optimizer"] = SDCAOptimizer(
            example_id_column, num_loss_partitions, None, l1_regularization, l2_regularization
        )
        self._assemble(networks.linear, arguments)

    predict_classes = _predicting("classes")
