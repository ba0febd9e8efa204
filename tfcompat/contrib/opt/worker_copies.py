"""Custom getters that give each worker its own copy of the trainable variables."""

from __future__ import annotations

from typing import Callable

from tfcompat.backend import tf
from tfcompat.types import Collections, Variable

GLOBAL_VARIABLE_NAME = "global_center_variable"
LOCAL_VARIABLE_NAME = "local_center_variable"
GRAD_VARIABLE_NAME = "grad_variable"
_LOCAL, _GLOBAL = tf.GraphKeys.LOCAL_VARIABLES, tf.GraphKeys.GLOBAL_VARIABLES
_Getter = Callable[..., Variable]


class WorkerCopies:
    """Each trainable variable lives on the worker, and has a centre that all workers share."""

    # The prefix of a second variable that the worker keeps for each one.
    _companion: str

    def __init__(self, worker_device: str) -> None:
        self._worker_device = worker_device
        # The centre of each variable. Programs read it under 1.13.1's names.
        self._global_map: dict[Variable, Variable] = {}
        self._local_2_global = self._global_map
        self.companions: dict[Variable, Variable] = {}

    def __call__(
        self,
        getter: _Getter,
        name: str,
        trainable: bool,
        collections: Collections | None,
        **kwargs: object,
    ) -> Variable:
        if not trainable and not self._stays_on_worker(collections or ()):
            return getter(name, trainable=trainable, collections=collections, **kwargs)
        with tf.device(self._worker_device):
            keys = [_LOCAL] if trainable else collections
            own = getter(name, trainable=trainable, collections=keys, **kwargs)
        if trainable and kwargs.get("reuse") is not True:
            self._add_copies(own, getter, name, kwargs)
        return own

    def _stays_on_worker(self, collections: Collections) -> bool:
        return _LOCAL in collections

    def _add_copies(
        self, own: Variable, getter: _Getter, name: str, kwargs: dict[str, object]
    ) -> None:
        def copies(prefix: str, key: str) -> dict[Variable, Variable]:
            made = getter(f"{prefix}/{name}", trainable=False, collections=[key], **kwargs)
            return {own: made} if isinstance(own, tf.Variable) else dict(zip(own, made))

        self._global_map.update(copies(GLOBAL_VARIABLE_NAME, _GLOBAL))
        with tf.device(self._worker_device):
            self.companions.update(copies(self._companion, _LOCAL))


class ElasticAverageCustomGetter(WorkerCopies):
    """The worker also keeps the centre as it last saw it."""

    _companion = LOCAL_VARIABLE_NAME


class AGNCustomGetter(WorkerCopies):
    """The worker also keeps the sum of its gradients."""

    _companion = GRAD_VARIABLE_NAME

    def _stays_on_worker(self, collections: Collections) -> bool:
        return False


class ModelAverageCustomGetter(WorkerCopies):
    """The centre starts from the worker's value."""

    def _add_copies(
        self, own: Variable, getter: _Getter, name: str, kwargs: dict[str, object]
    ) -> None:
        if own not in self._global_map:
            start = own.initialized_value()
            self._global_map[own] = tf.Variable(
                start, trainable=False, collections=[_GLOBAL], name=f"{GLOBAL_VARIABLE_NAME}/{name}"
            )
