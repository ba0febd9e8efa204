"""Several objectives on one model."""

from __future__ import annotations

from typing import Callable, Mapping, Sequence

from tfcompat.backend import nest, tf
from tfcompat.contrib.learn import heads as single
from tfcompat.contrib.learn.mode_keys import ModeKeys
from tfcompat.contrib.learn.model_fn import ModelFnOps
from tfcompat.types import Head, Scope, Structure, Tensor


class _LossOnlyHead(single.Head):
    logits_dimension = 0

    def __init__(self, loss_fn: Callable[[], Structure], head_name: str | None) -> None:
        self._loss_fn, self.head_name = loss_fn, head_name or "loss_only_head"

    def create_model_fn_ops(
        self,
        features: Mapping[str, Tensor],
        mode: str,
        labels: Structure = None,
        train_op_fn: single.TrainOpFn | None = None,
        logits: Structure = None,
        logits_input: Tensor = None,
        scope: Scope = None,
    ) -> ModelFnOps:
        if mode == ModeKeys.INFER:
            return ModelFnOps(mode, {})
        with tf.variable_scope(scope, self.head_name):
            loss = tf.add_n(list(map(tf.convert_to_tensor, nest.flatten(self._loss_fn()))))
            single.report_loss(loss, self.head_name)
            step = single.training_op(train_op_fn, loss) if mode == ModeKeys.TRAIN else None
        return ModelFnOps(mode, {}, loss, step)


class _MultiHead(single.Head):
    def __init__(self, heads: Sequence[Head], loss_weights: Sequence[float] | None) -> None:
        if loss_weights and len(loss_weights) != len(heads):
            raise ValueError("heads and loss_weights must have the same size.")
        if not all(head.head_name for head in heads):
            raise ValueError("The members of a multi_head must have names.")
        self._heads, self._weights = heads, loss_weights or [1.0] * len(heads)

    @property
    def logits_dimension(self) -> int:
        return sum(head.logits_dimension for head in self._heads)

    def create_model_fn_ops(
        self,
        features: Mapping[str, Tensor],
        mode: str,
        labels: Structure = None,
        train_op_fn: single.TrainOpFn | None = None,
        logits: Structure = None,
        logits_input: Tensor = None,
        scope: Scope = None,
    ) -> ModelFnOps:
        parts, start = [], 0
        predictions, metrics = {}, {}
        served: dict[str | None, Structure] = {}
        for head in self._heads:
            size = head.logits_dimension
            if logits is None or not size:
                own = {"logits_input": logits_input}
            elif isinstance(logits, dict):
                own = {"logits": logits[head.head_name]}
            else:
                own = {"logits": tf.slice(logits, [0, start], [-1, size])}
            start += size
            part = head.create_model_fn_ops(
                features=features,
                mode=mode,
                labels=labels,
                train_op_fn=single.no_op_train_fn,
                scope=scope,
                **own,
            )
            parts.append(part)
            predictions.update({(head.head_name, k): v for k, v in part.predictions.items()})
            metrics.update(part.eval_metric_ops)
            served.update(part.output_alternatives or {})
        if mode == ModeKeys.INFER:
            return ModelFnOps(mode, predictions, output_alternatives=served)
        loss = tf.add_n([part.loss * weight for part, weight in zip(parts, self._weights)])
        if mode == ModeKeys.EVAL:
            return ModelFnOps(mode, predictions, loss, eval_metric_ops=metrics)
        if train_op_fn is None:
            raise ValueError("train_op_fn can not be None in TRAIN mode.")
        step = tf.group(train_op_fn(loss), *(part.train_op for part in parts))
        return ModelFnOps(mode, None, loss, step, metrics)


def loss_only_head(loss_fn: Callable[[], Structure], head_name: str | None = None) -> Head:
    """A head with no logits, which adds a term to the loss of a `multi_head`."""
    return _LossOnlyHead(loss_fn, head_name)


def multi_head(heads: Sequence[Head], loss_weights: Sequence[float] | None = None) -> Head:
    """Its loss is the weighted sum of the heads', and a prediction's key is (head name, key)."""
    return _MultiHead(heads, loss_weights)
