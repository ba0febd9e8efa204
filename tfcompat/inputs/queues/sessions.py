"""Drives the queue runners of a session whose threads are TensorFlow's own."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Callable, Sequence

from tfcompat.backend import members, private, tf
from tfcompat.backend.native_errors import recovering
from tfcompat.errors import PrivateNameMissingError
from tfcompat.inputs import speed
from tfcompat.types import Array, Operation, QueueRunner, Session

if TYPE_CHECKING:
    from tfcompat.inputs.queues.routing import Router

_STATE = "_tfcompat_chunks"


class Step(functools.partial):  # type: ignore[type-arg]
    """Passes through `QueueRunner._run` and `make_callable` in the place of an enqueue op."""


class State:
    def __init__(self) -> None:
        # By the name of the enqueue op.
        self.steps: dict[str, Step] = {}
        self.runners: set[QueueRunner] = set()
        self.router: Router | None = None
        # The arguments of the runs that TensorFlow is busy with.
        self.running: dict[int, Sequence[Any]] = {}
        # Callables and partial runs do not pass through `_call_tf_sessionrun`.
        self.has_other_ways_to_run = False


def state(session: Session) -> State:
    return session.__dict__.get(_STATE) or session.__dict__.setdefault(_STATE, State())


def forget(session: Session) -> None:
    found = session.__dict__.pop(_STATE, None)
    if found is not None and found.router is not None:
        found.router.close()


def step_for(session: Session, enqueue_op: Operation | Step) -> Operation | Step:
    """A runner that does not work in chunks keeps its op."""
    if isinstance(enqueue_op, Step) or not isinstance(session, private.BaseSession):
        return enqueue_op
    op: Operation = getattr(enqueue_op, "op", enqueue_op)
    return state(session).steps.get(op.name, enqueue_op)


def prepare(
    session: Session,
    feeds: Sequence[str],
    fetches: Sequence[str],
    targets: Sequence[str],
    is_brief: bool = False,
) -> Callable[..., list[Array]]:
    """Unlike the session's own way, this takes in no ops that another thread is half through."""
    options = private.config_pb2.CallableOptions(feed=feeds, fetch=fetches, target=targets)
    options.run_options.inter_op_thread_pool = -1 if is_brief else 0
    return private.PreparedCall(session, options)


def speed_up(runner: QueueRunner, session: Session) -> None:
    if members.is_plain(runner) and runner not in state(session).runners:
        state(session).runners.add(runner)
        if not members.is_closed(session) and (speed.why_off() is None or speed.is_explaining()):
            _set_up(runner, session)


def _set_up(runner: QueueRunner, session: Session) -> None:
    # Only programs with queues pay for these imports.
    from tfcompat.inputs.queues.runner_analysis import queue_of

    try:
        from tfcompat.inputs.queues.calls import Calls
        from tfcompat.inputs.queues.driver import Driver
        from tfcompat.inputs.queues.routing import Bypassed, Router, Run, Use
    except PrivateNameMissingError as error:
        speed.explain_refusal(speed.source_line(queue_of(runner)), error)
        return

    def calls() -> Calls:
        members.take_in_new_ops(session)
        return Calls(lambda *names: recovering(prepare(session, *names)))

    own = state(session)
    config = members.config_of(session)
    has_timeout = config is not None and config.operation_timeout_in_ms > 0
    may_bypass = not (own.has_other_ways_to_run or has_timeout or session.sess_str)
    others = session.graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
    driver = Driver(runner, others, calls, may_bypass)
    own.steps.update((name, Step(each.step, {})) for name, each in driver.workers.items())
    if driver.sink is not None and driver.batches is not None:
        bypassed = Bypassed(runner, driver.sink, driver.batches)
        own.router = own.router or Router()
        own.router.add(bypassed)
        waiting = [Use(bypassed, Run(*each).names()) for each in list(own.running.values())]
        if driver.sink.queued() or any(each.is_any for each in waiting):
            driver.sink.use_the_queue()
