"""Sessions in eager code: they advance a pipeline, and never return a stale value."""

from __future__ import annotations

import threading
from typing import Any, Callable

import numpy as np

from tfcompat.adapters.wrapping import adapter, by_name, instead_when, like, subclass
from tfcompat.backend import AnyVariable, EagerTensor, context, private, tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import pipeline, provenance, scope
from tfcompat.inputs.eager.record_graph import CapturingGraph
from tfcompat.types import Array, Feeds, Graph, Message, Session, Shape, Structure, Tensor

_NEED_A_GRAPH = "checkpoint_dir chief_only_hooks hooks master scaffold session_creator".split()
_STALE = "Session.run was given {}, which eager execution has computed once and cannot recompute."


class _SessionGraph(CapturingGraph):
    """`with tf.Session():` turns graph mode on, as in 1.13.1, and ops then go to this graph."""

    def capture(self, tensor: Tensor, name: str | None = None, shape: Shape = None) -> Tensor:
        if not provenance.is_constant(tensor):
            raise GraphNeededError("An op inside `with tf.Session()` cannot take an eager tensor.")
        return tf.constant(tensor.numpy(), tensor.dtype)


class _Session:
    was_opened_eagerly = False
    eager_coordinator: tf.train.Coordinator | None = None

    def run(
        self,
        fetches: Structure,
        feed_dict: Feeds | None = None,
        options: Message = None,
        run_metadata: Message = None,
    ) -> Structure:
        parts = components(fetches) if self.was_opened_eagerly else []
        if parts and any(map(_is_eager, components(list(feed_dict or ())))):
            raise GraphNeededError(
                "Session.run cannot feed an eager tensor or a pipeline's record."
            )
        if not any(map(_is_eager, parts)):
            return super().run(fetches, feed_dict, options, run_metadata)  # type: ignore[misc]
        scope.leave()
        for part in parts:
            _refuse_stale(part)
        try:
            values = _fetch_eager([part for part in parts if _is_eager(part)])
        except tf.errors.OpError as error:
            if self.eager_coordinator is None or not hasattr(error, "tfcompat_from_a_runner"):
                raise
            # As in a graph, the loop sees an ordinary end, and `join` raises the cause.
            self.eager_coordinator.request_stop(error)
            raise tf.errors.OutOfRangeError(
                None, None, f"The queue is closed. {error.message}"
            ) from None
        symbolic = [part for part in parts if not _is_eager(part)]
        if symbolic:
            results = super().run(symbolic, feed_dict, options, run_metadata)  # type: ignore[misc]
            values.update(zip(map(id, symbolic), results))
        return rebuild(fetches, [values[id(part)] for part in parts], tf.SparseTensorValue)


def _is_eager(part: Tensor) -> bool:
    if part is None:
        return scope.is_eager()
    if isinstance(part, AnyVariable):
        return isinstance(getattr(part, "handle", None), EagerTensor)
    return isinstance(part, (EagerTensor, provenance.Step)) or _pipeline_of(part) is not None


def _pipeline_of(part: Tensor) -> Any:
    if scope.is_record(part):
        part = part.op
    return getattr(part.graph, "pipeline", None) if isinstance(part, tf.Operation) else None


def _refuse_stale(part: Tensor) -> None:
    if part is None or isinstance(part, private.UnreadVariable):
        raise GraphNeededError(_STALE.format("the result of an op"))
    is_frozen = _pipeline_of(part) and _pipeline_of(part).is_frozen([getattr(part, "op", part)])
    if is_frozen or not (provenance.origin(part) or provenance.is_constant(part)):
        raise GraphNeededError(_STALE.format("a tensor that is not a pipeline's own output"))


def _fetch_eager(parts: list[Tensor]) -> dict[int, Array]:
    """The value of each part, by its id. Each pipeline and each draw advances once."""
    values: dict[int, Array] = {}
    advanced: dict[provenance.Draw, Structure] = {}
    by_pipeline: dict[Any, list[Any]] = {}
    for part in {id(part): part for part in parts}.values():
        found = provenance.origin(part)
        if found:
            draw, index = found
            if draw not in advanced:
                advanced[draw] = draw.again() if draw.is_spent else None
                draw.is_spent = True
            values[id(part)] = part.numpy() if advanced[draw] is None else advanced[draw][index]
        elif _pipeline_of(part) is not None:
            by_pipeline.setdefault(_pipeline_of(part), []).append(part)
        elif isinstance(part, provenance.Step):
            part.run()
            values[id(part)] = None
        else:
            values[id(part)] = _value_now(part)
    for owner, fetched in by_pipeline.items():
        tensors = [each for each in fetched if scope.is_record(each)]
        ops = [each for each in fetched if not scope.is_record(each)]
        values.update(dict.fromkeys(map(id, ops)))
        values.update(zip(map(id, tensors), owner.advance(tensors, ops)))
    return {key: each[()] if isinstance(each, np.ndarray) else each for key, each in values.items()}


def _value_now(constant_or_variable: Tensor) -> Array:
    with context.eager_mode():
        return constant_or_variable.numpy()


def session_class(original: Any) -> type:
    @like(original.__init__)
    def initialise(
        self: Session, target: str = "", graph: Graph = None, config: Message = None
    ) -> None:
        if graph is not None and graph is scope.active_graph():
            graph = None
        pipeline.finish_building()
        self.was_opened_eagerly = tf.executing_eagerly()
        # Given a graph, an InteractiveSession would turn graph mode on for good.
        if graph is None and self.was_opened_eagerly and original is tf.Session:
            if not tf.get_default_graph().get_operations():
                graph = _SessionGraph()
        original.__init__(self, target, graph, config)

    return subclass(original, _Session, __init__=initialise)


@adapter
def start_runners(
    original: Callable[..., Structure],
    sess: Session = None,
    coord: tf.train.Coordinator | None = None,
    *args: Any,
    **kwargs: Any,
) -> list[threading.Thread]:
    scope.leave()
    session = sess or tf.get_default_session()
    if not (tf.executing_eagerly() or getattr(session, "was_opened_eagerly", False)):
        return original(sess, coord, *args, **kwargs)
    if isinstance(session, _Session) and coord is not None:
        session.eager_coordinator = coord
    if session is None or not session.graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS):
        return []  # Eager pipelines start their own threads.
    with session.graph.as_default():
        return original(session, coord, *args, **kwargs)


class _MonitoredSession:
    """A monitored session with nothing to monitor but its pipelines."""

    def __init__(self) -> None:
        self._session = _PlainSession()
        self._coordinator = self._session.eager_coordinator = tf.train.Coordinator()
        self.run, self.graph = self._session.run, self._session.graph

    def should_stop(self) -> bool:
        return bool(self._coordinator.should_stop())

    def close(self) -> None:
        self._session.close()
        self._coordinator.request_stop()
        self._coordinator.join()

    def __enter__(self) -> _MonitoredSession:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self.close()
        return kind in (tf.errors.OutOfRangeError, StopIteration)


def monitored(original: Callable[..., Structure]) -> Callable[..., Structure]:
    def eagerly(*args: Any, **kwargs: Any) -> _MonitoredSession:
        for name, value in by_name(original, args, kwargs).items():
            if name in _NEED_A_GRAPH and value:
                scope.leave()
                raise GraphNeededError(f"`{original.__name__}` cannot use `{name}` in eager mode.")
        return _MonitoredSession()

    return instead_when(scope.is_eager, eagerly, original)


_PlainSession = session_class(tf.Session)
