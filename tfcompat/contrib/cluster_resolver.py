"""Adapters for the cluster resolvers, whose `task_index` has become `task_id`."""

from __future__ import annotations

import os
from typing import Any

from tfcompat.adapters.signatures import with_keywords
from tfcompat.adapters.wrapping import by_name, subclass
from tfcompat.backend import tf

_TPU_VARIABLES = ("KUBE_GOOGLE_CLOUD_TPU_ENDPOINTS", "TPU_NAME")


def with_task_index(original: Any) -> type:
    return subclass(
        original,
        __init__=with_keywords(original.__init__, task_index="task_id"),
        master=with_keywords(original.master, task_index="task_id"),
        task_index=property(
            lambda self: self.task_id, lambda self, index: setattr(self, "task_id", index)
        ),
    )


def tpu_resolver(original: Any) -> type:
    """An empty name, "local" and a "localhost:" address were resolved without any service."""
    indexed: Any = with_task_index(original)

    def initialise(self: Any, *args: object, **kwargs: object) -> None:
        given = by_name(original, args, kwargs)
        name = given.get("tpu")
        name = name[0] if isinstance(name, list) and len(name) == 1 else name
        if name is None and not any(map(os.environ.get, _TPU_VARIABLES)):
            raise ValueError("TPUClusterResolver needs the name or the address of a TPU.")
        self._local_master = name if name in ("", "local") else None
        if self._local_master is not None:
            self.task_type, self.task_id = given.get("job_name", "worker"), 0
            return
        if isinstance(name, str) and name.startswith("localhost:"):
            given["tpu"] = f"grpc://{name}"
        original.__init__(self, **given)

    def master(self: Any, *args: object, **kwargs: object) -> str | bytes:
        if self._local_master is None:
            return indexed.master(self, *args, **kwargs)
        return tf.compat.as_bytes(self._local_master)

    def cluster_spec(self: Any) -> tf.train.ClusterSpec | None:
        return original.cluster_spec(self) if self._local_master is None else None

    return subclass(indexed, __init__=initialise, master=master, cluster_spec=cluster_spec)
