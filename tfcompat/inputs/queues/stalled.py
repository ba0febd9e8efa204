"""Finds the queues on which the main thread would wait for ever."""

from __future__ import annotations

import sys
import threading
from typing import Sequence

from tfcompat.backend import tf
from tfcompat.inputs.graph_walk import ancestors, is_queue
from tfcompat.inputs.queues.runner_analysis import enqueue_ops, queue_of
from tfcompat.types import Operation, QueueRunner, Session

# These threads never touch a queue of the program's.
_BYSTANDERS = ("_EventLoggerThread", "TMonitor")


def stalled_queues(session: Session, fetched: Sequence[Operation]) -> list[Operation]:
    """The queues that `fetched` needs, directly or through runners, and that nothing serves."""
    working, others = _threads(session)
    listed = set(map(queue_of, session.graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)))
    needed = set(ancestors(fetched))
    while True:
        enqueues = [op for each in working if queue_of(each) in needed for op in enqueue_ops(each)]
        if needed.issuperset(enqueues):
            break
        needed.update(ancestors(enqueues))
    served = set(map(queue_of, working))

    def is_stalled(queue: Operation) -> bool:
        if queue in served or (session.sess_str and queue.get_attr("shared_name")):
            return False
        # Without a runner, any other thread may be about to fill it.
        return queue in listed or not others

    return [op for op in needed if is_queue(op) and is_stalled(op)]


def _threads(session: Session) -> tuple[list[QueueRunner], set[int | None]]:
    """The runners at work in `session`, and the other threads that are running Python."""
    runners = []
    others: set[int | None] = set(sys._current_frames())
    others -= {threading.get_ident(), threading.main_thread().ident}
    for thread in threading.enumerate():
        owner = getattr(getattr(thread, "_target", None), "__self__", None)
        arguments = getattr(thread, "_args", None) or [None]
        is_a_runner = isinstance(owner, tf.train.QueueRunner)
        if is_a_runner or type(thread).__name__ in _BYSTANDERS:
            others.discard(thread.ident)
        if is_a_runner and arguments[0] is session and not thread.name.endswith("close_on_stop"):
            runners.append(owner)
    return runners, others
