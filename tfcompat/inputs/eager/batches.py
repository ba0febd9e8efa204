"""`tf.train.batch` and its kin, in eager code: each call returns the next batch."""

from __future__ import annotations

import functools
import operator
import threading
import weakref
from typing import Any, Hashable, NamedTuple, Sequence

import numpy as np

from tfcompat.errors import GraphNeededError
from tfcompat.facades.wrapping import by_name, like
from tfcompat.inputs import places
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import draws, scope
from tfcompat.inputs.eager.executor import Executor
from tfcompat.inputs.eager.pipeline import Pipeline, owner
from tfcompat.inputs.eager.record_tensor import varies
from tfcompat.inputs.graph_walk import same_computation
from tfcompat.namespace.backend import EagerTensor, nest, parameter_names, tf

# Streams that no record tensor keeps alive. Each goes when one of its inputs does.
_free_streams: dict[Hashable, _Stream] = {}


def batch_function(batch: Any) -> Any:
    first = parameter_names(batch)[0]

    @like(batch)
    def batching(*args: Any, **kwargs: Any) -> Any:
        stream = _repeated(batch, args, kwargs)
        if stream is not None:
            try:
                return stream.draw(stream.last_call.size)
            finally:
                scope.leave()
        options = by_name(batch, args, kwargs)
        if first not in options or "batch_size" not in options:
            return batch(*args, **kwargs)
        call = _Call(batch, first, options)
        if not scope.is_eager() and not any(
            scope.is_record(each) or draws.origin(each) for each in call.parts
        ):
            return batch(*args, **kwargs)
        try:
            stream = _continued(call) or _known(call) or _remember(call, _Stream(call))
            size = int(options["batch_size"])
            layout = _layout(args, kwargs)
            if call.records and all(map(_cannot_change, layout)):
                stream.last_call = _LastCall(batch, layout, size)
                stream.pipeline.last_stream = stream
            return stream.draw(size)
        finally:
            scope.leave()

    return batching


class _LastCall(NamedTuple):
    batch: Any
    layout: list[Any]
    size: int


def _layout(args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
    """All the objects of a call, with those in its lists and dicts."""
    found = [*args, *kwargs, *kwargs.values()]
    for each in found:
        if type(each) in (list, tuple, dict):
            found += [len(each), *each, *(each.values() if type(each) is dict else ())]
    return [type(each) if type(each) in (list, tuple, dict) else each for each in found]


def _cannot_change(part: Any) -> bool:
    plain = (bool, int, str, type, type(None), tf.SparseTensor)
    return isinstance(part, plain) or scope.is_record(part)


def _repeated(batch: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> _Stream | None:
    """The stream of a call with the very same records and settings, which a loop makes often."""
    layout = _layout(args, kwargs)
    for each in layout:
        tensor = each.values if type(each) is tf.SparseTensor else each
        if scope.is_record(tensor):
            stream: _Stream | None = tensor.op.graph.pipeline.last_stream
            last: Any = stream and stream.last_call
            is_same = last and last.batch is batch and len(last.layout) == len(layout)
            return stream if is_same and all(map(operator.is_, last.layout, layout)) else None
    return None


class _Call:
    def __init__(self, batch: Any, first_parameter: str, options: dict[str, Any]) -> None:
        self.batch, self.options, self.site = batch, options, places.call_site()
        self.data = options[first_parameter]
        self.inputs = {
            key: options[key] for key in (first_parameter, "keep_input") if key in options
        }
        self.parts = components(self.inputs)
        self.records = [each for each in self.parts if scope.is_record(each)]
        # The size may change from draw to draw, and the name has no effect.
        others = {
            key: each
            for key, each in options.items()
            if key not in (*self.inputs, "batch_size", "name")
        }
        layout = rebuild(self.inputs, [None] * len(self.parts), lambda *_: "sparse")
        self.settings = batch, repr(sorted(others.items())), repr(layout)

    def key(self) -> Hashable:
        return self.settings, tuple(map(_identity, self.parts))


def _identity(part: Any) -> Any:
    if isinstance(part, (bool, int, float, str, bytes, np.generic)):
        return type(part), part
    return id(part)


def _continued(call: _Call) -> _Stream | None:
    """The stream whose own output is handed back to it, from the place that it came from."""
    origins = [draws.origin(each) for each in components(call.data)]
    streams = {found[0].stream for found in origins if found}
    if all(origins) and len(streams) == 1:
        stream = streams.pop()
        if (
            stream is not None
            and stream.site == call.site
            and stream.settings[:2] == call.settings[:2]
        ):
            return stream
    return None


def _known(call: _Call) -> _Stream | None:
    if not call.records:
        return _free_streams.get(call.key())
    belongings = owner(call.records).belongings
    if call.key() in belongings:
        return belongings[call.key()][0]
    # A loop that repeats the read and the parsing too makes new tensors that mean the same.
    stream, parts = belongings.get((call.site, call.settings), (None, ()))
    pairs = [pair for pair in zip(parts, call.parts) if not _is_one_value(*pair)]
    if stream and all(map(scope.is_record, sum(pairs, ()))) and same_computation(pairs):
        stream.pipeline.open_reads.clear()
        return stream
    return None


def _is_one_value(*pair: Any) -> bool:
    if _identity(pair[0]) == _identity(pair[1]):
        return True
    if any(draws.origin(each) or (scope.is_record(each) and varies(each.op)) for each in pair):
        return False
    a, b = (np.asarray(each.real_value() if scope.is_record(each) else each) for each in pair)
    return a.dtype == b.dtype and np.array_equal(a, b)


def _remember(call: _Call, stream: _Stream) -> _Stream:
    key = call.key()
    if call.records:
        # Keeping the inputs keeps their ids from being used again.
        stream.pipeline.belongings[key] = stream, call.parts
        stream.pipeline.belongings[call.site, call.settings] = stream, call.parts
    else:
        _free_streams[key] = stream
        for part in call.parts:
            if _identity(part) == id(part):
                weakref.finalize(part, _free_streams.pop, key, None)
    return stream


class _Stream:
    """One batch queue, and the op that takes a batch from it."""

    def __init__(self, call: _Call) -> None:
        self.site, self.settings = call.site, call.settings
        self.pipeline = owner(call.records)
        self.last_call: Any = None
        self._has_drawn = False
        _refuse_computed_values(call)
        with self.pipeline.graph.building():
            inputs = rebuild(call.inputs, _in_graph(call.parts, self.pipeline))
            size = tf.placeholder(tf.int32, [], "batch_size")
            self._batch = call.batch(**{**call.options, **inputs, "batch_size": size})
        self._parts = components(self._batch)
        leaves = {id(leaf) for leaf in nest.flatten(self._batch)}
        self._are_dense = [id(part) in leaves for part in self._parts]
        self._dtypes = [part.dtype for part in self._parts]
        self._take = self.pipeline.executor.batches(self._parts, size)
        self._may_be_short = call.options.get("allow_smaller_final_batch", False)
        self._shapes: dict[int, list[Any]] = {}

    def draw(self, size: int) -> Any:
        self.pipeline.has_delivered = True
        again = functools.partial(self._take, size)
        values = again()
        draws.note_draw(is_first=not self._has_drawn)
        self._has_drawn = True
        tensors = draws.handed_over(values, self._dtypes)
        draws.Draw(again, self._static_shapes(size), self).tag(tensors)
        if self._may_be_short:
            for tensor, value, is_dense in zip(tensors, values, self._are_dense):
                if is_dense and len(value) < size:
                    tensor.set_shape = functools.partial(_check_rows, tensor.shape)
        return self._pack(tensors, values)

    def _pack(self, tensors: Sequence[Any], values: Sequence[Any]) -> Any:
        """A batch function returns a list, a dict or one tensor. `rebuild` is slow for that."""
        leaves, at = [], 0
        while at < len(tensors):
            if self._are_dense[at]:
                leaves.append(tensors[at])
            else:
                leaves.append(draws.sparse(tensors[at : at + 3], values[at + 2]))
            at += 1 if self._are_dense[at] else 3
        if isinstance(self._batch, dict):
            by_key = dict(zip(sorted(self._batch), leaves))
            return {key: by_key[key] for key in self._batch}
        return leaves if isinstance(self._batch, list) else leaves[0]

    def _static_shapes(self, size: int) -> list[Any]:
        if size not in self._shapes:
            rows = tf.TensorShape([None if self._may_be_short else size])
            self._shapes[size] = [
                rows.concatenate(part.shape[1:]) if is_dense else part.shape
                for part, is_dense in zip(self._parts, self._are_dense)
            ]
        return self._shapes[size]


def _check_rows(actual: Any, shape: Any) -> None:
    """A graph never compared the last, short batch with the size that the program declares."""
    actual[1:].assert_is_compatible_with(tf.TensorShape(shape)[1:])


def _refuse_computed_values(call: _Call) -> None:
    # Rows to be enqueued together may well be fixed data that was made at random.
    is_suspect = draws.may_be_from_a_draw if call.options.get("enqueue_many") else draws.may_vary
    if any(not draws.origin(each) and is_suspect(each) for each in call.parts):
        raise GraphNeededError(
            f"tf.train.{call.batch.__name__} was given an eager tensor that may have been computed "
            "from a batch or at random, and would repeat that one value for ever. "
            "If it is meant to be fixed, pass its .numpy()."
        )


def _in_graph(parts: Sequence[Any], pipeline: Pipeline) -> list[Any]:
    """Each input as the graph takes it. Another pipeline's outputs are drawn for each record."""
    result = list(parts)
    by_draw: dict[draws.Draw, list[tuple[int, int]]] = {}
    for at, part in enumerate(parts):
        found = draws.origin(part)
        if found:
            by_draw.setdefault(found[0], []).append((at, found[1]))
        elif isinstance(part, EagerTensor):
            result[at] = tf.constant(part.numpy(), part.dtype)
    for draw, taken in by_draw.items():
        first = None if draw.is_spent else [parts[at].numpy() for at, _ in taken]
        draw.is_spent = True
        relay = _Relay(draw, [index for _, index in taken], first, pipeline.executor)
        outputs = tf.py_func(relay, [], [parts[at].dtype for at, _ in taken])
        for (at, index), output in zip(taken, outputs):
            output.set_shape(draw.shapes[index])
            result[at] = output
    return result


class _Relay:
    def __init__(
        self, draw: draws.Draw, indices: list[int], first: Any, executor: Executor
    ) -> None:
        self._draw, self._indices, self._first, self._executor = draw, indices, first, executor
        self._lock = threading.Lock()

    def __call__(self) -> list[Any]:
        with self._lock:
            first, self._first = self._first, None
        if first is not None:
            return first
        try:
            values = self._draw.again()
        except tf.errors.OutOfRangeError:
            raise StopIteration from None
        except tf.errors.OpError as error:
            self._executor.relayed_error = error
            raise
        return [values[index] for index in self._indices]
