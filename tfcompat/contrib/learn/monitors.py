"""Monitors, which watched training before there were session hooks. Steps count from 1."""

from __future__ import annotations

import copy
import math
import os
import time
from typing import Any, Callable, Iterable, Mapping, Sequence

import numpy as np

from tfcompat.backend import private, tf
from tfcompat.companions.estimator.package import api
from tfcompat.types import Array, Estimator, Hook, Session, Structure, Tensor

Outputs = Mapping[Any, Array]


class NanLossDuringTrainingError(RuntimeError):
    def __str__(self) -> str:
        return "NaN loss during training."


class BaseMonitor:
    """`step_begin` lists tensors, whose values `step_end` gets. That returns True to stop."""

    def __init__(self) -> None:
        self._begun = False
        self._estimator: Estimator = None
        self._max_steps: int | None = None
        self._current_epoch: int | None = None
        self._current_step: int | None = None

    @property
    def run_on_all_workers(self) -> bool:
        return False

    def set_estimator(self, estimator: Estimator) -> None:
        _require(estimator is not None, "Missing estimator.")
        self._estimator = estimator

    def begin(self, max_steps: int | None = None) -> None:
        _require(not self._begun, "The monitor has already begun.")
        self._begun, self._max_steps = True, max_steps

    def end(self, session: Session = None) -> None:
        _require(self._begun, "The monitor has not begun.")
        self._begun, self._max_steps = False, None

    def epoch_begin(self, epoch: int) -> None:
        _require(self._current_epoch is None and epoch >= 0, f"Epoch {epoch} cannot begin.")
        self._current_epoch = epoch

    def epoch_end(self, epoch: int) -> None:
        _require(epoch == self._current_epoch, f"Epoch {epoch} has not begun.")
        self._current_epoch = None

    def step_begin(self, step: int) -> list[Tensor]:
        last = math.inf if self._max_steps is None else self._max_steps
        _require(0 <= step <= last, f"Invalid step {step}.")
        self._current_step = step
        return []

    def step_end(self, step: int, output: Outputs) -> bool:
        _require(step == self._current_step, f"Step {step} has not begun.")
        self._current_step = None
        return False

    def post_step(self, step: int, session: Session) -> None:
        """Called after `step_end`, when the session may be used."""


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise ValueError(message)


def _value(outputs: Outputs, asked: Tensor) -> Array:
    return outputs[asked if asked in outputs else asked.name]


def _log(title: str, values: Mapping[str, Array]) -> None:
    listed = ", ".join(f"{key} = {value!s}" for key, value in values.items())
    tf.logging.info("%s: %s", title, listed)


class EveryN(BaseMonitor):
    """Calls its `every_n_` methods in the first steps, and then at intervals."""

    def __init__(self, every_n_steps: int = 100, first_n_steps: int = 1) -> None:
        super().__init__()
        self._every_n_steps, self._first_n_steps = every_n_steps, first_n_steps
        self._last_active_step, self._is_due = 0, False
        self._last_successful_step: Any = None

    def every_n_step_begin(self, step: int) -> list[Tensor]:
        return []

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        return False

    def every_n_post_step(self, step: int, session: Session) -> None:
        """Also called for the last step."""

    def step_begin(self, step: int) -> list[Tensor]:
        super().step_begin(step)
        is_resting = self._first_n_steps < step < self._last_active_step + self._every_n_steps
        self._is_due = not is_resting or step == self._max_steps
        return self.every_n_step_begin(step) if self._is_due else []

    def step_end(self, step: int, output: Outputs) -> bool:
        super().step_end(step, output)
        return self._is_due and self.every_n_step_end(step, output)

    def post_step(self, step: int, session: Session) -> None:
        if self._is_due:
            self.every_n_post_step(step, session)
            self._last_active_step = step
        self._last_successful_step = step

    def end(self, session: Session = None) -> None:
        super().end(session)
        if self._last_successful_step != self._last_active_step:
            self.every_n_post_step(self._last_successful_step, session)


class StopAtStep(BaseMonitor):
    def __init__(self, num_steps: int | None = None, last_step: int | None = None) -> None:
        super().__init__()
        _require((num_steps is None) != (last_step is None), "Give num_steps or last_step.")
        self._num_steps: Any = num_steps
        self._last_step: Any = last_step

    @property
    def run_on_all_workers(self) -> bool:
        return True

    def step_begin(self, step: int) -> list[Tensor]:
        if self._last_step is None:
            self._last_step = step + self._num_steps - 1
        return super().step_begin(step)

    def step_end(self, step: int, output: Outputs) -> bool:
        return super().step_end(step, output) or bool(step >= self._last_step)


class PrintTensor(EveryN):
    """Logs tensors, which are given by name, in a list or in a dict from their labels."""

    _title = "Step"

    def __init__(self, tensor_names: Structure, every_n: int = 100, first_n: int = 1) -> None:
        super().__init__(every_n, first_n)
        is_labelled = isinstance(tensor_names, dict)
        self._tensor_names = tensor_names if is_labelled else {each: each for each in tensor_names}

    def every_n_step_begin(self, step: int) -> list[Tensor]:
        return list(self._tensor_names.values())

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        values = {tag: outputs[each] for tag, each in self._tensor_names.items() if each in outputs}
        _log(f"{self._title} {step}", values)
        return False


class LoggingTrainable(PrintTensor):
    _title = "Logging Trainable: Step"

    def __init__(self, scope: str | None = None, every_n: int = 100, first_n: int = 1) -> None:
        super().__init__([], every_n, first_n)
        self._scope = scope

    def begin(self, max_steps: int | None = None) -> None:
        super().begin(max_steps)
        variables = tf.trainable_variables(self._scope)
        self._tensor_names = {each.name: each.value().name for each in variables}


class CaptureVariable(EveryN):
    """Keeps a tensor's `values` by step."""

    def __init__(self, var_name: str, every_n: int = 100, first_n: int = 1) -> None:
        super().__init__(every_n, first_n)
        self._var_name = var_name
        self.values: dict[int, Array] = {}

    def every_n_step_begin(self, step: int) -> list[Tensor]:
        return [self._var_name]

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        self.values[step] = _value(outputs, self._var_name)
        return False


class NanLoss(EveryN):
    def __init__(
        self, loss_tensor: Tensor, every_n_steps: int = 100, fail_on_nan_loss: bool = True
    ) -> None:
        super().__init__(every_n_steps)
        self._loss, self._fails = loss_tensor, fail_on_nan_loss

    def every_n_step_begin(self, step: int) -> list[Tensor]:
        return [self._loss]

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        if not np.isnan(_value(outputs, self._loss)):
            return False
        if self._fails:
            raise NanLossDuringTrainingError
        tf.logging.warning("Training stops, because the loss is NaN.")
        return True


class _Writing(EveryN):
    def __init__(self, every_n_steps: int, folder: str | None, writer: Any) -> None:
        super().__init__(every_n_steps)
        self._summary_writer = writer or (folder and tf.summary.FileWriterCache.get(folder))

    def set_estimator(self, estimator: Estimator) -> None:
        super().set_estimator(estimator)
        if not self._summary_writer:
            self._summary_writer = tf.summary.FileWriterCache.get(estimator.model_dir)

    def _write(self, summary: object, step: int) -> None:
        if self._summary_writer:
            self._summary_writer.add_summary(summary, step)

    def end(self, session: Session = None) -> None:
        super().end(session)
        if self._summary_writer:
            self._summary_writer.flush()


class SummarySaver(_Writing):
    def __init__(
        self,
        summary_op: Tensor,
        save_steps: int = 100,
        output_dir: str | None = None,
        summary_writer: tf.summary.FileWriter | None = None,
        scaffold: tf.train.Scaffold | None = None,
    ) -> None:
        super().__init__(save_steps, output_dir, summary_writer)
        self._summary_op, self._scaffold = summary_op, scaffold

    def every_n_step_begin(self, step: int) -> list[Tensor]:
        if self._summary_op is None and self._scaffold is not None:
            self._summary_op = self._scaffold.summary_op
        return [] if self._summary_op is None else [self._summary_op]

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        if self._summary_op is not None:
            self._write(_value(outputs, self._summary_op), step)
        return False


class StepCounter(_Writing):
    def __init__(
        self,
        every_n_steps: int = 100,
        output_dir: str | None = None,
        summary_writer: tf.summary.FileWriter | None = None,
    ) -> None:
        super().__init__(every_n_steps, output_dir, summary_writer)
        self._last: tuple[int, float] | None = None

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        now = time.perf_counter()
        if self._last:
            speed = (step - self._last[0]) / (now - self._last[1])
            self._write(tf.Summary(value=[dict(tag="global_step/sec", simple_value=speed)]), step)
        self._last = step, now
        return False


class CheckpointSaver(BaseMonitor):
    """Saves after the first step, at intervals, and after the last."""

    def __init__(
        self,
        checkpoint_dir: str,
        save_secs: float | None = None,
        save_steps: int | None = None,
        saver: tf.train.Saver | None = None,
        checkpoint_basename: str = "model.ckpt",
        scaffold: tf.train.Scaffold | None = None,
    ) -> None:
        super().__init__()
        self._timer = tf.train.SecondOrStepTimer(save_secs, save_steps)
        self._folder, self._path = checkpoint_dir, os.path.join(checkpoint_dir, checkpoint_basename)
        self._saver, self._step = saver, 0
        self._scaffold: Any = scaffold

    def begin(self, max_steps: int | None = None) -> None:
        super().begin(max_steps)
        self._timer.reset()

    def post_step(self, step: int, session: Session) -> None:
        self._step = step
        if self._timer.should_trigger_for_step(step):
            self._save(session)

    def end(self, session: Session = None) -> None:
        super().end(session)
        if self._step != self._timer.last_triggered_step():
            self._save(session)

    def _save(self, session: Session) -> None:
        self._timer.update_last_triggered_step(self._step)
        (self._saver or self._scaffold.saver).save(session, self._path, self._step)
        note = tf.SessionLog(status=tf.SessionLog.CHECKPOINT, checkpoint_path=self._path)
        tf.summary.FileWriterCache.get(self._folder).add_session_log(note, self._step)


class ValidationMonitor(EveryN):
    """Scores new checkpoints, and stops `early_stopping_rounds` steps after the best one."""

    def __init__(
        self,
        x: Structure = None,
        y: Structure = None,
        input_fn: Callable[[], Structure] | None = None,
        batch_size: int | None = None,
        eval_steps: int | None = None,
        every_n_steps: int = 100,
        metrics: Mapping[str, object] | None = None,
        hooks: Sequence[Hook] | None = None,
        early_stopping_rounds: int | None = None,
        early_stopping_metric: str = "loss",
        early_stopping_metric_minimize: bool = True,
        name: str | None = None,
        check_interval_secs: float | None = 5,
    ) -> None:
        super().__init__(every_n_steps, first_n_steps=-1)
        _require(x is not None or input_fn is not None, "Either x or input_fn must be provided.")
        self.x, self.y, self.input_fn, self.batch_size = x, y, input_fn, batch_size
        self.eval_steps, self.metrics, self.hooks, self.name = eval_steps, metrics, hooks, name
        self.early_stopping_rounds = early_stopping_rounds
        self.early_stopping_metric = early_stopping_metric
        self.early_stopping_metric_minimize = early_stopping_metric_minimize
        self._pause, self._next_look, self._scored = check_interval_secs or 0, -math.inf, None
        self._early_stopped = False
        self._best_value: Array = None
        self._best_value_step: Any = None
        self._best_metrics: Outputs | None = None

    early_stopped = property(lambda self: self._early_stopped)
    best_step = property(lambda self: self._best_value_step)
    best_value = property(lambda self: self._best_value)
    best_metrics = property(lambda self: self._best_metrics)

    def every_n_step_end(self, step: int, outputs: Outputs) -> bool:
        _require(self._estimator is not None, "Missing call to set_estimator.")
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + self._pause
        latest = tf.train.latest_checkpoint(self._estimator.model_dir)
        if latest in (None, self._scored):
            return False
        self._scored, scores = latest, self._evaluate_estimator()
        _log(f"Validation (step {step})", scores)
        if self.early_stopping_rounds is None:
            return False
        key, sign = self.early_stopping_metric, 1 if self.early_stopping_metric_minimize else -1
        _require(key in scores, f"Metric {key} missing from outputs {list(scores)}.")
        if self._best_value is None or sign * scores[key] < sign * self._best_value:
            self._best_value, self._best_value_step = scores[key], step
            self._best_metrics = copy.deepcopy(scores)
        if step - self._best_value_step < self.early_stopping_rounds:
            return False
        _log(f"Stopping. Best step {self._best_value_step}", {key: self._best_value})
        self._early_stopped = True
        return True

    def _evaluate_estimator(self) -> Outputs:
        options = dict(x=self.x, y=self.y, batch_size=self.batch_size, metrics=self.metrics)
        if isinstance(self._estimator, api.Estimator):
            given = [key for key, value in options.items() if value is not None]
            _require(not given, f"tf.estimator.Estimator does not support {given}.")
            options = {}
        scores: Outputs = self._estimator.evaluate(
            input_fn=self.input_fn,
            steps=self.eval_steps,
            hooks=self.hooks,
            name=self.name,
            **options,
        )
        return scores


def get_default_monitors(
    loss_op: Tensor = None,
    summary_op: Tensor = None,
    save_summary_steps: int = 100,
    output_dir: str | None = None,
    summary_writer: tf.summary.FileWriter | None = None,
) -> list[BaseMonitor]:
    monitors: list[BaseMonitor] = [] if loss_op is None else [PrintTensor({"loss": loss_op.name})]
    if summary_op is not None:
        monitors.append(SummarySaver(summary_op, save_summary_steps, output_dir, summary_writer))
    return monitors


class RunHookAdapterForMonitors(tf.train.SessionRunHook):
    def __init__(self, monitors: Sequence[BaseMonitor]) -> None:
        self._monitors = monitors

    def begin(self) -> None:
        self._step: Any = None
        self._counter = tf.train.get_global_step()
        for monitor in self._monitors:
            monitor.begin(max_steps=None)

    def before_run(self, run_context: tf.train.SessionRunContext) -> tf.train.SessionRunArgs:
        if self._step is None:
            self._step = run_context.session.run(self._counter) + 1
        fetches = {}
        for monitor in self._monitors:
            asked = monitor.step_begin(self._step) or []
            _require(isinstance(asked, list), "A monitor's step_begin must return a list.")
            for each in asked:
                is_op_name = isinstance(each, str) and ":" not in each
                fetches[each] = f"{each}:0" if is_op_name else each
        return tf.train.SessionRunArgs(fetches)

    def after_run(
        self, run_context: tf.train.SessionRunContext, run_values: tf.train.SessionRunValues
    ) -> None:
        if any([each.step_end(self._step, run_values.results or {}) for each in self._monitors]):
            run_context.request_stop()
        for monitor in self._monitors:
            monitor.post_step(self._step, run_context.session)
        # Fetched along with the training op, the counter could be read before or after its update.
        self._step = run_context.session.run(self._counter) + 1

    def end(self, session: Session) -> None:
        for monitor in self._monitors:
            takes_session = "session" in private.fn_args(monitor.end)
            monitor.end(session=session) if takes_session else monitor.end()


def replace_monitors_with_hooks(
    monitors_or_hooks: Iterable[Hook] | None, estimator: Estimator
) -> list[Hook]:
    """The hooks, and one more that runs the monitors which this worker needs."""
    given = list(monitors_or_hooks or ())
    hooks = [each for each in given if isinstance(each, tf.train.SessionRunHook)]
    monitors = [each for each in given if not isinstance(each, tf.train.SessionRunHook)]
    monitors = [each for each in monitors if estimator.config.is_chief or each.run_on_all_workers]
    for monitor in monitors:
        monitor.set_estimator(estimator)
    return hooks + ([RunHookAdapterForMonitors(monitors)] if monitors else [])
