"""`tf.contrib.learn.Experiment`, the schedules that came before `train_and_evaluate`."""

from __future__ import annotations

import math
import os
import time
from typing import Any, Callable, Iterable, Sequence

from tfcompat.backend import private, tf
from tfcompat.companions.estimator.package import api
from tfcompat.contrib.learn.export_strategy import ExportStrategy
from tfcompat.contrib.learn.interfaces import Evaluable, Trainable
from tfcompat.contrib.learn.monitors import replace_monitors_with_hooks
from tfcompat.contrib.learn.run_config import Environment, RunConfig
from tfcompat.types import Array, Estimator, Hook, Session, Structure


class Experiment:
    """An estimator with its inputs. Each public method is a way to train or evaluate it."""

    def __init__(
        self,
        estimator: Estimator,
        train_input_fn: Callable[..., Structure],
        eval_input_fn: Callable[..., Structure],
        eval_metrics: Any = None,
        train_steps: int | None = None,
        eval_steps: int | None = 100,
        train_monitors: Sequence[Hook] | None = None,
        eval_hooks: Sequence[Hook] | None = None,
        local_eval_frequency: int | None = None,
        eval_delay_secs: float = 120,
        continuous_eval_throttle_secs: float = 60,
        min_eval_frequency: int | None = None,
        delay_workers_by_global_step: bool = False,
        export_strategies: ExportStrategy | Iterable[ExportStrategy] | None = None,
        train_steps_per_iteration: int | None = None,
        checkpoint_and_export: bool = False,
        saving_listeners: Sequence[tf.train.CheckpointSaverListener] | None = None,
        check_interval_secs: float | None = 5,
    ) -> None:
        self._is_core = isinstance(estimator, api.Estimator)
        if self._is_core:
            if eval_metrics is not None:
                raise ValueError("`eval_metrics` must be `None`: put them in the EstimatorSpec.")
        elif not (isinstance(estimator, Evaluable) and isinstance(estimator, Trainable)):
            raise ValueError(
                f"{estimator!r} is neither a tf.estimator.Estimator nor Evaluable and Trainable."
            )
        elif saving_listeners is not None:
            raise ValueError("Only a tf.estimator.Estimator takes `saving_listeners`.")
        if not isinstance(train_steps_per_iteration, (int, type(None))):
            raise ValueError("`train_steps_per_iteration` must be an integer.")
        self._estimator, self._eval_metrics = estimator, eval_metrics
        self._train_input_fn, self._eval_input_fn = train_input_fn, eval_input_fn
        self._train_steps, self._eval_steps = train_steps, eval_steps
        self._train_monitors, self._eval_hooks = list(train_monitors or ()), list(eval_hooks or ())
        self._local_eval_frequency = local_eval_frequency
        self._eval_delay_secs = eval_delay_secs
        self._continuous_eval_throttle_secs = continuous_eval_throttle_secs
        self._min_eval_frequency = 1 if min_eval_frequency is None else min_eval_frequency
        self._delay_workers_by_global_step = delay_workers_by_global_step
        self._export_strategies = _strategies(export_strategies)
        self._train_steps_per_iteration = train_steps_per_iteration
        self._checkpoint_and_export = checkpoint_and_export
        self._saving_listeners, self._check_interval_secs = saving_listeners, check_interval_secs

    estimator = property(lambda self: self._estimator)
    eval_metrics = property(lambda self: self._eval_metrics)
    train_steps = property(lambda self: self._train_steps)
    eval_steps = property(lambda self: self._eval_steps)

    def extend_train_hooks(self, additional_hooks: Sequence[Hook]) -> None:
        self._train_monitors.extend(additional_hooks)

    def reset_export_strategies(
        self, new_export_strategies: ExportStrategy | Iterable[ExportStrategy] | None = None
    ) -> tuple[ExportStrategy, ...]:
        """Replace the export strategies, and return the old ones."""
        old, self._export_strategies = self._export_strategies, _strategies(new_export_strategies)
        return old

    def train(self, delay_secs: float | None = None) -> Estimator:
        """Train up to `train_steps`. By default, later workers of a cluster start later."""
        config, hooks = self._estimator.config, []
        if config.cluster_spec and config.master:
            if not isinstance(config, RunConfig):
                raise ValueError("On a cluster, an Experiment needs a tf.contrib.learn.RunConfig.")
            if config.environment not in (Environment.LOCAL, Environment.GOOGLE):
                self._start_server()
        task = config.task_id or 0
        if delay_secs is None and self._delay_workers_by_global_step:
            hooks.append(tf.train.GlobalStepWaiterHook(int(8000 * math.log(task + 1))))
        else:
            time.sleep(min(60, 5 * task) if delay_secs is None else delay_secs)
        return self._fit(hooks, max_steps=self._train_steps)

    def evaluate(
        self, delay_secs: float | None = None, name: str | None = None
    ) -> dict[str, Array]:
        time.sleep(self._eval_delay_secs if delay_secs is None else delay_secs)
        return self._score(name or "one_pass")

    def train_and_evaluate(self) -> tuple[dict[str, Array] | None, list[object] | None]:
        """Train, scoring new checkpoints on the way. Returns the last scores and exports."""
        return self._train_watched(self._min_eval_frequency)

    def local_run(self) -> tuple[dict[str, Array] | None, list[object] | None]:
        return self._train_watched(self._local_eval_frequency)

    def continuous_eval(
        self,
        delay_secs: float | None = None,
        throttle_delay_secs: float | None = None,
        evaluate_checkpoint_only_once: bool = True,
        continuous_eval_predicate_fn: Callable[..., bool] | None = None,
        name: str = "continuous",
    ) -> None:
        """Score and export each checkpoint that another process writes, until training ends."""

        def score(checkpoint: str) -> dict[str, Array]:
            scores = self._score(name, checkpoint) or {}
            self._maybe_export(scores, checkpoint)
            return scores

        pauses = delay_secs, throttle_delay_secs
        self._follow(score, *pauses, evaluate_checkpoint_only_once, continuous_eval_predicate_fn)

    def continuous_eval_on_train_data(
        self,
        delay_secs: float | None = None,
        throttle_delay_secs: float | None = None,
        continuous_eval_predicate_fn: Callable[..., bool] | None = None,
        name: str = "continuous_on_train_data",
    ) -> None:
        def score(checkpoint: str) -> dict[str, Array]:
            return self._score(name, checkpoint, input_fn=self._train_input_fn) or {}

        self._follow(score, delay_secs, throttle_delay_secs, True, continuous_eval_predicate_fn)

    def continuous_train_and_eval(
        self, continuous_eval_predicate_fn: Callable[..., bool] | None = None
    ) -> tuple[dict[str, Array] | None, list[object] | None]:
        """Train, score and export in turns."""
        steps = self._train_steps_per_iteration
        if steps is None:
            steps = 1000 if self._train_steps is None else self._train_steps // 10
        scores = exports = checkpoint = None
        while self._goes_on(continuous_eval_predicate_fn, scores, checkpoint):
            self._fit([], steps=steps)
            checkpoint = self._latest_checkpoint()
            scores = self._score("one_pass", checkpoint)
            exports = self._maybe_export(scores)
        return scores, exports

    def run_std_server(self) -> None:
        self._start_server().join()

    def test(self) -> dict[str, Array]:
        """Train, score and export for a single step."""
        self._fit([], steps=1)
        scores = self._score("one_pass", steps=1, hooks=None)
        self._maybe_export(scores)
        return scores

    def _fit(self, hooks: list[Hook], **limit: int | None) -> Estimator:
        hooks, listeners = self._train_monitors + hooks, self._saving_listeners
        limit = {"steps": None, "max_steps": None, **limit}
        if not self._is_core:
            return self._estimator.fit(input_fn=self._train_input_fn, monitors=hooks, **limit)
        hooks = replace_monitors_with_hooks(hooks, self._estimator)
        return self._estimator.train(
            input_fn=self._train_input_fn, hooks=hooks, saving_listeners=listeners, **limit
        )

    def _score(
        self, name: str | None, checkpoint: str | None = None, **changes: Any
    ) -> dict[str, Array]:
        options = dict(input_fn=self._eval_input_fn, steps=self._eval_steps, hooks=self._eval_hooks)
        if not self._is_core:
            options["metrics"] = self._eval_metrics
        options.update(changes)
        return self._estimator.evaluate(name=name, checkpoint_path=checkpoint, **options)

    def _latest_checkpoint(self) -> Any:
        return tf.train.latest_checkpoint(self._estimator.model_dir)

    def _maybe_export(
        self, eval_result: dict[str, Array] | None, checkpoint_path: str | None = None
    ) -> list[object]:
        def folder(strategy: ExportStrategy) -> bytes:
            return os.fsencode(os.path.join(self._estimator.model_dir, "export", strategy.name))

        return [
            each.export(self._estimator, folder(each), checkpoint_path, eval_result)
            for each in self._export_strategies
        ]

    def _train_watched(
        self, every_steps: int | None
    ) -> tuple[dict[str, Array] | None, list[object] | None]:
        config, given = self._estimator.config, self._train_monitors
        periods = config.save_checkpoints_secs, config.save_checkpoints_steps
        listener = _Exports(self) if self._checkpoint_and_export and any(periods) else None
        if listener:
            folder = self._estimator.model_dir
            saver = tf.train.CheckpointSaverHook(folder, *periods, listeners=[listener])
            self._train_monitors = [*given, saver]
        elif every_steps and config.is_chief:
            self._train_monitors = [*given, _Validates(self, every_steps)]
        try:
            self.train(delay_secs=0)
        finally:
            self._train_monitors = given
        if listener:
            return listener.scores, listener.exports
        scores = self._score(None)
        return scores, self._maybe_export(scores)

    def _follow(
        self,
        score: Callable[[str], dict[str, Array]],
        delay: float | None,
        throttle: float | None,
        only_once: bool,
        wish: Callable[..., bool] | None,
    ) -> None:
        time.sleep(self._eval_delay_secs if delay is None else delay)
        throttle = self._continuous_eval_throttle_secs if throttle is None else throttle
        scores = scored = None
        while self._goes_on(wish, scores, scored):
            next_turn = time.time() + throttle
            latest, scores = self._latest_checkpoint(), {}
            if latest and not (only_once and latest == scored):
                scores, scored = score(latest), latest
            time.sleep(max(0, next_turn - time.time()))

    def _goes_on(
        self,
        predicate: Callable[..., bool] | None,
        scores: dict[str, Array] | None,
        checkpoint: str | None,
    ) -> bool:
        if predicate is not None:
            if not callable(predicate):
                raise ValueError("`continuous_eval_predicate_fn` must be a callable or None.")
            wants_path = "checkpoint_path" in private.fn_args(predicate)
            if not predicate(scores, **({"checkpoint_path": checkpoint} if wants_path else {})):
                return False
        step = scores and scores.get("global_step")
        return not (step and self._train_steps and step >= self._train_steps)

    def _start_server(self) -> tf.train.Server:
        config = self._estimator.config
        if not (config.cluster_spec and config.task_type and config.master):
            raise ValueError("A server needs TF_CONFIG to name the cluster and this task.")
        task = dict(job_name=config.task_type, task_index=config.task_id)
        # Looked up late, so that a program's test can put a fake server in its place.
        make = private.server_lib.Server
        server = make(config.cluster_spec, config=config.tf_config, start=False, **task)
        server.start()
        return server


def _strategies(
    given: ExportStrategy | Iterable[ExportStrategy] | None,
) -> tuple[ExportStrategy, ...]:
    strategies = (given,) if isinstance(given, ExportStrategy) else tuple(given or ())
    if not all(isinstance(each, ExportStrategy) for each in strategies):
        raise ValueError(f"`export_strategies` must hold only ExportStrategy objects: {given}")
    return strategies


class _Exports(tf.train.CheckpointSaverListener):
    scores = exports = _scored = None

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment

    def after_save(self, session: Session, global_step_value: int) -> None:
        latest = self._experiment._latest_checkpoint()
        if latest and latest != self._scored:
            self._scored = latest
            self.scores = self._experiment._score("intermediate_export", latest)
            self.exports = self._experiment._maybe_export(self.scores, latest)


class _Validates(tf.train.SessionRunHook):
    """At the first step and every so many after it, scores the latest checkpoint if it is new."""

    def __init__(self, experiment: Experiment, every_steps: int) -> None:
        self._experiment, self._every_steps = experiment, every_steps
        self._due_step, self._due_time, self._scored = 0, -math.inf, None

    def after_run(
        self, run_context: tf.train.SessionRunContext, run_values: tf.train.SessionRunValues
    ) -> None:
        step = run_context.session.run(tf.train.get_global_step())
        if step < self._due_step:
            return
        self._due_step = step + self._every_steps
        if time.monotonic() < self._due_time:
            return
        self._due_time = time.monotonic() + (self._experiment._check_interval_secs or 0)
        latest = self._experiment._latest_checkpoint()
        if latest and latest != self._scored:
            self._scored = latest
            self._experiment._score(None, latest)
