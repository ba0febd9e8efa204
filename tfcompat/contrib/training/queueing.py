"""What the queue-based functions of `contrib.training` share."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.eager import scope
from tfcompat.types import Operation, Queue


def require_graph(function: str) -> None:
    if scope.is_eager():
        scope.leave()
        raise GraphNeededError(f"tf.contrib.training.{function} builds queues in a graph.")


def add_runner(queue: Queue, enqueues: Sequence[Operation], **closing: Operation) -> None:
    """Register threads that also stop quietly when the queue that they fill is cancelled."""
    endings = tf.errors.OutOfRangeError, tf.errors.CancelledError
    tf.train.add_queue_runner(
        tf.train.QueueRunner(queue, list(enqueues), queue_closed_exception_types=endings, **closing)
    )
