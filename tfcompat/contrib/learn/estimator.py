"""The estimator that came before `tf.estimator.Estimator`, and that also takes arrays."""

from __future__ import annotations

import contextlib
import copy
import os
import tempfile
from typing import Any, Callable, Iterator, Mapping, NamedTuple, Sequence

import numpy as np

from tfcompat.backend import private, tf
from tfcompat.companions.estimator.package import source
from tfcompat.companions.loader import load
from tfcompat.contrib.layers.columns.numeric import infer_real_valued_columns
from tfcompat.contrib.learn import serving, signatures
from tfcompat.contrib.learn.data_feeder import setup_train_data_feeder
from tfcompat.contrib.learn.interfaces import Evaluable, Trainable
from tfcompat.contrib.learn.metric_spec import metric_ops
from tfcompat.contrib.learn.mode_keys import ModeKeys
from tfcompat.contrib.learn.model_fn import ModelFnOps
from tfcompat.contrib.learn.monitors import replace_monitors_with_hooks
from tfcompat.contrib.learn.run_config import RunConfig
from tfcompat.core.patching import Function
from tfcompat.errors import UnsupportedError
from tfcompat.types import Array, FeatureColumn, Graph, Hook, Session, Structure

InputFn = Callable[[], Structure]
Metrics = Mapping[Any, object]


class NotFittedError(ValueError, AttributeError):
    """The estimator has no checkpoint yet."""


class GraphRewriteSpec(NamedTuple):
    tags: Sequence[str]
    transforms: Sequence[str]


class _HasParameters:
    """Gives scikit-learn's tools the public attributes."""

    def get_params(self, deep: bool = True) -> dict[str, object]:
        found = {k: v for k, v in vars(self).items() if not (k.startswith("_") or callable(v))}
        for key, value in list(found.items()):
            if deep and hasattr(value, "get_params"):
                found.update({f"{key}__{k}": v for k, v in value.get_params().items()})
        return found

    def set_params(self, **params: object) -> _HasParameters:
        for path, value in params.items():
            key, _, rest = path.partition("__")
            if key not in self.get_params():
                raise ValueError(f"Invalid parameter {key} for estimator {type(self).__name__}.")
            getattr(self, key).set_params(**{rest: value}) if rest else setattr(self, key, value)
        return self

    def __repr__(self) -> str:
        listed = ", ".join(f"{key}={value}" for key, value in self.get_params(False).items())
        return f"{type(self).__name__}({listed})"


class BaseEstimator(_HasParameters, Evaluable, Trainable):
    """A subclass supplies `_get_train_ops`, `_get_eval_ops` and `_get_predict_ops`."""

    _get_train_ops: Callable[..., ModelFnOps]
    _get_eval_ops: Callable[..., ModelFnOps]
    _get_predict_ops: Callable[..., ModelFnOps]

    def __init__(self, model_dir: str | None = None, config: RunConfig | None = None) -> None:
        config = config or RunConfig()
        if model_dir and config.model_dir and model_dir != config.model_dir:
            raise ValueError(f"model_dir is {model_dir!r}, but RunConfig has {config.model_dir!r}.")
        self._model_dir: str = model_dir or config.model_dir or tempfile.mkdtemp()
        self._config = config if config.model_dir else config.replace(model_dir=self._model_dir)
        self._session_config = config.session_config or tf.ConfigProto(allow_soft_placement=True)
        self._features_info: Structure = None
        self._labels_info: Structure = None

    @property
    def config(self) -> RunConfig:
        copied: RunConfig = copy.deepcopy(self._config)
        return copied

    @property
    def model_dir(self) -> str:
        return self._model_dir

    def fit(
        self,
        x: Structure = None,
        y: Structure = None,
        input_fn: InputFn | None = None,
        steps: int | None = None,
        batch_size: int | None = None,
        monitors: Sequence[Hook] | None = None,
        max_steps: int | None = None,
    ) -> BaseEstimator:
        if steps is not None and max_steps is not None:
            raise ValueError("Can not provide both steps and max_steps.")
        input_fn, feed_fn = _inputs(x, y, input_fn, None, batch_size, is_training=True)
        is_saved = max_steps is not None and tf.train.latest_checkpoint(self._model_dir)
        if is_saved and self.get_variable_value("global_step") >= max_steps:
            return self
        hooks = _feeding(feed_fn) + replace_monitors_with_hooks(monitors, self)
        if steps is not None or max_steps is not None:
            hooks.append(tf.train.StopAtStepHook(steps, max_steps))
        tf.logging.info("Loss for final step: %s.", self._train_model(input_fn, hooks))
        return self

    def partial_fit(
        self,
        x: Structure = None,
        y: Structure = None,
        input_fn: InputFn | None = None,
        steps: int = 1,
        batch_size: int | None = None,
        monitors: Sequence[Hook] | None = None,
    ) -> BaseEstimator:
        return self.fit(x, y, input_fn, steps, batch_size, monitors)

    def evaluate(
        self,
        x: Structure = None,
        y: Structure = None,
        input_fn: InputFn | None = None,
        feed_fn: InputFn | None = None,
        batch_size: int | None = None,
        steps: int | None = None,
        metrics: Metrics | None = None,
        name: str | None = None,
        checkpoint_path: str | None = None,
        hooks: Sequence[Hook] | None = None,
        log_progress: bool = True,
    ) -> dict[str, Array]:
        input_fn, feed_fn = _inputs(x, y, input_fn, feed_fn, batch_size)
        if not isinstance(metrics, (dict, type(None))):
            raise ValueError(f"Metrics must be None or a dict, and not {metrics}.")
        checkpoint = checkpoint_path or self._latest_checkpoint()
        evaluation = load("tf_slim.training.evaluation")
        with self._new_graph():
            model = self._get_eval_ops(*self._checked(*input_fn()), metrics)
            values, updates = {}, []
            for key, each in model.eval_metric_ops.items():
                is_streaming = isinstance(each, (list, tuple)) and len(each) == 2
                values[key] = each[0] if is_streaming else each
                updates += [each[1]] if is_streaming else []
            hooks = [*(hooks or ()), *_feeding(feed_fn)]
            if steps:
                hooks.append(evaluation.StopAfterNEvalsHook(steps))
            scores: dict[str, Array] = evaluation.evaluate_once(
                checkpoint,
                self._config.evaluation_master,
                model.scaffold,
                eval_ops=tf.group(*updates) if updates else None,
                final_ops={**values, "global_step": tf.train.get_global_step()},
                hooks=hooks,
                config=self._session_config,
            )
            folder = os.path.join(self._model_dir, f"eval_{name}" if name else "eval")
            source("estimator:_write_dict_to_summary")(folder, scores, scores["global_step"])
        return scores

    def predict(
        self,
        x: Structure = None,
        input_fn: InputFn | None = None,
        batch_size: int | None = None,
        outputs: Sequence[str] | None = None,
        as_iterable: bool = True,
        iterate_batches: bool = False,
    ) -> Structure:
        """An iterator over the rows. Without `as_iterable`, all of `x`, or one batch."""
        input_fn, feed_fn = _inputs(x, None, input_fn, None, batch_size)
        if x is not None and not as_iterable:
            return _joined(list(self._batches(input_fn, feed_fn, None)))
        batches = self._batches(input_fn, feed_fn, outputs)
        if not as_iterable:
            with contextlib.closing(batches):
                return next(batches, None)
        return batches if iterate_batches else (row for each in batches for row in _rows(each))

    def get_variable_value(self, name: str) -> Array:
        return tf.train.load_variable(self._model_dir, name)

    def get_variable_names(self) -> list[str]:
        return [name for name, _ in tf.train.list_variables(self._model_dir)]

    def export(self, *args: object, **kwargs: object) -> None:
        raise UnsupportedError(
            "An estimator's export() wrote a session bundle, which TensorFlow no longer loads. "
            "Use export_savedmodel()."
        )

    def _latest_checkpoint(self) -> str:
        found: str | None = tf.train.latest_checkpoint(self._model_dir)
        if not found:
            raise NotFittedError(f"There is no trained model at {self._model_dir}.")
        return found

    @contextlib.contextmanager
    def _new_graph(self, placer: Function | None = None) -> Iterator[Graph]:
        with tf.Graph().as_default() as graph, graph.device(placer):
            tf.set_random_seed(self._config.tf_random_seed)
            tf.train.create_global_step()
            yield graph

    def _checked(self, features: Structure, labels: Structure) -> tuple[Structure, Structure]:
        """The inputs, if they are like those of earlier calls."""
        self._features_info = _agreed("Features", features, self._features_info)
        if labels is not None:
            self._labels_info = _agreed("Labels", labels, self._labels_info)
        return features, labels

    def _placer(self) -> Function | None:
        config = self._config
        if not config.num_ps_replicas:
            return None
        task = f"/job:{config.task_type}/task:{config.task_id}" if config.task_type else None
        placer: Function = tf.train.replica_device_setter(
            config.num_ps_replicas, worker_device=task or "/job:worker", cluster=config.cluster_spec
        )
        return placer

    def _train_model(self, input_fn: InputFn, hooks: list[Hook]) -> Array:
        config, loss = self._config, None
        with self._new_graph(self._placer()):
            model = self._get_train_ops(*self._checked(*input_fn()))
            tf.add_to_collection(tf.GraphKeys.LOSSES, model.loss)
            logged = {"loss": model.loss, "step": tf.train.get_global_step()}
            watchers = [tf.train.NanTensorHook(model.loss), tf.train.LoggingTensorHook(logged, 100)]
            hooks = hooks + watchers + model.training_hooks
            scaffold, chiefs = model.scaffold or tf.train.Scaffold(), model.training_chief_hooks
            if not (scaffold.saver or tf.get_collection(tf.GraphKeys.SAVERS)):
                saver = tf.train.Saver(
                    sharded=True,
                    max_to_keep=config.keep_checkpoint_max,
                    keep_checkpoint_every_n_hours=config.keep_checkpoint_every_n_hours,
                    defer_build=True,
                    save_relative_paths=True,
                )
                tf.add_to_collection(tf.GraphKeys.SAVERS, saver)
            periods = config.save_checkpoints_secs, config.save_checkpoints_steps
            saving = tf.train.CheckpointSaverHook
            if any(periods) and not any(isinstance(each, saving) for each in hooks + chiefs):
                chiefs = [saving(self._model_dir, *periods, scaffold=scaffold), *chiefs]
            with tf.train.MonitoredTrainingSession(
                config.master,
                config.is_chief,
                self._model_dir,
                scaffold,
                hooks,
                chiefs,
                save_checkpoint_secs=0,
                save_summaries_steps=config.save_summary_steps,
                config=self._session_config,
            ) as session:
                while not session.should_stop():
                    _, loss = session.run([model.train_op, model.loss])
        return loss

    def _batches(
        self, input_fn: InputFn, feed_fn: InputFn | None, outputs: Sequence[str] | None
    ) -> Any:
        """A generator of predictions, whose model is built and restored at once."""
        checkpoint = self._latest_checkpoint()
        with self._new_graph() as graph:
            given = input_fn()
            model = self._get_predict_ops(given[0] if isinstance(given, (list, tuple)) else given)
            wanted = _chosen(model.predictions, outputs)
            creator = tf.train.ChiefSessionCreator(
                model.scaffold, "", self._session_config, checkpoint_filename_with_path=checkpoint
            )
            goes_on = feed_fn or graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
            return _runs(tf.train.MonitoredSession(creator), wanted, feed_fn, bool(goes_on))


class Estimator(BaseEstimator):
    """`model_fn(features, labels)` may also ask for `mode`, `params`, `config` and `model_dir`.

    It returns a `ModelFnOps`, or the predictions, the loss and the training op.
    """

    def __init__(
        self,
        model_fn: Function | None = None,
        model_dir: str | None = None,
        config: RunConfig | None = None,
        params: Structure = None,
        feature_engineering_fn: Function | None = None,
    ) -> None:
        super().__init__(model_dir, config)
        if model_fn and params is not None and "params" not in private.fn_args(model_fn):
            raise ValueError(f"There are params, but {model_fn} has no `params` argument.")
        self._model_fn: Any = model_fn
        self.params, self._feature_engineering_fn = params, feature_engineering_fn

    @property
    def model_fn(self) -> Function:
        def model_fn(features: Structure, labels: Structure, mode: str, config: Any) -> ModelFnOps:
            return self._call_model_fn(features, labels, mode, config=config)

        return model_fn

    def _call_model_fn(
        self,
        features: Structure,
        labels: Structure,
        mode: str,
        metrics: Metrics | None = None,
        config: RunConfig | None = None,
    ) -> ModelFnOps:
        if self._feature_engineering_fn:
            features, labels = self._feature_engineering_fn(features, labels)
        offered = dict(mode=mode, params=self.params, model_dir=self.model_dir)
        offered["config"] = config or self.config
        asked = {key: offered[key] for key in private.fn_args(self._model_fn) if key in offered}
        result = self._model_fn(features, labels, **asked)
        if not isinstance(result, ModelFnOps) and len(result) != 3:
            raise ValueError("model_fn must return a ModelFnOps, or (predictions, loss, train_op).")
        model = result if isinstance(result, ModelFnOps) else ModelFnOps(mode, *result)
        model.eval_metric_ops.update(metric_ops(metrics or {}, features, labels, model.predictions))
        return model

    def _get_train_ops(self, features: Structure, labels: Structure) -> ModelFnOps:
        return self._call_model_fn(features, labels, ModeKeys.TRAIN)

    def _get_eval_ops(
        self, features: Structure, labels: Structure, metrics: Metrics | None
    ) -> ModelFnOps:
        model = self._call_model_fn(features, labels, ModeKeys.EVAL, metrics)
        if "loss" not in model.eval_metric_ops:
            model.eval_metric_ops["loss"] = tf.metrics.mean(model.loss)
        return model

    def _get_predict_ops(self, features: Structure) -> ModelFnOps:
        # Many model functions build their loss in every mode.
        labels = signatures.placeholders(self._labels_info)
        return self._call_model_fn(features, labels, ModeKeys.INFER)

    def export_savedmodel(
        self,
        export_dir_base: str | bytes,
        serving_input_fn: Callable[[], serving.InputFnOps],
        default_output_alternative_key: str | None = None,
        assets_extra: Mapping[str, str] | None = None,
        as_text: bool = False,
        checkpoint_path: str | None = None,
        graph_rewrite_specs: Sequence[GraphRewriteSpec] = (GraphRewriteSpec(["serve"], []),),
        strip_default_attrs: bool = False,
    ) -> bytes:
        """Write a SavedModel into a new folder that is named by the time, and return that."""
        if serving_input_fn is None:
            raise ValueError("serving_input_fn must be defined.")
        if not graph_rewrite_specs or graph_rewrite_specs[0].transforms:
            raise ValueError("The first of graph_rewrite_specs must have no transforms.")
        if graph_rewrite_specs[1:]:
            raise UnsupportedError("An export holds one graph. Give one of graph_rewrite_specs.")
        checkpoint = checkpoint_path or self._latest_checkpoint()
        folders = source("export.export_lib")
        folder: bytes = folders.get_timestamped_export_dir(export_dir_base)
        unfinished = folders.get_temp_export_dir(folder)
        with self._new_graph():
            inputs, features = serving.get_input_alternatives(serving_input_fn())
            for key in features if isinstance(features, dict) else ():
                tf.add_to_collection("input_feature_keys", key)
            model = self._call_model_fn(features, None, ModeKeys.INFER)
            outputs = serving.get_output_alternatives(model, default_output_alternative_key)
            builder = tf.saved_model.builder.SavedModelBuilder(unfinished)
            with tf.Session() as session:
                saver = getattr(model.scaffold, "saver", None) or tf.train.Saver(sharded=True)
                saver.restore(session, checkpoint)
                builder.add_meta_graph_and_variables(
                    session,
                    graph_rewrite_specs[0].tags,
                    serving.build_all_signature_defs(inputs, *outputs),
                    tf.get_collection(tf.GraphKeys.ASSET_FILEPATHS),
                    main_op=tf.group(tf.local_variables_initializer(), tf.tables_initializer()),
                    strip_default_attrs=strip_default_attrs,
                )
            builder.save(as_text)
        for name, original in (assets_extra or {}).items():
            target = os.path.join(os.fsdecode(unfinished), "assets.extra", os.fsdecode(name))
            tf.gfile.MakeDirs(os.path.dirname(target))
            tf.gfile.Copy(original, target)
        tf.gfile.Rename(unfinished, folder)
        return folder


class SKCompat(_HasParameters):
    """An estimator with scikit-learn's methods."""

    def __init__(self, estimator: BaseEstimator) -> None:
        self._estimator = estimator

    def fit(
        self,
        x: Structure,
        y: Structure,
        batch_size: int | None = 128,
        steps: int | None = None,
        max_steps: int | None = None,
        monitors: Sequence[Hook] | None = None,
    ) -> SKCompat:
        input_fn, feed_fn = _inputs(x, y, None, None, batch_size, is_training=True)
        hooks = [*_feeding(feed_fn), *(monitors or ())]
        self._estimator.fit(input_fn=input_fn, steps=steps, max_steps=max_steps, monitors=hooks)
        return self

    def score(
        self,
        x: Structure,
        y: Structure,
        batch_size: int | None = 128,
        steps: int | None = None,
        metrics: Metrics | None = None,
        name: str | None = None,
    ) -> dict[str, Array]:
        return BaseEstimator.evaluate(
            self._estimator, x, y, batch_size=batch_size, steps=steps, metrics=metrics, name=name
        )

    def predict(
        self, x: Structure, batch_size: int | None = 128, outputs: Sequence[str] | None = None
    ) -> Structure:
        inputs = _inputs(x, None, None, None, batch_size)
        return _joined(list(self._estimator._batches(*inputs, outputs)))


def infer_real_valued_columns_from_input_fn(input_fn: InputFn) -> list[FeatureColumn]:
    with tf.Graph().as_default():
        return infer_real_valued_columns(input_fn()[0])


def infer_real_valued_columns_from_input(x: Structure) -> list[FeatureColumn]:
    return infer_real_valued_columns_from_input_fn(_inputs(x, None, None, None, None)[0])


def _inputs(
    x: Structure,
    y: Structure,
    input_fn: InputFn | None,
    feed_fn: InputFn | None,
    batch_size: int | None,
    is_training: bool = False,
) -> tuple[InputFn, InputFn | None]:
    """The function that builds the inputs, and the one that feeds them."""
    if input_fn is not None:
        if x is not None or y is not None or batch_size is not None:
            raise ValueError("Can not provide both input_fn and x, y or batch_size.")
        return input_fn, feed_fn
    if x is None:
        raise ValueError("Either x or input_fn must be provided.")
    if isinstance(x, tf.Tensor) or isinstance(y, tf.Tensor):
        raise ValueError("Inputs cannot be tensors. Build them in an input_fn.")
    if feed_fn is not None:
        raise ValueError("Can not provide both feed_fn and x.")
    epochs = None if is_training else 1
    feeder = setup_train_data_feeder(x, y, None, batch_size, is_training, epochs)
    return feeder.input_builder, feeder.get_feed_dict_fn()


def _feeding(feed_fn: InputFn | None) -> list[Hook]:
    return [tf.train.FeedFnHook(feed_fn)] if feed_fn else []


def _agreed(role: str, tensors: Structure, known: Structure) -> Structure:
    given = signatures.describe(tensors)
    if known is not None and not signatures.fits(given, known):
        raise ValueError(f"{role} are incompatible with earlier ones: {given} after {known}.")
    return given if known is None else known


def _chosen(predictions: Structure, outputs: Sequence[str] | None) -> Structure:
    if not outputs:
        return predictions
    keys = list(predictions) if isinstance(predictions, dict) else []
    chosen = {key: predictions[key] for key in keys if key in outputs}
    if not chosen:
        raise ValueError(f"None of the outputs {outputs} is among the model's: {keys}.")
    return chosen


def _runs(
    session: Session, fetches: Structure, feed_fn: InputFn | None, goes_on: bool
) -> Iterator[Structure]:
    """With neither queues nor feeds, a second run would repeat the first."""
    with session:
        while not session.should_stop():
            yield session.run(fetches, feed_fn and feed_fn())
            if not goes_on:
                return


def _rows(batch: Structure) -> Iterator[Structure]:
    if not isinstance(batch, dict):
        return iter(batch)
    count = len(next(iter(batch.values())))
    return ({key: values[row] for key, values in batch.items()} for row in range(count))


def _joined(batches: list[Structure]) -> Structure:
    if not isinstance(batches[0], dict):
        return np.concatenate(batches)
    return {key: np.concatenate([each[key] for each in batches]) for key in batches[0]}
