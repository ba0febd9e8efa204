"""What a model function returns, and the keys in it."""

from __future__ import annotations

from typing import Mapping, NamedTuple, Sequence

from tfcompat.backend import tf
from tfcompat.companions.estimator.package import api
from tfcompat.contrib.learn.mode_keys import ModeKeys
from tfcompat.types import EstimatorSpec, Hook, Operation, Structure, Tensor, TensorLike


class PredictionKey:
    CLASSES, PROBABILITIES, SCORES = "classes", "probabilities", "scores"
    LOGITS, LOGISTIC, TOP_K, GENERIC = "logits", "logistic", "top_k", "output"


class ProblemType:
    UNSPECIFIED, CLASSIFICATION, LINEAR_REGRESSION, LOGISTIC_REGRESSION = range(4)


class MetricKey:
    LOSS, ACCURACY, AUC, AUC_PR = "loss", "accuracy", "auc", "auc_precision_recall"
    PREDICTION_MEAN, LABEL_MEAN = "labels/prediction_mean", "labels/actual_label_mean"
    ACCURACY_BASELINE = "accuracy/baseline_label_mean"
    CLASS_AUC, CLASS_AUC_PR, CLASS_PREDICTION_MEAN, CLASS_LABEL_MEAN = (
        f"{key}/class%d" for key in (AUC, AUC_PR, PREDICTION_MEAN, LABEL_MEAN)
    )
    CLASS_LOGITS_MEAN = "labels/logits_mean/class%d"
    CLASS_PROBABILITY_MEAN = "labels/probability_mean/class%d"
    ACCURACY_MEAN = "accuracy/threshold_%f_mean"
    PRECISION_MEAN = "precision/positive_threshold_%f_mean"
    RECALL_MEAN = "recall/positive_threshold_%f_mean"


class _Fields(NamedTuple):
    predictions: Structure
    loss: Tensor
    train_op: Operation
    eval_metric_ops: dict[str, Structure]
    output_alternatives: Mapping[str | None, Structure] | None
    training_chief_hooks: list[Hook]
    training_hooks: list[Hook]
    scaffold: tf.train.Scaffold | None
    mode: str


class ModelFnOps(_Fields):
    """An output alternative is a `ProblemType` and the tensors to export for it."""

    def __new__(
        cls,
        mode: str,
        predictions: Structure = None,
        loss: TensorLike = None,
        train_op: Operation = None,
        eval_metric_ops: dict[str, Structure] | None = None,
        output_alternatives: Mapping[str | None, Structure] | None = None,
        training_chief_hooks: Sequence[Hook] | None = None,
        training_hooks: Sequence[Hook] | None = None,
        scaffold: tf.train.Scaffold | None = None,
    ) -> ModelFnOps:
        ModeKeys.validate(mode)
        needs = [("train_op", train_op, ["train"]), ("loss", loss, ["train", "eval"])]
        for name, value, modes in [*needs, ("predictions", predictions, ["eval", "infer"])]:
            if value is None and mode in modes:
                raise ValueError(f"Missing {name}, which the mode {mode!r} needs.")
        if not isinstance(train_op, (tf.Operation, type(None))):
            train_op = tf.convert_to_tensor(train_op).op
        if loss is not None:
            loss = tf.convert_to_tensor(loss)
            if loss.shape.num_elements() not in (None, 1):
                raise ValueError(f"Loss must be scalar, and {loss} is not.")
            loss = tf.reshape(loss, []) if loss.shape.ndims else loss
        convert = tf.convert_to_tensor_or_sparse_tensor
        if isinstance(predictions, dict):
            predictions = {key: convert(value) for key, value in predictions.items()}
        elif predictions is not None:
            predictions = convert(predictions)
        metrics = {} if eval_metric_ops is None else eval_metric_ops
        if not isinstance(metrics, dict):
            raise ValueError("eval_metric_ops must be a dict.")
        hooks = list(training_chief_hooks or ()), list(training_hooks or ())
        if not all(isinstance(hook, tf.train.SessionRunHook) for hook in hooks[0] + hooks[1]):
            raise TypeError(f"A model's hooks must all be SessionRunHooks: {hooks}")
        fields = predictions, loss, train_op, metrics, output_alternatives, *hooks, scaffold, mode
        return super().__new__(cls, *fields)

    def estimator_spec(
        self, default_serving_output_alternative_key: str | None = None
    ) -> EstimatorSpec:
        """The same model, for a `tf.estimator.Estimator`."""
        outputs = {key: _output(*each) for key, each in (self.output_alternatives or {}).items()}
        if len(outputs) > 1 and "serving_default" not in outputs:
            outputs["serving_default"] = outputs[default_serving_output_alternative_key]
        metrics = {key: each for key, each in self.eval_metric_ops.items() if key != "loss"}
        fields = {**self._asdict(), "eval_metric_ops": metrics}
        del fields["output_alternatives"]
        return api.EstimatorSpec(export_outputs=outputs or None, **fields)


def scores_and_classes(outputs: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
    """Either may be None. A served class must be text."""
    classes = outputs.get(PredictionKey.CLASSES)
    scores = outputs.get(PredictionKey.SCORES, outputs.get(PredictionKey.PROBABILITIES))
    return scores, classes if classes is not None and classes.dtype == tf.string else None


def _output(problem: int, outputs: Mapping[str, Tensor]) -> object:
    if problem == ProblemType.UNSPECIFIED:
        return api.export.PredictOutput(outputs)
    if problem == ProblemType.LINEAR_REGRESSION:
        return api.export.RegressionOutput(scores_and_classes(outputs)[0])
    if problem in (ProblemType.CLASSIFICATION, ProblemType.LOGISTIC_REGRESSION):
        return api.export.ClassificationOutput(*scores_and_classes(outputs))
    raise ValueError(f"Unknown problem_type {problem}.")
