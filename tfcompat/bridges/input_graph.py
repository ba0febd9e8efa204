"""The graph of an input function, and one pass over its data."""

from __future__ import annotations

import contextlib
import threading
import weakref
from typing import Callable, Iterator

from tfcompat.backend import context, dataset_ops, members, nest, tf
from tfcompat.backend.graph_scope import as_base_graph
from tfcompat.bridges.building import Results, private_graph, refuse_placeholders
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.inputs.queues.private_session import PrivateSession
from tfcompat.types import Array, Operation, Structure

_ROLE = "input_fn"


class InputGraph:
    def __init__(self, input_fn: Callable[[], Structure]) -> None:
        with private_graph() as graph:
            self.results = Results(_without_lists(_next_element(input_fn())), _ROLE)
            self._runners = graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
            plain = list(filter(members.is_plain, self._runners))
            wanted = [each.op for each in self.results.tensors]
            enqueues = [getattr(op, "op", op) for each in plain for op in each.enqueue_ops]
            needed = ancestors(wanted + enqueues)
            self._initializers = [
                tf.global_variables_initializer(),
                tf.local_variables_initializer(),
                *_tables_and_iterators(needed),
            ]
            refuse_placeholders(ancestors(needed + self._initializers[-1:]), _ROLE)
        self._graph, self._starting = graph, threading.Lock()
        self.is_pure = len(plain) == len(self._runners) and not members.calls_python(graph)
        # A new session starts everything over but Python's state, and repeats seeded numbers.
        self.can_start_over = self.is_pure and context.global_seed() is None

    def elements(self) -> Iterator[tuple[Array, ...]]:
        """The values of `results.tensors`, until the epochs end or a record fails."""
        session = PrivateSession(self._graph)
        # It runs at exit too: Python aborts if a thread is then returning from TensorFlow.
        stop = weakref.finalize(self, session.stop)
        try:
            with self._starting, as_base_graph(self._graph):
                for op in self._initializers:
                    session.run(op)
                session.start(self._runners)
            fetch = session.fetcher(self.results.tensors)
            with contextlib.suppress(tf.errors.OutOfRangeError):
                while True:
                    yield tuple(fetch())
            # A runner that fails closes the queues, which looks like the end of the data.
            session.coordinator.raise_requested_exception()
        finally:
            stop()


def _next_element(returned: Structure) -> Structure:
    if isinstance(returned, dataset_ops.DatasetV2):
        returned = tf.data.make_initializable_iterator(returned)
    return returned.get_next() if isinstance(returned, tf.data.Iterator) else returned


def _without_lists(value: Structure) -> Structure:
    """The batch functions give lists, which a dataset would take for one tensor."""
    if isinstance(value, dict):
        return {key: _without_lists(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        parts = list(map(_without_lists, value))
        return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)
    return value


def _tables_and_iterators(needed: list[Operation]) -> list[Operation]:
    """Two ops, to run in turn. Programs put an iterator's initializer among the tables' too."""
    listed = nest.flatten(tf.get_collection(tf.GraphKeys.TABLE_INITIALIZERS))
    tables = [each for each in listed if getattr(each, "type", None) != "MakeIterator"]
    starts = []
    for iterator in (op for op in needed if op.type == "IteratorV2"):
        found = [op for op in iterator.outputs[0].consumers() if op.type == "MakeIterator"]
        found = [op for op in found if op in listed] or found
        if len(found) != 1:
            raise ValueError(
                f"{_ROLE} gives the iterator {iterator.name!r} {len(found)} initializers, "
                "so its data is not known. Return the dataset instead."
            )
        starts += found
    return [tf.group(tables), tf.group(starts)]
