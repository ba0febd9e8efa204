"""Watches TPU workers for a coming shutdown. Other devices have no heartbeat, and are left out."""

from __future__ import annotations

import threading
import time
from typing import Any, Sequence

from tfcompat.backend import members, private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Message, Session, Tensor

_PATIENCE = tf.RunOptions(timeout_in_ms=5000)
_watchdogs: list[WatchdogManager] = []


class CoordinatorShutdownException(Exception):
    """The workers have been shut down, and the coordinator must start over."""


def all_worker_devices(session: Session) -> list[str]:
    """The CPU of each worker that `session` reaches."""
    names = [device.name for device in session.list_devices()]
    return [name for name in names if ":CPU:" in name and "coordinator" not in name]


def _second_session(session: Session) -> Session:
    return tf.Session(session.sess_str, tf.Graph(), members.config_of(session))


def _has_heartbeat(session: Session, device: str) -> bool:
    with _second_session(session) as probe, tf.device(device):
        try:
            probe.run(private.worker_heartbeat(""), options=_PATIENCE)
        except (tf.errors.InvalidArgumentError, tf.errors.DeadlineExceededError):
            return False
    return True


class WorkerHeartbeatManager:
    """Sends heartbeat requests to a set of workers."""

    def __init__(
        self,
        session: Session,
        devices: Sequence[str],
        heartbeat_ops: Sequence[Tensor],
        request_placeholder: Tensor,
    ) -> None:
        self._session, self._request = session, request_placeholder
        self._beats = dict(zip(devices, heartbeat_ops))

    @staticmethod
    def from_devices(session: Session, devices: Sequence[str]) -> WorkerHeartbeatManager:
        """A manager for those of `devices` that answer a heartbeat."""
        alive, beats = [each for each in devices if _has_heartbeat(session, each)], []
        with session.graph.as_default():
            request = tf.placeholder(tf.string, name="worker_heartbeat_request")
            for device in alive:
                with tf.device(device):
                    beats.append(private.worker_heartbeat(request))
        return WorkerHeartbeatManager(session, alive, beats, request)

    def num_workers(self) -> int:
        return len(self._beats)

    def configure(self, message: Message) -> None:
        self.ping(message, timeout_in_ms=0)

    def ping(self, request: Message | None = None, timeout_in_ms: int = 5000) -> list[Message]:
        """Each worker's `WorkerHeartbeatResponse`."""
        if not self._beats:
            return []
        feeds = {self._request: request.SerializeToString() if request else b""}
        options = tf.RunOptions(timeout_in_ms=timeout_in_ms)
        answers = self._session.run(list(self._beats.values()), feeds, options)
        return [private.event_pb2.WorkerHeartbeatResponse.FromString(each) for each in answers]

    def lame_workers(self) -> WorkerHeartbeatManager | None:
        """A manager for the workers that are about to stop, if there are any."""
        answers = zip(self._beats, self.ping())
        lame = [
            device for device, answer in answers if answer.health_status != private.event_pb2.OK
        ]
        beats = [self._beats[device] for device in lame]
        return WorkerHeartbeatManager(self._session, lame, beats, self._request) if lame else None

    def shutdown(self, timeout_ms: int = 10000) -> None:
        """Have the workers stop after `timeout_ms`, and wait that long."""
        self._set_timer(timeout_ms)
        time.sleep(timeout_ms / 1000)

    def _set_timer(self, timeout_ms: float) -> None:
        timer = {"timeout_ms": int(timeout_ms)}
        self.configure(private.event_pb2.WorkerHeartbeatRequest(watchdog_config=timer))


def _workers_of(session: Session, devices: Sequence[str] | None = None) -> WorkerHeartbeatManager:
    own = _second_session(session)
    return WorkerHeartbeatManager.from_devices(own, devices or all_worker_devices(own))


class WatchdogManager(threading.Thread):
    """Has the workers stop by themselves once this process no longer pings them."""

    def __init__(
        self,
        session: Session,
        devices: Sequence[str] | None = None,
        ping_interval: float = 60,
        shutdown_timeout: float = 3600,
    ) -> None:
        super().__init__(daemon=True)
        self.ping_interval, self.shutdown_timeout = ping_interval, shutdown_timeout
        self._session, self._devices, self._stopping = session, devices, threading.Event()

    def _connect(self) -> None:
        self._workers = _workers_of(self._session, self._devices)
        self._workers._set_timer(self.shutdown_timeout * 1000)

    def configure_and_run(self) -> None:
        self._connect()
        self.start()

    def run(self) -> None:
        while not self._stopping.wait(self.ping_interval):
            try:
                self._workers.ping()
            except tf.errors.OpError:
                self._connect()

    def stop(self) -> None:
        self._stopping.set()
        self.join()
        self._workers._set_timer(-1)

    __enter__ = configure_and_run

    def __exit__(self, *error: object) -> None:
        self.stop()


def start_worker_watchdog(
    session: Session,
    devices: Sequence[str] | None = None,
    ping_interval: float = 60,
    shutdown_timeout: float = 3600,
) -> None:
    """Start the process's one watchdog, unless it is running."""
    if not _watchdogs:
        interval = min(ping_interval, shutdown_timeout / 10)
        _watchdogs.append(WatchdogManager(session, devices, interval, shutdown_timeout))
        _watchdogs[0].configure_and_run()


class GracefulShutdownHook(tf.train.SessionRunHook):
    """Saves a checkpoint when a worker is about to stop, and then calls `on_shutdown_hooks`."""

    def __init__(
        self,
        checkpoint_prefix: str,
        saver: tf.train.Saver | None = None,
        on_shutdown_hooks: Sequence[Function] | None = None,
    ) -> None:
        self._checkpoint_prefix, self._saver = checkpoint_prefix, saver
        self._on_shutdown_hooks = on_shutdown_hooks or []

    def saver(self) -> Any:
        """The given saver, or else the graph's only one."""
        savers = tf.get_collection(tf.GraphKeys.SAVERS)
        return self._saver or (savers[0] if len(savers) == 1 else None)

    def after_create_session(self, training_session: Session, coord: object) -> None:
        if self.saver() and tf.train.get_global_step() is None:
            raise ValueError("Saving at a shutdown needs a global step.")
        self._workers = _workers_of(training_session)
        waits = private.event_pb2.WorkerHeartbeatRequest(
            shutdown_mode=private.event_pb2.WAIT_FOR_COORDINATOR
        )
        self._workers.configure(waits)

    def after_run(
        self, run_context: tf.train.SessionRunContext, run_values: tf.train.SessionRunValues
    ) -> None:
        lame = self._workers.lame_workers()
        if lame is None:
            return
        if self.saver():
            step = tf.train.get_global_step()
            self.saver().save(run_context.session, self._checkpoint_prefix, step)
        for react in self._on_shutdown_hooks:
            react(run_context, self._workers, lame)


class ShutdownLameWorkers:
    """A reaction to a shutdown: stops the workers that announced it."""

    def __init__(self, timeout_ms: int = 10000) -> None:
        self.timeout_in_ms = timeout_ms

    def __call__(
        self,
        run_context: tf.train.SessionRunContext,
        all_workers: WorkerHeartbeatManager,
        lame_workers: WorkerHeartbeatManager,
    ) -> None:
        lame_workers.shutdown(timeout_ms=self.timeout_in_ms)


class RestartComputation:
    """A reaction to a shutdown: stops every worker, and then the coordinator."""

    def __init__(self, timeout_ms: int = 10000) -> None:
        self.timeout_ms = timeout_ms

    def __call__(
        self,
        run_context: tf.train.SessionRunContext,
        all_workers: WorkerHeartbeatManager,
        lame_workers: WorkerHeartbeatManager,
    ) -> None:
        all_workers.shutdown(timeout_ms=self.timeout_ms)
        raise CoordinatorShutdownException
