"""`compile`, and the steps for one batch. A metric was a plain tensor, averaged over batches."""

from __future__ import annotations

import warnings
from typing import Any, Mapping, Sequence

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.names.keras import OLD_METRIC_NAMES
from tfcompat.standalone import backend, batches, optimizers
from tfcompat.standalone.home import K, Mixin, keras, tf
from tfcompat.standalone.utils import to_list, unpack_singleton
from tfcompat.types import Loss, Metric, Optimizer, Structure, Tensor

_NOTHING: Any = ()
_UNMADE: Any = None
_SHORT_NAMES = {"accuracy": "acc", "acc": "acc", "crossentropy": "ce", "ce": "ce"}


def weighted_masked_objective(fn: Function | None) -> Function | None:
    return fn and (
        lambda y_true, y_pred, weights, mask=None: _mean(fn(y_true, y_pred), weights, mask)
    )


def _mean(scores: Tensor, weights: Tensor, mask: Tensor) -> Tensor:
    """It divides by the number of samples that have a weight, not by the sum of the weights."""
    scores = tf.convert_to_tensor(scores)
    if mask is not None:
        mask = tf.cast(mask, scores.dtype)
        scores = scores * mask / tf.reduce_mean(mask)
    if weights is not None:
        scores = K.mean(scores, list(range(K.ndim(weights), K.ndim(scores) or 0)))
        scores = scores * weights / K.mean(tf.not_equal(weights, 0))
    return K.mean(scores)


def _each(setting: Any, names: Sequence[str], what: str, default: object = None) -> list[Any]:
    """A setting of `compile` for each output."""
    if isinstance(setting, dict):
        if set(setting) - set(names):
            raise ValueError(f"`{what}` names {sorted(setting)}, but the outputs are {names}.")
        return [setting.get(name, default) for name in names]
    if not isinstance(setting, list):
        return [default if setting is None else setting] * len(names)
    if len(setting) != len(names):
        raise ValueError(f"`{what}` needs one entry for each of the outputs {names}.")
    return setting


def _is(loss: Loss, name: str) -> bool:
    return loss is getattr(keras.losses, name) or loss is keras.losses.get(name)


def _metric(metric: Metric, loss: Loss, output: Tensor) -> tuple[str, Function]:
    if not isinstance(metric, str) or metric not in _SHORT_NAMES:
        found = keras.metrics.get(metric)
        name = getattr(found, "name", None) or found.__name__
        is_stock = found is getattr(keras.metrics, OLD_METRIC_NAMES.get(name, ""), None)
        return OLD_METRIC_NAMES[name] if is_stock else name, found
    if backend.int_shape(output)[-1] == 1 or _is(loss, "binary_crossentropy"):
        kind = "binary"
    else:
        kind = (
            "sparse_categorical" if _is(loss, "sparse_categorical_crossentropy") else "categorical"
        )
    name = _SHORT_NAMES[metric]
    return name, keras.metrics.get(f"{kind}_{'accuracy' if name == 'acc' else 'crossentropy'}")


class Steps(Mixin):
    # These hide read-only members of tf.keras.
    metrics = metrics_names = targets = sample_weights = _NOTHING
    _feed_targets = _feed_sample_weights = _feed_output_names = _NOTHING
    _feed_output_shapes = _feed_loss_fns = stateful_metric_functions = _NOTHING
    train_function = test_function = predict_function = _UNMADE
    _compiled_with: Any = None

    def compile(
        self,
        optimizer: Optimizer,
        loss: Loss = None,
        metrics: Structure = None,
        loss_weights: Structure = None,
        sample_weight_mode: Structure = None,
        weighted_metrics: Structure = None,
        target_tensors: Structure = None,
        **kwargs: object,
    ) -> None:
        self.optimizer = optimizers.get(optimizer)
        self.loss, self.loss_weights = loss or [], loss_weights
        self.metrics, self.weighted_metrics = metrics or [], weighted_metrics
        self.sample_weight_mode, self._function_kwargs = sample_weight_mode, kwargs
        self._compiled_with = {"loss": loss, "target_tensors": target_tensors}
        if self.outputs:
            self._connect_losses(**self._compiled_with)

    def _connect_losses(self, loss: Loss, target_tensors: Structure) -> None:
        names = self.output_names
        self.loss_functions = [keras.losses.get(each) for each in _each(loss, names, "loss")]
        self._make_targets(_each(target_tensors, names, "target_tensors"))
        self.metrics_names, self.stateful_metric_functions = ["loss"], []
        self.metrics_tensors: list[Tensor] = []
        self.metrics_updates: list[Tensor] = []
        self.stateful_metric_names: list[str] = []
        judged = [at for at, each in enumerate(self.loss_functions) if each is not None]
        factors = _each(self.loss_weights, names, "loss_weights", 1.0)
        terms = []
        with tf.name_scope("loss"):
            for at in judged:
                with tf.name_scope(f"{names[at]}_loss"):
                    value = self._score(at, self.loss_functions[at], self.sample_weights[at])
                terms.append(factors[at] * value)
                if len(names) > 1:
                    self.metrics_names.append(f"{names[at]}_loss")
                    self.metrics_tensors.append(value)
            terms += self.losses
            if not terms:
                raise ValueError("The model cannot be compiled, because it has no loss.")
            self.total_loss = sum(terms[1:], terms[0])
        with tf.name_scope("metrics"):
            for at in judged:
                self._add_metrics(at, self.metrics, None)
                self._add_metrics(at, self.weighted_metrics, self.sample_weights[at])
        self.train_function = self.test_function = self.predict_function = None
        self._collected_trainable_weights = list(self.trainable_weights)

    def _make_targets(self, given: Sequence[Tensor]) -> None:
        names = self.output_names
        modes = _each(self.sample_weight_mode, names, "sample_weight_mode")
        self.targets, self.sample_weights = [None] * len(names), [None] * len(names)
        fed = []
        for at, (name, output, target) in enumerate(zip(names, self.outputs, given)):
            if self.loss_functions[at] is None:
                continue
            if target is None:
                rank = len(backend.int_shape(output))
                target = K.placeholder(
                    None, rank, K.dtype(output), K.is_sparse(output), f"{name}_target"
                )
            self.targets[at] = target
            if K.is_sparse(target) or target.op.type == "Placeholder":
                rank = 2 if modes[at] == "temporal" else 1
                self.sample_weights[at] = K.placeholder(ndim=rank, name=f"{name}_sample_weights")
                fed.append(at)
        self._feed_targets = [self.targets[at] for at in fed]
        self._feed_sample_weights = [self.sample_weights[at] for at in fed]
        self._feed_output_names = [names[at] for at in fed]
        self._feed_loss_fns = [self.loss_functions[at] for at in fed]
        self._feed_output_shapes = [backend.int_shape(self.outputs[at]) for at in fed]

    def _score(self, at: int, function: Function, weights: Tensor) -> Tensor:
        output = self.outputs[at]
        return _mean(
            function(self.targets[at], output), weights, getattr(output, "_keras_mask", None)
        )

    def _add_metrics(self, at: int, metrics: Structure, weights: Tensor) -> None:
        output = self.output_names[at]
        if not isinstance(metrics or [], (list, dict)):
            raise TypeError(f"`metrics` must be a list or a dict, not {metrics!r}.")
        for metric in (
            to_list(metrics.get(output, [])) if isinstance(metrics, dict) else metrics or []
        ):
            name, function = _metric(metric, self.loss_functions[at], self.outputs[at])
            name = name if weights is None else f"weighted_{name}"
            name = stem = f"{output}_{name}" if len(self.outputs) > 1 else name
            repeats = 0
            while name in self.metrics_names:
                repeats += 1
                name = f"{stem}_{repeats}"
            self.metrics_names.append(name)
            self.metrics_tensors.append(self._score(at, function, weights))
            if isinstance(function, keras.layers.Layer) and function.stateful:
                self.stateful_metric_names.append(name)
                self.stateful_metric_functions.append(function)
                self.metrics_updates += function.updates

    def _step(
        self, name: str, fed: list[Tensor], outputs: list[Tensor], updates: Structure
    ) -> Function:
        phase = [] if isinstance(K.learning_phase(), int) else [K.learning_phase()]
        options = getattr(self, "_function_kwargs", {})
        inputs = [*self._feed_inputs, *fed, *phase]
        return backend.function(inputs, outputs, updates, name=name, **options)

    def _measuring_step(self, name: str, updates: Structure) -> Function:
        fed = [*self._feed_targets, *self._feed_sample_weights]
        outputs = [self.total_loss, *self.metrics_tensors]
        return self._step(name, fed, outputs, [*updates, *self.metrics_updates])

    def _make_train_function(self) -> None:
        self._check_compiled()
        if self.train_function is None:
            if len(self.trainable_weights) != len(self._collected_trainable_weights):
                warnings.warn(
                    "A change of `trainable` needs `compile` to take effect.", stacklevel=3
                )
            with tf.name_scope("training"):
                with tf.name_scope(type(self.optimizer).__name__):
                    updates = self.optimizer.get_updates(
                        params=self._collected_trainable_weights, loss=self.total_loss
                    )
                self.train_function = self._measuring_step("train_function", self.updates + updates)

    def _make_test_function(self) -> None:
        self._check_compiled()
        if self.test_function is None:
            self.test_function = self._measuring_step("test_function", self.state_updates)

    def _make_predict_function(self) -> None:
        if self.predict_function is None:
            self.predict_function = self._step(
                "predict_function", [], self.outputs, self.state_updates
            )

    def _check_compiled(self) -> None:
        if self._compiled_with is None:
            raise RuntimeError("You must compile a model before training or testing it.")

    def _arrays(
        self,
        x: Structure,
        y: Structure = None,
        sample_weight: Structure = None,
        class_weight: Mapping[Any, Any] | None = None,
        with_targets: bool = True,
    ) -> list[Any]:
        """What a step is fed: the inputs, and then the targets and their weights."""
        if not self.outputs:
            self._build_for(x)
            if self._compiled_with is not None:
                self._connect_losses(**self._compiled_with)
        shapes = list(map(backend.int_shape, self._feed_inputs)) if self._is_graph_network else None
        inputs = batches.standardize_input_data(x, self._feed_input_names, shapes, False, "input")
        if not with_targets:
            return inputs
        self._check_compiled()
        names = self._feed_output_names
        shapes = list(map(_target_shape, self._feed_loss_fns, self._feed_output_shapes))
        targets = batches.standardize_input_data(y, names, shapes, False, "target")
        for target, loss in zip(targets, self._feed_loss_fns):
            if _is(loss, "categorical_crossentropy") and target.shape[-1] == 1:
                raise ValueError(
                    "`categorical_crossentropy` needs one-hot targets. Use `to_categorical`, "
                    "or the loss `sparse_categorical_crossentropy`."
                )
        by_sample, by_class = (
            batches.by_output(each, names) for each in (sample_weight, class_weight)
        )
        ranks = map(K.ndim, self._feed_sample_weights)
        return [*inputs, *targets, *map(batches.weights_for, targets, by_sample, by_class, ranks)]

    def _run(self, step: Any, arrays: Sequence[Any], phase: int = 0) -> list[Any]:
        batches.count(arrays)  # It refuses arrays of different lengths.
        tensors = [*self._feed_inputs, *self._feed_targets, *self._feed_sample_weights]
        # Later releases feed a sparse tensor as its three parts.
        in_parts = not any(map(K.is_sparse, step.inputs))
        fed = []
        for array, tensor in zip(arrays, tensors):
            if K.is_sparse(tensor) and in_parts:
                sparse = array.tocoo()
                fed += [np.stack([sparse.row, sparse.col], 1), sparse.data, np.array(sparse.shape)]
            else:
                is_densified = hasattr(array, "toarray") and not K.is_sparse(tensor)
                fed.append(array.toarray() if is_densified else array)
        return step([*fed, phase][: len(step.inputs)])

    def train_on_batch(
        self, x: Structure, y: Structure, sample_weight: Structure = None, class_weight: Any = None
    ) -> Any:
        arrays = self._arrays(x, y, sample_weight, class_weight)
        self._make_train_function()
        return unpack_singleton(self._run(self.train_function, arrays, 1))

    def test_on_batch(self, x: Structure, y: Structure, sample_weight: Structure = None) -> Any:
        arrays = self._arrays(x, y, sample_weight)
        self._make_test_function()
        return unpack_singleton(self._run(self.test_function, arrays))

    def predict_on_batch(self, x: Structure) -> Any:
        arrays = self._arrays(x, with_targets=False)
        self._make_predict_function()
        return unpack_singleton(self._run(self.predict_function, arrays))


def _target_shape(loss: Loss, shape: Any) -> Any:
    """None for a loss of the program's own, which may take targets of any shape."""
    if _is(loss, "sparse_categorical_crossentropy"):
        if K.image_data_format() == "channels_first" and len(shape) in (4, 5):
            return (shape[0], 1, *shape[2:])
        return (*shape[:-1], 1)
    name = getattr(loss, "__name__", "")
    return shape if hasattr(keras.losses, OLD_METRIC_NAMES.get(name, name)) else None
