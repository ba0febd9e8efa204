"""A head that trains several named heads on one model."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.backend import tf
from tfcompat.companions.estimator.package import api
from tfcompat.contrib.estimator.heads import canned, train_op_for
from tfcompat.types import EstimatorSpec, Head, Operation, Optimizer, Structure, Tensor

_DEFAULT = "serving_default"


def multi_head(heads: Sequence[Head], head_weights: Sequence[float] | None = None) -> Head:
    """A head whose loss is the weighted sum of those of `heads`. Labels are keyed by head name."""
    if not heads or not all(head.name for head in heads):
        raise ValueError("multi_head needs at least one head, and a name for each.")
    if head_weights and len(head_weights) != len(heads):
        raise ValueError(f"There are {len(heads)} heads and {len(head_weights)} head_weights.")
    return _MultiHead(tuple(heads), tuple(head_weights or ()))


class _MultiHead(canned._Head):
    def __init__(self, heads: Sequence[Head], head_weights: Sequence[float]) -> None:
        self._heads, self._head_weights = heads, head_weights or [1.0] * len(heads)

    @property
    def name(self) -> str:
        return "_".join(head.name for head in self._heads)

    @property
    def logits_dimension(self) -> int:
        return sum(head.logits_dimension for head in self._heads)

    def create_loss(
        self, features: Structure, mode: str, logits: Structure, labels: Structure
    ) -> tuple[Structure, ...]:
        logits = self._split_logits(logits)
        totals, losses, weights, processed = [], {}, {}, {}
        for head, weight in zip(self._heads, self._head_weights):
            own = head.create_loss(features, mode, logits[head.name], labels[head.name])
            totals.append(own.training_loss)
            losses[head.name] = tf.multiply(own.unreduced_loss, weight)
            weights[head.name] = tf.multiply(own.weights, weight)
            processed[head.name] = own.processed_labels
        return canned.LossSpec(self._total(totals), losses, weights, processed)

    def create_estimator_spec(
        self,
        features: Structure,
        mode: str,
        logits: Structure,
        labels: Structure | None = None,
        optimizer: Optimizer | None = None,
        train_op_fn: Callable[[Tensor], Operation] | None = None,
    ) -> EstimatorSpec:
        if labels is not None and not isinstance(labels, dict):
            raise ValueError(f"labels must be a dict from head name to labels, not {labels}")
        logits = self._split_logits(logits)
        specs = {
            head.name: head.create_estimator_spec(
                features=features,
                mode=mode,
                logits=logits[head.name],
                labels=labels[head.name] if labels else None,
                train_op_fn=lambda loss: tf.no_op(),
            )
            for head in self._heads
        }
        predictions = {
            (name, key): value
            for name, spec in specs.items()
            for key, value in spec.predictions.items()
        }
        if mode == api.ModeKeys.PREDICT:
            return api.EstimatorSpec(mode, predictions, export_outputs=_merged_outputs(specs))
        loss = self._total([spec.loss for spec in specs.values()])
        metrics = {key: op for spec in specs.values() for key, op in spec.eval_metric_ops.items()}
        if mode == api.ModeKeys.EVAL:
            for name, spec in specs.items():
                metrics[f"loss/{name}"] = tf.metrics.mean(spec.loss, name=f"loss/{name}")
            return api.EstimatorSpec(mode, predictions, loss, eval_metric_ops=metrics)
        train_op = train_op_for(loss, optimizer, train_op_fn)
        with tf.name_scope(""):
            tf.summary.scalar("loss", loss)
        return api.EstimatorSpec(mode, predictions, loss, train_op, metrics)

    def _split_logits(self, logits: Structure) -> dict[str, Tensor]:
        if isinstance(logits, dict):
            return logits
        widths = [head.logits_dimension for head in self._heads]
        parts = tf.split(logits, widths, axis=-1, name="split_logits")
        return {head.name: part for head, part in zip(self._heads, parts)}

    def _total(self, losses: Sequence[Tensor]) -> Tensor:
        with tf.name_scope("merge_losses"):
            return tf.add_n([loss * weight for loss, weight in zip(losses, self._head_weights)])


def _merged_outputs(specs: dict[str, EstimatorSpec]) -> dict[str, api.export.ExportOutput]:
    outputs = {_DEFAULT: next(iter(specs.values())).export_outputs[_DEFAULT]}
    predicted = {}
    for name, spec in specs.items():
        for key, output in spec.export_outputs.items():
            outputs[name if key == _DEFAULT else f"{name}/{key}"] = output
            if key == "predict" and isinstance(output, api.export.PredictOutput):
                predicted.update({f"{name}/{part}": each for part, each in output.outputs.items()})
    return {**outputs, "predict": api.export.PredictOutput(predicted)}
