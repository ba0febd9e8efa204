"""The wrappers through which TensorFlow's sessions and runners reach `sessions`."""

from __future__ import annotations

import copy
import functools
from typing import Any

from tfcompat.backend import private, tf
from tfcompat.core.patching import Function, wrapper
from tfcompat.inputs.queues import sessions
from tfcompat.types import Operation, QueueRunner, Session, Structure

_Session = private.BaseSession


@wrapper
def _create_threads(
    create: Function, self: QueueRunner, sess: Session, *args: Any, **kwargs: Any
) -> object:
    if isinstance(sess, _Session):
        sessions.speed_up(self, sess)
    return create(self, sess, *args, **kwargs)


@wrapper
def _run_runner(
    run: Function, self: QueueRunner, sess: Session, enqueue_op: Operation, coord: object = None
) -> object:
    try:
        return run(self, sess, sessions.step_for(sess, enqueue_op), coord)
    except tf.errors.OpError as error:
        # The runner keeps its errors, whose frames hold the graph where no collector looks.
        with self._lock:
            kept = self._exceptions_raised
            kept[:] = [copy.copy(each) if each is error else each for each in kept]
        raise


@wrapper
def _make_callable(
    make: Function, self: Session, fetches: Structure, *args: Any, **kwargs: Any
) -> object:
    is_a_step = isinstance(fetches, sessions.Step)
    return fetches if is_a_step else make(self, fetches, *args, **kwargs)


@wrapper
def routing(natively: Function, self: Session, *arguments: Any) -> object:
    state = sessions.state(self)
    state.running[id(arguments)] = arguments
    try:
        if state.router is None:
            return natively(self, *arguments)
        return state.router.run(arguments, functools.partial(natively, self))
    finally:
        del state.running[id(arguments)]


@wrapper
def _run_another_way(method: Function, self: Session, *args: Any, **kwargs: Any) -> object:
    state = sessions.state(self)
    state.has_other_ways_to_run = True
    if state.router is not None:
        state.router.use_the_queues()
    return method(self, *args, **kwargs)


@wrapper
def settling(extend: Function, self: Session) -> None:
    # Ops cannot be changed after this, so sped-up datasets are tried now.
    if hasattr(self._graph, "fusion_state"):
        self._graph.fusion_state.settle(self._graph)
    extend(self)


@wrapper
def closing(close: Function, self: Session) -> None:
    close(self)
    sessions.forget(self)


# What `patches.sessions` wraps in a legacy process.
WRAPPERS = [
    (tf.train.QueueRunner, "create_threads", _create_threads),
    (tf.train.QueueRunner, "_run", _run_runner),
    (_Session, "make_callable", _make_callable),
    (_Session, "_call_tf_sessionrun", routing),
    (_Session, "_make_callable_from_options", _run_another_way),
    (_Session, "partial_run_setup", _run_another_way),
    (_Session, "_extend_graph", settling),
    (_Session, "close", closing),
]
