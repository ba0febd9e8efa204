"""The readers, in eager code. A reader joins the pipeline of the queue that it first reads."""

from __future__ import annotations

import collections
import functools
from typing import Any, Callable, Hashable

import numpy as np

from tfcompat.adapters.wrapping import by_name, like, subclass
from tfcompat.backend import private, tf
from tfcompat.inputs import places
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import error_location, reading, recipes, scope
from tfcompat.inputs.eager.pipeline import Pipeline, joinable
from tfcompat.types import Array, Operation, Queue, Structure, Tensor, TensorLike


def reader_class(original: Any) -> type:
    @like(original.__init__)
    def initialise(self: tf.ReaderBase, *args: Any, **kwargs: Any) -> None:
        self._make = functools.partial(original, *args, **kwargs)
        self._options = by_name(original, args, kwargs)
        self._site = original, places.call_site()
        self._is_in_a_graph = not scope.is_eager()
        if self._is_in_a_graph:
            original.__init__(self, *args, **kwargs)

    return subclass(original, _Reader, __init__=initialise)


class _Reader:
    _make: Callable[..., tf.ReaderBase]
    _options: dict[str, Any]
    _site: Hashable
    _is_in_a_graph: bool
    _pipeline: Pipeline | None = None

    def read(self, queue: Queue, name: str | None = None) -> Structure:
        return self._read("read", queue, name=name)

    def read_up_to(
        self, queue: Queue, num_records: TensorLike, name: str | None = None
    ) -> Structure:
        return self._read("read_up_to", queue, num_records, name=name)

    def num_records_produced(self, name: str | None = None) -> Tensor:
        return self._count("num_records_produced", name)

    def num_work_units_completed(self, name: str | None = None) -> Tensor:
        return self._count("num_work_units_completed", name)

    def reset(self, name: str | None = None) -> Operation:
        if self._is_in_a_graph:
            return super().reset(name)  # type: ignore[misc]
        bound = self._bind(self._pipeline or joinable())
        return reading.step(bound.pipeline, bound.reader.reset)

    def _count(self, method: str, name: str | None) -> Tensor:
        if self._is_in_a_graph:
            return getattr(super(), method)(name)
        bound = self._bind(self._pipeline or joinable())
        return reading.gauge(bound.pipeline, (bound, method), getattr(bound.reader, method))

    def _read(self, method: str, queue: Queue, *count: TensorLike, name: str | None) -> Structure:
        pipeline = getattr(queue, "_pipeline", None)
        if pipeline is None:
            if not self._is_in_a_graph:
                vars(self).update(vars(self._make()), _is_in_a_graph=True)
            return getattr(super(), method)(queue, *count, name=name)
        bound = self._bind(pipeline, queue)
        sizes = [int(each) for each in count]
        # A reader that has been read may still be in the middle of a file.
        would_wait = queue.would_wait(1) and not reading.was_read(pipeline, bound.reader.reader_ref)
        build = functools.partial(bound.read, method, queue, sizes, name)
        request = (queue.queue_ref.name, method, *sizes)
        keys, values = taken = reading.read(
            pipeline, bound.reader.reader_ref, request, build, would_wait
        )
        if not scope.is_record(values):
            error_location.locators.set(values, lambda *_: _at(keys.numpy(), bool(sizes)))
        return taken

    def _bind(self, pipeline: Pipeline, queue: Queue = None) -> _BoundReader:
        self._pipeline = pipeline
        with pipeline.lock:
            if self not in pipeline.belongings:
                pipeline.belongings[self] = self._real_reader(pipeline, queue)
        return pipeline.belongings[self]

    def _real_reader(self, pipeline: Pipeline, queue: Queue) -> _BoundReader:
        """A loop that makes its reader anew must go on in the file that the last one had opened."""
        earlier = pipeline.belongings.setdefault((self._site, queue), collections.deque())
        for bound in earlier:
            is_batched = bound.reader.reader_ref.op.name in pipeline.executor.consumed
            if is_batched and recipes.acts_alike(bound.options, self._options):
                earlier.remove(bound)  # Those of a `batch_join` take turns.
                break
        else:
            with pipeline.graph.building():
                bound = _BoundReader(pipeline, self._make(), self._options)
        earlier.append(bound)
        return bound


class _BoundReader:
    """A real reader, which notes the key of each thread's record, to name it in an error."""

    def __init__(self, pipeline: Pipeline, reader: tf.ReaderBase, options: dict[str, Any]) -> None:
        self.pipeline, self.reader = pipeline, reader
        self.options = options
        self._keys = private.mutable_hash_table_v2(key_dtype=tf.int64, value_dtype=tf.string)
        self._last_key = private.lookup_table_find_v2(
            self._keys, pipeline.executor.slot, tf.constant("")
        )

    def read(self, method: str, queue: Queue, sizes: list[int], name: str | None) -> Structure:
        taken = getattr(self.reader, method)(queue, *sizes, name=name)
        key = taken[0] if method == "read" else taken[0][0]
        noted = private.lookup_table_insert_v2(self._keys, self.pipeline.executor.slot, key)
        noted.notes_a_key = True
        self.pipeline.executor.locators[noted.name] = functools.partial(
            self._locate, queue, bool(sizes)
        )
        with tf.control_dependencies([noted]):
            return rebuild(taken, [tf.identity(part) for part in components(taken)])

    def _locate(self, queue: Queue, takes_many: bool, error: tf.errors.OpError, slot: int) -> str:
        lookup = self.pipeline.executor.plan(
            [self._last_key], feeds=[self.pipeline.executor.slot.name]
        )
        (keys,) = lookup(np.array(slot, np.int64))
        if "ReaderRead" not in error.message and not isinstance(error, tf.errors.DataLossError):
            return _at(keys, takes_many)
        if isinstance(error, tf.errors.NotFoundError):
            return ""
        # The read itself failed, so the key is that of the record before, perhaps in another file.
        (key,) = error_location.file_names(keys)
        files = [key.rpartition(":")[0]] * bool(key) + queue.known_names()
        is_records = isinstance(self.reader, tf.TFRecordReader)
        check = (
            error_location.damage_check(self.options.get("options"), error) if is_records else None
        )
        return error_location.find(files, check, error)


def _at(keys: Array, is_many: bool) -> str:
    """A reader's key is the file's name, followed by an offset or a line number."""
    key = error_location.file_names(keys)[0]
    return key and f"In {'the records from' if is_many else 'record'} {key!r}"
