"""Queues and queue runners, in eager code."""

from __future__ import annotations

import collections
import functools
import threading
from typing import Any, Callable

import numpy as np

from tfcompat.adapters.wrapping import adapter, like, subclass
from tfcompat.backend import context, members, private, tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.components import components
from tfcompat.inputs.eager import error_location, provenance, reading, scope
from tfcompat.inputs.eager.pipeline import Pipeline, joinable
from tfcompat.types import (
    Array,
    Feeds,
    Operation,
    Queue,
    QueueRunner,
    Session,
    Structure,
    Tensor,
    TensorLike,
)

_NAMES_REMEMBERED = 1000


@functools.lru_cache(maxsize=None)
def queue_class(original: Any) -> type:
    @like(original.__init__)
    def initialise(self: Queue, *args: Any, **kwargs: Any) -> None:
        if not scope.is_eager():
            original.__init__(self, *args, **kwargs)
            return
        pipeline = joinable()
        with pipeline.graph.building():
            self._become(original(*args, **kwargs), pipeline, None)

    return subclass(original, _Queue, __init__=initialise)


def adopt(real: Queue, pipeline: Pipeline, contents: TensorLike) -> Queue:
    """The eager queue for a producer's `real` queue, which it fills with `contents`."""
    queue: Queue = object.__new__(queue_class(real.__class__))
    queue._become(real, pipeline, contents)
    return queue


def _or_in_a_graph(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def choosing(self: Any, *args: Any, **kwargs: Any) -> Structure:
        if self._pipeline is None:
            return getattr(super(_Queue, self), method.__name__)(*args, **kwargs)
        return method(self, *args, **kwargs)

    return choosing


class _Queue:
    _pipeline: Any = None

    def _become(self, real: Queue, pipeline: Pipeline, contents: TensorLike) -> None:
        vars(self).update(vars(real))
        self._real, self._pipeline, self._contents = real, pipeline, contents
        # Enqueues of records wait here, because a `QueueRunner` may be about to claim them.
        self._pending: list[Enqueue] = []
        self._recent: collections.deque[Array] = collections.deque(maxlen=_NAMES_REMEMBERED)

    @_or_in_a_graph
    def enqueue(self, vals: Structure, name: str | None = None) -> Operation:
        return self._put("enqueue", vals)

    @_or_in_a_graph
    def enqueue_many(self, vals: Structure, name: str | None = None) -> Operation:
        return self._put("enqueue_many", vals)

    @_or_in_a_graph
    def dequeue(self, name: str | None = None) -> Structure:
        return self._take("dequeue")

    @_or_in_a_graph
    def dequeue_many(self, n: TensorLike, name: str | None = None) -> Structure:
        return self._take("dequeue_many", int(n))

    @_or_in_a_graph
    def dequeue_up_to(self, n: TensorLike, name: str | None = None) -> Structure:
        return self._take("dequeue_up_to", int(n))

    @_or_in_a_graph
    def size(self, name: str | None = None) -> Tensor:
        self._flush()
        return reading.gauge(self._pipeline, (self._real, "size"), self._real.size)

    @_or_in_a_graph
    def is_closed(self, name: str | None = None) -> Tensor:
        return reading.gauge(self._pipeline, (self._real, "is_closed"), self._real.is_closed)

    @_or_in_a_graph
    def close(self, cancel_pending_enqueues: bool = False, name: str | None = None) -> Operation:
        self._flush()
        return reading.step(self._pipeline, lambda: self._real.close(cancel_pending_enqueues))

    def would_wait(self, count: int) -> bool:
        """Whether taking `count` elements now would wait for the program itself."""
        self._flush()
        if self._has_runner():
            return False
        return self.size().numpy() < count and not self.is_closed().numpy()

    def known_names(self) -> list[str]:
        """The file names that have gone into this queue, as far as we know them."""
        if self._contents is None:
            return [name for names in self._recent for name in error_location.file_names(names)]
        with self._pipeline.graph.building():
            contents = tf.convert_to_tensor(self._contents)
        return error_location.file_names(self._pipeline.executor.plan([contents])()[0])

    def _has_runner(self) -> bool:
        return bool(self._pipeline.executor.runners_of(self._real.queue_ref.op))

    def _flush(self) -> None:
        while self._pending:
            self._pending.pop(0).run_ahead()

    def _take(self, method: str, *count: int) -> Structure:
        would_wait = self.would_wait(*(count or [1]))
        build = functools.partial(getattr(self._real, method), *count)
        handle = self._real.queue_ref
        return reading.read(
            self._pipeline, handle, (method, count), build, would_wait, self._has_runner()
        )

    def _put(self, method: str, vals: Structure) -> Operation:
        pipeline = self._pipeline
        build = functools.partial(getattr(self._real, method), vals)
        if members.control_flow_of(pipeline.graph) is not None:
            return build()
        scope.refuse_in_a_function("fill a queue")
        if any(
            each.op.varies_by_record and each.op.graph is pipeline.graph
            for each in scope.records_in(vals)
        ):
            with pipeline.graph.building():
                op = build()
            self._pending.append(
                Enqueue(self, lambda: pipeline.advance([], [op]), lambda: op, False)
            )
            return self._pending[-1]
        self._flush()
        vals = scope.real_values(vals)
        is_repeatable = not any(
            provenance.origin(each) or provenance.may_vary(each) for each in components(vals)
        )
        action = functools.partial(self._feed(method), *self._arrays(method, vals))
        action()
        build = functools.partial(getattr(self._real, method), vals)
        return (
            Enqueue(self, action, build, True) if is_repeatable else Enqueue(self, None, None, True)
        )

    def _arrays(self, method: str, vals: Structure) -> list[Array]:
        with context.eager_mode():
            tensors = private.as_queue_components(self._real, vals)
        for tensor, shape in zip(tensors, self._real.shapes):
            given = tensor.shape if method == "enqueue" else tensor.shape[1:]
            given.assert_is_compatible_with(shape)
        arrays = [np.array(each.numpy(), each.dtype.as_numpy_dtype) for each in tensors]
        if self._real.dtypes == [tf.string] and all(len(each) < 4096 for each in arrays[0].flat):
            self._recent.append(arrays[0])
        return arrays

    def _feed(self, method: str) -> Callable[..., object]:
        """One op serves every enqueue of real values."""
        real, pipeline = self._real, self._pipeline
        if (real, method) not in pipeline.belongings:
            with pipeline.graph.building():
                slots = [tf.placeholder(dtype) for dtype in real.dtypes]
                op = getattr(real, method)(dict(zip(real.names, slots)) if real.names else slots)
            pipeline.belongings[real, method] = pipeline.executor.plan(
                [], [op], [each.name for each in slots]
            )
        return pipeline.belongings[real, method]


class Enqueue(provenance.Step):
    def __init__(
        self,
        queue: _Queue,
        action: Callable[[], object] | None,
        build: Callable[[], Operation] | None,
        is_done: bool,
    ) -> None:
        super().__init__(action, is_done)
        self._queue, self._build = queue, build

    def run(self, feed_dict: Feeds | None = None, session: Session = None) -> None:
        self._claim()
        super().run()

    def as_op(self) -> Operation:
        if self._build is None:
            raise GraphNeededError(
                "A QueueRunner cannot recompute the eager values of this enqueue."
            )
        self._claim()
        return self._build()

    def _claim(self) -> None:
        if self in self._queue._pending:
            self._queue._pending.remove(self)


def runner_class(original: Any) -> type:
    @like(original.__init__)
    def initialise(
        self: Queue, queue: Queue = None, enqueue_ops: Structure = None, *args: Any, **kwargs: Any
    ) -> None:
        self._pipeline = getattr(queue, "_pipeline", None)
        if self._pipeline is None:
            original.__init__(self, queue, enqueue_ops, *args, **kwargs)
            return
        with self._pipeline.graph.building():
            ops = {
                each: each.as_op() if isinstance(each, Enqueue) else each for each in enqueue_ops
            }
            original.__init__(self, queue._real, [ops[each] for each in enqueue_ops])
            tf.train.add_queue_runner(self)
        self._pipeline.open_reads.clear()
        scope.leave()

    def create_threads(
        self: QueueRunner,
        sess: Session,
        coord: tf.train.Coordinator | None = None,
        daemon: bool = False,
        start: bool = False,
    ) -> list[threading.Thread]:
        if self._pipeline is None:
            return original.create_threads(self, sess, coord, daemon, start)
        if sess is not None and coord is not None:
            sess.eager_coordinator = coord
        return []  # The pipeline starts its own threads, when it is first drawn from.

    return subclass(original, __init__=initialise, create_threads=create_threads)


@adapter
def add_runner(add: Callable[..., Structure], qr: QueueRunner, *args: Any, **kwargs: Any) -> None:
    if getattr(qr, "_pipeline", None) is None:
        add(qr, *args, **kwargs)
