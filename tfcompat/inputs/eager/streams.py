"""The queue behind an eager batch call, from which each call draws the next batch."""

from __future__ import annotations

import functools
import threading
from typing import Callable, Sequence

from tfcompat.backend import EagerTensor, nest, tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import provenance, scope
from tfcompat.inputs.eager.batch_call import BatchCall
from tfcompat.inputs.eager.executor import Executor
from tfcompat.inputs.eager.pipeline import Pipeline, owner
from tfcompat.inputs.graph_walk import ancestors, is_queue
from tfcompat.types import Array, Shape, Structure, Tensor


class Stream:
    """One batch queue, and the op that takes a batch from it.

    Records that it reads ahead are lost if the program never calls for it again. So, where it can,
    it reads just those of each batch until a call shows that the program keeps its tensors.
    """

    def __init__(self, call: BatchCall) -> None:
        self.site, self.settings = call.site, call.settings
        self.pipeline = owner(call.records)
        self._has_drawn = False
        _refuse_computed_values(call)
        _refuse_a_frozen_draw(call, self.pipeline)
        with self.pipeline.graph.building():
            inputs = rebuild(call.inputs, _in_graph(call.parts, self.pipeline))
            size = tf.placeholder(tf.int32, [], "batch_size")
            self._batch = call.batch(**{**call.options, **inputs, "batch_size": size})
        self._parts = components(self._batch)
        leaves = {id(leaf) for leaf in nest.flatten(self._batch)}
        self._are_dense = [id(part) in leaves for part in self._parts]
        self._dense_leaves = [not isinstance(x, tf.SparseTensor) for x in nest.flatten(self._batch)]
        self._dtypes = [part.dtype for part in self._parts]
        self.queue = next(op for op in ancestors([self._parts[0].op]) if is_queue(op))
        self._take, self.runner = self.pipeline.executor.batches(self.queue, self._parts, size)
        gives_one_row = not call.options.get("enqueue_many") and "keep_input" not in call.options
        if not gives_one_row or "min_after_dequeue" in call.options:
            self.runner.read_ahead()
        self._may_be_short = call.options.get("allow_smaller_final_batch", False)
        self._shapes: dict[int, list[Shape]] = {}

    def draw(self, size: int, is_kept: bool = True) -> Structure:
        """`is_kept` says that the call has the very inputs of an earlier one."""
        self.pipeline.has_delivered = True
        again = functools.partial(self._next, size)
        if scope.is_in_a_function():
            return self._draw_in_each_call(again, size)
        values = self._next(size, is_kept)
        provenance.note_draw(is_first=not self._has_drawn)
        self._has_drawn = True
        tensors = provenance.handed_over(values, self._dtypes)
        provenance.Draw(again, self._static_shapes(size), self, self).tag(tensors)
        if self._may_be_short:
            for tensor, value, is_dense in zip(tensors, values, self._are_dense):
                if is_dense and len(value) < size:
                    tensor.set_shape = functools.partial(_check_rows, tensor.shape)
        return self._pack(tensors, values)

    def _next(self, size: int, is_kept: bool = True) -> Sequence[Array]:
        runner = self.runner
        if is_kept and not runner.reads_ahead:
            runner.read_ahead()
        if runner.reads_ahead:
            return self._take(size)
        runner.want(size)
        try:
            return self._take(size)
        except KeyboardInterrupt:
            runner.read_ahead()  # The draw goes on, so the queue now holds records.
            raise

    def _draw_in_each_call(self, again: Callable[[], Sequence[Array]], size: int) -> Structure:
        relay = _Relay(again, list(range(len(self._parts))), None, None)
        outputs = tf.py_func(relay, [], self._dtypes)
        for output, shape in zip(outputs, self._static_shapes(size)):
            output.set_shape(shape)
        return rebuild(self._batch, outputs)

    def _pack(self, tensors: Sequence[Tensor], values: Sequence[Array]) -> Structure:
        """A batch function returns a list, a dict or one tensor. `rebuild` is slow for that."""
        leaves = provenance.leaves(tensors, values, self._dense_leaves)
        if isinstance(self._batch, dict):
            by_key = dict(zip(sorted(self._batch), leaves))
            return {key: by_key[key] for key in self._batch}
        return leaves if isinstance(self._batch, list) else leaves[0]

    def _static_shapes(self, size: int) -> list[Shape]:
        if size not in self._shapes:
            rows = tf.TensorShape([None if self._may_be_short else size])
            self._shapes[size] = [
                rows.concatenate(part.shape[1:]) if is_dense else part.shape
                for part, is_dense in zip(self._parts, self._are_dense)
            ]
        return self._shapes[size]


def _check_rows(actual: Shape, shape: Shape) -> None:
    """A graph never compared the last, short batch with the size that the program declares."""
    actual[1:].assert_is_compatible_with(tf.TensorShape(shape)[1:])


def _refuse_computed_values(call: BatchCall) -> None:
    # Rows to be enqueued together may well be fixed data that was made at random.
    is_suspect = (
        provenance.may_be_from_a_draw if call.options.get("enqueue_many") else provenance.may_vary
    )
    if any(not provenance.origin(each) and is_suspect(each) for each in call.parts):
        raise GraphNeededError(
            f"tf.train.{call.batch.__name__} was given an eager tensor that may have been computed "
            "from a batch or at random, and would repeat that one value for ever. "
            "If it is meant to be fixed, pass its .numpy()."
        )


def _refuse_a_frozen_draw(call: BatchCall, pipeline: Pipeline) -> None:
    drawn_once = pipeline.graph.drawn_once
    if drawn_once and any(op.name in drawn_once for op in ancestors(e.op for e in call.records)):
        raise GraphNeededError(
            f"tf.train.{call.batch.__name__} was given records that seem to use a random value "
            "which eager execution drew once, and which would be the same for all of them. "
            "Look at the batch instead of the record, or pass .numpy() if it is meant to be fixed."
        )


def _in_graph(parts: Sequence[Tensor], pipeline: Pipeline) -> list[Tensor]:
    """Each input as the graph takes it. Another pipeline's outputs are drawn for each record."""
    result = list(parts)
    by_draw: dict[provenance.Draw, list[tuple[int, int]]] = {}
    for at, part in enumerate(parts):
        found = provenance.origin(part)
        if found:
            by_draw.setdefault(found[0], []).append((at, found[1]))
        elif isinstance(part, EagerTensor):
            result[at] = tf.constant(part.numpy(), part.dtype)
    for draw, taken in by_draw.items():
        first = None if draw.is_spent else [parts[at].numpy() for at, _ in taken]
        draw.is_spent = True
        relay = _Relay(draw.next_values, [index for _, index in taken], first, pipeline.executor)
        outputs = tf.py_func(relay, [], [parts[at].dtype for at, _ in taken])
        for (at, index), output in zip(taken, outputs):
            output.set_shape(draw.shapes[index])
            result[at] = output
    return result


class _Relay:
    def __init__(
        self,
        again: Callable[[], Sequence[Array]],
        indices: list[int],
        first: list[Array] | None,
        executor: Executor | None,
    ) -> None:
        self._again, self._indices, self._first, self._executor = again, indices, first, executor
        self._lock = threading.Lock()

    def __call__(self) -> list[Array]:
        with self._lock:
            first, self._first = self._first, None
        if first is not None:
            return first
        try:
            values = self._again()
        except tf.errors.OutOfRangeError:
            raise StopIteration from None
        except tf.errors.OpError as error:
            if self._executor is not None:
                self._executor.relayed_error = error
            raise
        return [values[index] for index in self._indices]
