"""The strategies of `tf.contrib.distribute` that work within one process."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.adapters.wrapping import stand_in
from tfcompat.backend import private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor, Variable


def replica_context_class(original: Any) -> type:
    """A replica's context no longer inherits from the version 1 class."""
    family = private.ReplicaContextBase
    return stand_in(original, original, family)


class _FirstMethods:
    """The methods of 1.13.1's strategies that have since moved to `strategy.extended`."""

    extended: Any
    _scale_loss_for_estimator: bool

    def call_for_each_replica(self, fn: Function, *args: object, **kwargs: Any) -> Structure:
        kwargs.pop("run_concurrently", None)
        args, kwargs = kwargs.pop("args", args), kwargs.pop("kwargs", kwargs)
        # Optimizers averaged a mean loss over the replicas. Now they do so only for an Estimator.
        before, self._scale_loss_for_estimator = self._scale_loss_for_estimator, True
        try:
            return self.extended.call_for_each_replica(fn, args, kwargs)
        finally:
            self._scale_loss_for_estimator = before

    def read_var(self, v: Variable) -> Tensor:
        return self.extended.read_var(v)

    def batch_reduce(
        self, aggregation: object, value_destination_pairs: Sequence[tuple[Structure, object]]
    ) -> list[Structure]:
        return self.extended.batch_reduce_to(aggregation, value_destination_pairs)

    def update(
        self, var: Variable, fn: Function, *args: object, group: bool = True, **kwargs: Any
    ) -> Structure:
        args, kwargs = kwargs.pop("args", args), kwargs.pop("kwargs", kwargs)
        return self.extended.update(var, fn, args, kwargs, group)

    worker_devices = property(lambda self: self.extended.worker_devices)
    parameter_devices = property(lambda self: self.extended.parameter_devices)


class MirroredStrategy(_FirstMethods, tf.distribute.MirroredStrategy):
    """Keeps a copy of each variable on every device. Each replica takes a whole batch."""

    def __init__(
        self,
        devices: Sequence[str] | None = None,
        num_gpus: int | None = None,
        num_gpus_per_worker: int | None = None,
        cross_device_ops: object = None,
        auto_shard_dataset: bool = False,
        cross_tower_ops: object = None,
    ) -> None:
        if sum(each is not None for each in (devices, num_gpus, num_gpus_per_worker)) > 1:
            raise ValueError("Give only one of `devices`, `num_gpus` and `num_gpus_per_worker`.")
        count = num_gpus_per_worker if num_gpus is None else num_gpus
        if count is not None:
            devices = [f"/device:GPU:{at}" for at in range(count)] or ["/device:CPU:0"]
        super().__init__(devices, cross_device_ops or cross_tower_ops)


class OneDeviceStrategy(_FirstMethods, private.OneDeviceStrategyV1):
    """Runs everything on one device."""


class AllReduceCrossDeviceOps(private.AllReduceCrossDeviceOps):
    """Sums across devices by an all-reduce. The last two arguments only tuned its speed."""

    def __init__(
        self,
        all_reduce_alg: str = "nccl",
        num_packs: int = 1,
        agg_small_grads_max_bytes: int = 0,
        agg_small_grads_max_group: int = 10,
    ) -> None:
        super().__init__(all_reduce_alg, num_packs)
