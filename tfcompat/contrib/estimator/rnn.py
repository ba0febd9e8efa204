"""Estimators that run a recurrent network over sequence columns."""

from __future__ import annotations

from typing import Callable, Iterable, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import RNNCell
from tfcompat.companions.estimator.package import api, source
from tfcompat.companions.keras import layers, rnn_cell
from tfcompat.contrib.attributes import arguments
from tfcompat.contrib.estimator import heads
from tfcompat.contrib.estimator.extenders import clip_gradients_by_norm
from tfcompat.contrib.feature_column import sequence_input_layer
from tfcompat.types import Cell, FeatureColumn, Head, Optimizer, Structure, Tensor

USE_DEFAULT = object()
_CELLS = {
    "basic_rnn": rnn_cell.BasicRNNCell,
    "lstm": rnn_cell.BasicLSTMCell,
    "gru": rnn_cell.GRUCell,
}
_LEARNING_RATE, _CLIP_NORM = 0.05, 5.0
_SMALLEST_INPUT_SHARD = 64 << 20

_Partitioner = Callable[..., Sequence[int]]


def _stack(num_units: Sequence[int], cell_type: object) -> Cell:
    kind = _CELLS.get("basic_rnn" if cell_type is USE_DEFAULT else str(cell_type), cell_type)
    if not (isinstance(kind, type) and issubclass(kind, RNNCell)):
        raise ValueError(f"cell_type must be an RNNCell class or in {[*_CELLS]}, not {cell_type}.")
    cells = [kind(num_units=size) for size in num_units]
    return cells[0] if len(cells) == 1 else rnn_cell.MultiRNNCell(cells)


def _steps(
    features: dict[str, Tensor], sequences: list[FeatureColumn], context: list[FeatureColumn]
) -> tuple[Tensor, Tensor]:
    """The input of each step, with the context repeated beside it, and each sequence's length."""
    steps, lengths = sequence_input_layer(features, sequences)
    tf.summary.histogram("sequence_length", lengths)
    if context:
        beside = tf.feature_column.input_layer(features, context)[:, None]
        steps = tf.concat([steps, tf.tile(beside, [1, tf.shape(steps)[1], 1])], 2)
    return steps, lengths


def _last(outputs: Tensor, lengths: Tensor) -> Tensor:
    # With one flat index, an empty sequence gives what it gave in 1.13.1.
    batch, time = tf.unstack(tf.shape(outputs, out_type=lengths.dtype)[:2])
    rows = tf.reshape(outputs, [-1, outputs.shape.as_list()[2]])
    return tf.gather(rows, tf.range(batch) * time + lengths - 1)


class RNNEstimator(api.Estimator):
    """Gives `head` logits from the last output of the network, or from all of them."""

    _omitted_metrics: Sequence[str] = ()

    def __init__(
        self,
        head: Head,
        sequence_feature_columns: Iterable[FeatureColumn],
        context_feature_columns: Iterable[FeatureColumn] | None = None,
        num_units: Sequence[int] | None = None,
        cell_type: object = USE_DEFAULT,
        rnn_cell_fn: Callable[[str], Cell] | None = None,
        return_sequences: bool = False,
        model_dir: str | None = None,
        optimizer: str | Optimizer = "Adagrad",
        input_layer_partitioner: _Partitioner | None = None,
        config: object = None,
    ) -> None:
        if rnn_cell_fn and (num_units or cell_type is not USE_DEFAULT):
            raise ValueError("num_units and cell_type must not be specified when using rnn_cell_fn")
        if return_sequences and not hasattr(head, "input_sequence_mask_key"):
            raise ValueError(
                "Provided head must be a `_SequentialHead` object when `return_sequences` is set "
                "to True."
            )
        columns = list(sequence_feature_columns or ()), list(context_feature_columns or ())

        def model_fn(
            features: Structure, labels: Structure, mode: str, config: api.RunConfig
        ) -> object:
            if not isinstance(features, dict):
                raise ValueError(f"features must be a dictionary of tensors, not {type(features)}.")
            trainer = optimizer
            if not isinstance(trainer, tf.train.Optimizer):
                named = source("canned.optimizers:get_optimizer_instance")
                trainer = clip_gradients_by_norm(named(trainer, _LEARNING_RATE), _CLIP_NORM)
            sharded, servers = tf.min_max_variable_partitioner, config.num_ps_replicas
            for_inputs = input_layer_partitioner or sharded(servers, 0, _SMALLEST_INPUT_SHARD)
            with tf.variable_scope("rnn", partitioner=sharded(servers)):
                with tf.variable_scope("sequence_input_layer", partitioner=for_inputs):
                    steps, lengths = _steps(features, *columns)
                cell = rnn_cell_fn(mode) if rnn_cell_fn else _stack(num_units or (), cell_type)
                outputs, _ = tf.nn.dynamic_rnn(cell, steps, lengths, dtype=tf.float32)
                if return_sequences:
                    features.setdefault(head.input_sequence_mask_key, tf.sequence_mask(lengths))
                else:
                    outputs = _last(outputs, lengths)
                with tf.variable_scope("logits"):
                    start = tf.glorot_uniform_initializer()
                    logits = layers.dense(outputs, head.logits_dimension, kernel_initializer=start)
                spec = head.create_estimator_spec(
                    features=features,
                    mode=mode,
                    labels=labels,
                    logits=logits,
                    train_op_fn=lambda loss: trainer.minimize(
                        loss, global_step=tf.train.get_global_step()
                    ),
                )
            for name in self._omitted_metrics:
                spec.eval_metric_ops.pop(name, None)
            return spec

        super().__init__(model_fn, model_dir, config)


class RNNClassifier(RNNEstimator):
    """Chooses a class for each sequence."""

    # 1.13.1's classifier had its own head, which did not report these metrics.
    _omitted_metrics = ("auc", "auc_precision_recall")

    def __init__(
        self,
        sequence_feature_columns: Iterable[FeatureColumn],
        context_feature_columns: Iterable[FeatureColumn] | None = None,
        num_units: Sequence[int] | None = None,
        cell_type: object = USE_DEFAULT,
        rnn_cell_fn: Callable[[str], Cell] | None = None,
        model_dir: str | None = None,
        n_classes: int = 2,
        weight_column: str | FeatureColumn | None = None,
        label_vocabulary: Sequence[str] | None = None,
        optimizer: str | Optimizer = "Adagrad",
        loss_reduction: str = tf.losses.Reduction.SUM_OVER_BATCH_SIZE,
        input_layer_partitioner: _Partitioner | None = None,
        config: object = None,
    ) -> None:
        given = arguments(locals())
        of_head = {
            key: given.pop(key) for key in ("weight_column", "label_vocabulary", "loss_reduction")
        }
        if given.pop("n_classes") == 2:
            super().__init__(heads.binary_classification_head(**of_head), **given)
        else:
            super().__init__(heads.multi_class_head(n_classes, **of_head), **given)
