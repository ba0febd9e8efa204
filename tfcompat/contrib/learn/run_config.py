"""`tf.contrib.learn.RunConfig`, which reads `TF_CONFIG` by older rules than Estimator's."""

from __future__ import annotations

import json
import os
from typing import Any, Sequence

from tfcompat.backend import tf
from tfcompat.companions.estimator.package import api
from tfcompat.types import Message

# Two configurations that differ only in these describe the same run.
_HARMLESS = """
    tf_random_seed save_summary_steps save_checkpoints_steps save_checkpoints_secs session_config
    keep_checkpoint_max keep_checkpoint_every_n_hours log_step_count_steps
""".split()


class Environment:
    CLOUD, GOOGLE, LOCAL = "cloud", "google", "local"


class TaskType:
    MASTER, PS, WORKER = "master", "ps", "worker"


def _tf_config() -> Any:
    return json.loads(os.environ.get("TF_CONFIG") or "{}")


def _field(name: str) -> property:
    return property(lambda self: getattr(self, f"_{name}"))


class ClusterConfig:
    """This process's place in the cluster that `TF_CONFIG` describes."""

    def __init__(self, master: str | None = None, evaluation_master: str | None = None) -> None:
        described = _tf_config()
        self._cluster_spec = tf.train.ClusterSpec(described.get("cluster", {}))
        self._environment = described.get("environment", Environment.LOCAL)
        self._task_type, self._task_id = described.get("task", {}).get("type"), self.get_task_id()
        jobs = self._cluster_spec.as_dict()
        self._num_ps_replicas = len(jobs.get(TaskType.PS, ()))
        self._num_worker_replicas = sum(len(jobs.get(job, ())) for job in ("master", "worker"))
        leader = TaskType.MASTER if self._environment == Environment.CLOUD else TaskType.WORKER
        self._is_chief = self._task_id == 0 and self._task_type in (None, leader)
        self._master = self._own_address(jobs) if master is None else master
        self._evaluation_master = evaluation_master or ""

    def _own_address(self, jobs: dict[str, list[str]]) -> str:
        if not self._task_type or sum(map(len, jobs.values())) <= 1:
            return ""
        if not 0 <= self._task_id < len(jobs.get(self._task_type, ())):
            raise ValueError(f"TF_CONFIG's cluster has no {self._task_type} {self._task_id}.")
        return f"grpc://{jobs[self._task_type][self._task_id]}"

    @staticmethod
    def get_task_id() -> int:
        return int(_tf_config().get("task", {}).get("index") or 0)

    cluster_spec = _field("cluster_spec")
    environment = _field("environment")
    evaluation_master = _field("evaluation_master")
    is_chief = _field("is_chief")
    master = _field("master")
    num_ps_replicas = _field("num_ps_replicas")
    num_worker_replicas = _field("num_worker_replicas")
    task_id = _field("task_id")
    task_type = _field("task_type")


class RunConfig(ClusterConfig, api.RunConfig):
    """The settings of a run. A core `Estimator` takes it too."""

    def __init__(
        self,
        master: str | None = None,
        num_cores: int = 0,
        log_device_placement: bool = False,
        gpu_memory_fraction: float = 1,
        tf_random_seed: int | None = None,
        save_summary_steps: int | None = 100,
        save_checkpoints_secs: int | None = 0,
        save_checkpoints_steps: int | None = None,
        keep_checkpoint_max: int = 5,
        keep_checkpoint_every_n_hours: float = 10000,
        log_step_count_steps: int | None = 100,
        protocol: str | None = None,
        evaluation_master: str = "",
        model_dir: str | None = None,
        session_config: Message | None = None,
    ) -> None:
        shared_dir = _tf_config().get("model_dir")
        if model_dir and shared_dir and model_dir != shared_dir:
            raise ValueError(f"model_dir is {model_dir!r}, but TF_CONFIG says {shared_dir!r}.")
        if save_checkpoints_secs == 0:
            save_checkpoints_secs = 600 if save_checkpoints_steps is None else None
        # The core constructor would refuse such a TF_CONFIG, and settings that this class allowed.
        self.__dict__.update(vars(_LocalDefaults()))
        ClusterConfig.__init__(self, master, evaluation_master)
        self._model_dir, self._tf_random_seed = model_dir or shared_dir, tf_random_seed
        self._save_summary_steps = save_summary_steps
        self._log_step_count_steps = log_step_count_steps
        self._save_checkpoints_secs = save_checkpoints_secs
        self._save_checkpoints_steps = save_checkpoints_steps
        self._keep_checkpoint_max = keep_checkpoint_max
        self._keep_checkpoint_every_n_hours = keep_checkpoint_every_n_hours
        self._protocol, self._session_config = protocol, session_config
        self._tf_config = tf.ConfigProto(
            log_device_placement=log_device_placement,
            inter_op_parallelism_threads=num_cores,
            intra_op_parallelism_threads=num_cores,
            gpu_options={"per_process_gpu_memory_fraction": gpu_memory_fraction},
        )

    tf_config = _field("tf_config")

    def uid(self, whitelist: Sequence[str] | None = None) -> str:
        """A text that stands for all the settings outside `whitelist`."""
        state = {**vars(self), "_cluster_spec": sorted(self._cluster_spec.as_dict().items())}
        ignored = _HARMLESS if whitelist is None else whitelist
        return ", ".join(f"{key}={state[key]!r}" for key in sorted(state) if key[1:] not in ignored)


class _LocalDefaults(api.RunConfig):
    def _init_distributed_setting_from_environment_var(self, tf_config: object) -> None:
        super()._init_distributed_setting_from_environment_var({})
