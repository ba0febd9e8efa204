"""Makes the queue runners of a program's own sessions work in chunks."""

from __future__ import annotations

import copy
import functools
import inspect
from typing import Any, Callable, Sequence

from tfcompat.backend import private, tf
from tfcompat.backend.native_errors import recovering
from tfcompat.errors import PrivateNameMissingError
from tfcompat.inputs import speed

_Session: Any = private.BaseSession
_STATE = "_tfcompat_chunks"


class _State:
    def __init__(self) -> None:
        # By the name of the enqueue op.
        self.workers: dict[str, Any] = {}
        self.runners: set[Any] = set()
        self.router: Any = None
        # The runs that TensorFlow is busy with.
        self.running: dict[int, Any] = {}
        # Callables and partial runs do not pass through `_call_tf_sessionrun`.
        self.has_other_ways_to_run = False


class _Step(functools.partial):  # type: ignore[type-arg]
    """Passes through `QueueRunner._run` and `make_callable` in the place of an enqueue op."""


def _state(session: Any) -> _State:
    state: _State = vars(session).get(_STATE) or vars(session).setdefault(_STATE, _State())
    return state


def prepare(
    session: Any,
    feeds: Sequence[str],
    fetches: Sequence[str],
    targets: Sequence[str],
    is_brief: bool = False,
) -> Any:
    """Unlike the session's own way, this takes in no ops that another thread is half through."""
    options = private.config_pb2.CallableOptions(feed=feeds, fetch=fetches, target=targets)
    options.run_options.inter_op_thread_pool = -1 if is_brief else 0
    return _Session._Callable(session, options)


def _create_threads(create: Any) -> Callable[..., Any]:
    def creating(self: Any, sess: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sess, _Session):
            speed_up(self, sess)
        return create(self, sess, *args, **kwargs)

    return creating


def is_plain(runner: Any) -> bool:
    """Whether each of its threads only runs one op. A subclass may feed it from Python."""
    return getattr(type(runner), "_run", None) is tf.train.QueueRunner._run


def speed_up(runner: Any, session: Any) -> None:
    if is_plain(runner) and runner not in _state(session).runners:
        _state(session).runners.add(runner)
        if not session._closed and (speed.why_off() is None or speed.is_explaining()):
            _set_up(runner, session)


def _set_up(runner: Any, session: Any) -> None:
    try:
        # Only programs with queues pay for these imports.
        from tfcompat.inputs.queues import fetches, runners
        from tfcompat.inputs.queues.calls import Calls
        from tfcompat.inputs.queues.routing import Bypassed, Router, Run, Use
    except PrivateNameMissingError as error:
        speed.explain_refusal(speed.source_line(), error)
        return

    def calls() -> Calls:
        session._extend_graph()
        return Calls(lambda *names: recovering(prepare(session, *names)))

    state = _state(session)
    has_timeout = session._config is not None and session._config.operation_timeout_in_ms > 0
    may_bypass = not (state.has_other_ways_to_run or has_timeout or session._target)
    others = session.graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
    chunked = runners.set_up(runner, others, calls, may_bypass)
    if chunked is None:
        return
    state.workers.update(chunked.workers)
    if chunked.batches is not None:
        bypassed = Bypassed(runner, chunked.sink, chunked.batches)
        if not isinstance(session, PrivateSession):
            fetches.remember_for(session.graph)
        state.router = state.router or Router()
        state.router.add(bypassed)
        waiting = [Use(bypassed, Run(*each).names()) for each in list(state.running.values())]
        if chunked.sink.queued() or any(each.is_any for each in waiting):
            chunked.sink.use_the_queue()


def _run_runner(run: Any) -> Callable[..., Any]:
    def running(self: Any, sess: Any, enqueue_op: Any, coord: Any = None) -> Any:
        workers = _state(sess).workers if isinstance(sess, _Session) else {}
        worker = workers.get(getattr(enqueue_op, "op", enqueue_op).name)
        try:
            return run(self, sess, enqueue_op if worker is None else _Step(worker.step, {}), coord)
        except tf.errors.OpError as error:
            # The runner keeps its errors, whose frames hold the graph where no collector looks.
            with self._lock:
                kept = self._exceptions_raised
                kept[:] = [copy.copy(each) if each is error else each for each in kept]
            raise

    return running


def _make_callable(make: Any) -> Callable[..., Any]:
    def making(self: Any, fetches: Any, *args: Any, **kwargs: Any) -> Any:
        return fetches if isinstance(fetches, _Step) else make(self, fetches, *args, **kwargs)

    return making


def _run(natively: Any) -> Callable[..., Any]:
    def running(self: Any, *arguments: Any) -> Any:
        state = _state(self)
        state.running[id(arguments)] = arguments
        try:
            if state.router is None:
                return natively(self, *arguments)
            return state.router.run(arguments, functools.partial(natively, self))
        finally:
            del state.running[id(arguments)]

    return running


def _run_another_way(method: Any) -> Callable[..., Any]:
    def using_the_queues(self: Any, *args: Any, **kwargs: Any) -> Any:
        state = _state(self)
        state.has_other_ways_to_run = True
        if state.router is not None:
            state.router.use_the_queues()
        return method(self, *args, **kwargs)

    return using_the_queues


def _extend(extend: Any) -> Callable[..., Any]:
    def extending(self: Any) -> None:
        # Ops cannot be changed after this, so sped-up datasets are tried now.
        if hasattr(self._graph, "fusion_state"):
            self._graph.fusion_state.settle(self._graph)
        extend(self)

    return extending


def _close(close: Any) -> Callable[..., Any]:
    def closing(self: Any) -> None:
        close(self)
        state = vars(self).pop(_STATE, None)
        if state is not None and state.router is not None:
            state.router.close()

    return closing


# What `patches.sessions` wraps in a legacy process.
WRAPPERS = [
    (tf.train.QueueRunner, "create_threads", _create_threads),
    (tf.train.QueueRunner, "_run", _run_runner),
    (_Session, "make_callable", _make_callable),
    (_Session, "_call_tf_sessionrun", _run),
    (_Session, "_make_callable_from_options", _run_another_way),
    (_Session, "partial_run_setup", _run_another_way),
    (_Session, "_extend_graph", _extend),
    (_Session, "close", _close),
]


def private_config() -> Any:
    """For a session that runs nothing but a pipeline."""
    config = tf.ConfigProto(
        device_count={"GPU": 0},
        allow_soft_placement=True,
        # A pool of its own: a pipeline fed by another blocks a thread while it waits.
        use_per_session_threads=True,
    )
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    return config


class PrivateSession(tf.Session):
    """Works in chunks without `install`, which a TF2 host does not get."""

    _call_tf_sessionrun = _run(recovering(inspect.unwrap(_Session._call_tf_sessionrun)))
    _extend_graph = _extend(inspect.unwrap(_Session._extend_graph))
    close = _close(tf.Session.close)

    def __init__(self, graph: Any) -> None:
        super().__init__(graph=graph, config=private_config())

    def make_callable(self, fetches: Any, *args: Any, **kwargs: Any) -> Any:
        """Only runners call this."""
        if isinstance(fetches, _Step):
            return fetches
        worker = _state(self).workers.get(getattr(fetches, "op", fetches).name)
        return _Step(worker.step, {}) if worker else super().make_callable(fetches, *args, **kwargs)

    def fetcher(self, tensors: Sequence[Any]) -> Callable[[], Any]:
        self._extend_graph()
        outputs = [each._as_tf_output() for each in tensors]
        return functools.partial(self._call_tf_sessionrun, None, {}, outputs, [], None)
