"""Answers from column queues the runs of one session that would take from their queues."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple, Sequence

import numpy as np

from tfcompat.backend import constant_value, members, private, tf
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.inputs.queues.batches import Batches
from tfcompat.inputs.queues.runner_analysis import queue_of
from tfcompat.inputs.queues.sink import Sink
from tfcompat.types import Array, QueueRunner, Tensor

# Found on import, so that a release without them fails before a queue is bypassed.
_read_buffer: Callable[[object], bytes] = private.TF_GetBuffer
_name_of: Callable[[object], str] = private.TF_OperationName

# TensorFlow's C object for a tensor.
_Output = Any


class Run(NamedTuple):
    """The arguments of `BaseSession._call_tf_sessionrun`. They hold TensorFlow's C objects."""

    options: object
    feeds: dict[_Output, Array]
    fetches: list[_Output]
    targets: list[object]
    metadata: object

    def names(self) -> tuple[tuple[str, ...], ...]:
        feeds, fetches = tuple(map(_name, self.feeds)), tuple(map(_name, self.fetches))
        return feeds, fetches, tuple(map(_name_of, self.targets))

    def timeout(self) -> float:
        if self.options is None:
            return 0
        options = tf.RunOptions.FromString(_read_buffer(self.options))
        return max(0.0, float(options.timeout_in_ms) / 1000)


def _name(output: _Output) -> str:
    return f"{_name_of(output.oper)}:{output.index}"


class Bypassed(NamedTuple):
    runner: QueueRunner
    sink: Sink
    batches: Batches


class Use:
    """What one kind of run wants from one column queue."""

    def __init__(self, bypassed: Bypassed, names: Sequence[Sequence[str]]) -> None:
        self.bypassed = bypassed
        feeds, fetches, targets = names
        queue, places = queue_of(bypassed.runner).outputs[0], bypassed.batches.places
        graph = queue.graph
        wanted = [graph.get_tensor_by_name(name) for name in fetches if name not in feeds]
        ops = list(map(graph.get_operation_by_name, targets))
        supplied = {*feeds, *places}
        needed = ancestors(
            [*(each.op for each in wanted if each.name not in places), *ops], supplied
        )
        taken = {each.name for op in needed for each in op.inputs}
        self.parts = [
            (members.native_output(graph.get_tensor_by_name(name)), place)
            for name, place in places.items()
            if name in taken and name not in feeds
        ]
        # By the index of a fetch, its place in the batch.
        self.answers = {at: places[name] for at, name in enumerate(fetches) if name in places}
        # A program may write to what it fetches, so two fetches must not get one array.
        firsts = {place: at for at, place in reversed(list(self.answers.items()))}
        self._repeats = [at for at, place in self.answers.items() if firsts[place] != at]
        self.takes = bool(self.parts or self.answers)
        users = [op for op in needed if any(each is queue for each in op.inputs)]
        sizes = [op.outputs[0] for op in users if op.type == "QueueSizeV2"]
        self.sizes = [members.native_output(each) for each in sizes if each.name in taken]
        self.size_answers = [fetches.index(each.name) for each in sizes if each.name in fetches]
        closers = (bypassed.runner.close_op, bypassed.runner.cancel_op)
        self.closes = len(ops) == 1 and not fetches and ops[0] in closers
        self.cancels = self.closes and ops[0] is bypassed.runner.cancel_op
        size_name = bypassed.batches.size_name
        self.size_feed = feeds.index(size_name) if size_name in feeds else None
        self.size = _constant(graph.get_tensor_by_name(size_name), feeds)
        lacks_a_size = self.size is None and self.size_feed is None
        self.needs_the_queue = not self.closes and (
            len(users) > len(sizes)
            or any(each in ops for each in users)
            or (self.takes and (lacks_a_size or not places.keys().isdisjoint(feeds)))
        )
        self.is_any = self.takes or bool(users)

    def supply(self, run: Run, feeds: dict[_Output, Array], answers: dict[int, Array]) -> None:
        """Add what the column queue can give. A session refuses to fetch a tensor that is fed."""
        column_queue = self.bypassed.sink.column_queue
        if column_queue is None:
            return
        size = np.int32(column_queue.size)
        if self.takes:
            count = self.size if self.size_feed is None else [*run.feeds.values()][self.size_feed]
            try:
                batch = self.bypassed.batches.take(int(count or 0), run.timeout)
            except (KeyboardInterrupt, tf.errors.DeadlineExceededError):
                # As the real queue does, which has no room for it.
                column_queue.drop_the_started_batch()
                raise
            if batch is None:
                return
            feeds.update((output, batch[place]) for output, place in self.parts)
            answers.update((at, batch[place]) for at, place in self.answers.items())
            answers.update((at, answers[at].copy()) for at in self._repeats)
        feeds.update(dict.fromkeys(self.sizes, np.asarray(size)))
        answers.update(dict.fromkeys(self.size_answers, size))


def _constant(tensor: Tensor, feeds: Sequence[str]) -> int | None:
    if tensor.op.type == "PlaceholderWithDefault":
        tensor = tensor.op.inputs[0]
    is_known = tensor.op.type == "Const" and tensor.name not in feeds
    return int(constant_value(tensor)) if is_known else None


class Router:
    def __init__(self) -> None:
        self._bypassed_queues: list[Bypassed] = []
        self._uses: dict[tuple[tuple[str, ...], ...], list[Use]] = {}

    def add(self, bypassed: Bypassed) -> None:
        self._bypassed_queues.append(bypassed)
        self._uses = {}

    def use_the_queues(self) -> None:
        for each in self._bypassed_queues:
            each.sink.use_the_queue()

    def close(self) -> None:
        for each in self._bypassed_queues:
            if each.sink.column_queue is not None:
                each.sink.column_queue.close()

    def run(self, arguments: Sequence[Any], natively: Callable[..., list[Array]]) -> list[Array]:
        run = Run(*arguments)
        names, known = run.names(), self._uses
        if names not in known:
            uses = [
                Use(each, names)
                for each in self._bypassed_queues
                if each.sink.column_queue is not None
            ]
            known[names] = [each for each in uses if each.is_any]
        feeds: dict[_Output, Array] = {}
        answers: dict[int, Array] = {}
        for use in known[names]:
            sink = use.bypassed.sink
            if use.closes:
                sink.close(lambda: natively(None, {}, [], run.targets, None), use.cancels)
                return []
            if use.needs_the_queue:
                sink.use_the_queue()
            use.supply(run, feeds, answers)
        fetches = [each for at, each in enumerate(run.fetches) if at not in answers]
        computed = []
        if fetches or run.targets or not answers:
            computed = natively(*run._replace(feeds={**run.feeds, **feeds}, fetches=fetches))
        results = iter(computed)
        return [answers[at] if at in answers else next(results) for at in range(len(run.fetches))]
