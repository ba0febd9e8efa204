"""Builds an `Experiment`, and runs the schedule that suits this task."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.contrib.learn.experiment import Experiment
from tfcompat.contrib.learn.run_config import RunConfig
from tfcompat.contrib.training.hparam import HParams

_SCHEDULES = {"master": "train_and_evaluate", "ps": "run_std_server", "worker": "train"}


def run(
    experiment_fn: Callable[..., Experiment],
    output_dir: str | None = None,
    schedule: str | None = None,
    run_config: RunConfig | None = None,
    hparams: HParams | None = None,
) -> Any:
    """Call the method `schedule` of the experiment that `experiment_fn` builds."""
    if (output_dir is None) == (run_config is None):
        raise ValueError("Give exactly one of `output_dir` and `run_config`.")
    if run_config is not None:
        experiment = _configured(experiment_fn, run_config, hparams)
    elif not output_dir or hparams is not None:
        raise ValueError("Without `run_config`, give an `output_dir` and no `hparams`.")
    else:
        experiment = _checked(experiment_fn(output_dir=output_dir))
    schedule = schedule or _default_schedule(experiment.estimator.config)
    if not hasattr(experiment, schedule):
        raise ValueError(f"An Experiment has no schedule {schedule!r}.")
    return getattr(experiment, schedule)()


def tune(experiment_fn: Callable[..., Experiment], tuner: Any) -> None:
    """Have `tuner` run an experiment for each of its trials."""
    while tuner.next_trial():
        tuner.run_experiment(
            lambda run_config, hparams: _configured(experiment_fn, run_config, hparams)
        )


def _configured(
    experiment_fn: Callable[..., Experiment], run_config: RunConfig, hparams: HParams | None
) -> Experiment:
    if not isinstance(run_config, RunConfig) or not run_config.model_dir:
        raise ValueError("`run_config` must be a tf.contrib.learn.RunConfig with a model_dir.")
    if not isinstance(hparams, (HParams, type(None))):
        raise ValueError(f"`hparams` must be `HParams` or None, not {type(hparams)}.")
    expected = run_config.uid()
    experiment = _checked(experiment_fn(run_config, hparams))
    used = experiment.estimator.config
    if not isinstance(used, RunConfig) or used.uid() != expected:
        raise RuntimeError("`experiment_fn` must pass its `run_config` on to the estimator.")
    return experiment


def _checked(experiment: object) -> Experiment:
    if not isinstance(experiment, Experiment):
        raise TypeError(f"`experiment_fn` must return an Experiment, not {type(experiment)}.")
    return experiment


def _default_schedule(config: RunConfig) -> str:
    jobs = config.cluster_spec.as_dict() if config and config.cluster_spec else {}
    if sum(map(len, jobs.values())) <= 1:
        return "train_and_evaluate"
    if config.task_type not in _SCHEDULES:
        raise ValueError(f"A task of type {config.task_type!r} needs a `schedule`.")
    return _SCHEDULES[config.task_type]
