"""`tf.contrib.tfprof`: earlier spellings of `tf.profiler`, and a block that traces sessions."""

from __future__ import annotations

import os
import threading
from typing import Any, Iterable, Mapping

from tfcompat.backend import private, tf
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Graph, Message, Session, Structure

_PATCH = Patch(
    When.BRIEFLY,
    "Inside a ProfileContext, the runs of every session are counted and some are traced.",
    "tensorflow.python.client.session.BaseSession.run",
)
_VIEWS = {
    "code": "profile_python",
    "graph": "profile_graph",
    "op": "profile_operations",
    "scope": "profile_name_scope",
}
_WARM_UP, _MOST_TRACES = 10, 100
_Builder = tf.profiler.ProfileOptionBuilder
Options = Mapping[str, object]

TRAINABLE_VARS_PARAMS_STAT_OPTIONS = _Builder.trainable_variables_parameter()
FLOAT_OPS_OPTIONS = _Builder.float_operation()
PRINT_ALL_TIMING_MEMORY = {**_Builder.time_and_memory(), "order_by": "name"}


def print_model_analysis(
    graph: Graph,
    run_meta: Message = None,
    op_log: Message = None,
    tfprof_cmd: str = "scope",
    tfprof_options: Options | int = 0,
) -> Message:
    return tf.profiler.profile(graph, run_meta, op_log, tfprof_cmd, tfprof_options)


def advise(graph: Graph, run_meta: Message = None, tfprof_options: Options | int = 0) -> Message:
    return tf.profiler.advise(graph, run_meta, tfprof_options)


class ProfileContext:
    """Traces some of the session runs inside its block, which are counted from 0.

    Without `trace_steps`, it traces each set of fetches once, after the first ten runs.
    """

    def __init__(
        self,
        profile_dir: str | None,
        trace_steps: Iterable[int] | None = None,
        dump_steps: Iterable[int] | None = None,
        enabled: bool = True,
        debug: bool = False,
    ) -> None:
        if enabled and not profile_dir:
            raise ValueError("A ProfileContext needs a profile_dir.")
        self._folder, self._is_enabled = profile_dir or "", enabled
        self._chooses_steps, self._trace_steps = trace_steps is None, set(trace_steps or ())
        if enabled and len(self._trace_steps) > _MOST_TRACES:
            raise ValueError(f"A ProfileContext traces at most {_MOST_TRACES} steps.")
        self._dump_steps = {_MOST_TRACES} if dump_steps is None else set(dump_steps)
        self._wanted: list[tuple[str, Options, set[int]]] = []
        self._views: dict[str, dict[int, Message]] = {}
        self._seen: set[str] = set()
        self._profiler: Any = None
        self._step = 0
        self._lock = threading.Lock()

    @property
    def profiler(self) -> Any:
        if self._is_enabled and self._profiler is None:
            self._profiler = tf.profiler.Profiler(tf.get_default_graph())
        return self._profiler

    def add_auto_profiling(self, cmd: str, options: Options, profile_steps: Iterable[int]) -> None:
        if cmd not in _VIEWS:
            raise ValueError(f"cmd must be one of {sorted(_VIEWS)}, not {cmd!r}")
        self._wanted.append((cmd, options, set(profile_steps)))
        self._trace_steps |= self._wanted[-1][2]

    def get_profiles(self, cmd: str) -> dict[int, Message]:
        if cmd not in self._views:
            raise ValueError(f"No profile of the kind {cmd!r} has been made.")
        return self._views[cmd]

    def trace_next_step(self) -> None:
        self._trace_steps.add(self._step)

    def dump_next_step(self) -> None:
        self._dump_steps.add(self._step)

    def __enter__(self) -> ProfileContext:
        if self._is_enabled:
            self._plain_run = private.BaseSession.run
            _PATCH.wrap(private.BaseSession, "run", self._counting)
        return self

    def __exit__(self, *error: object) -> None:
        if self._is_enabled:
            _PATCH.set(private.BaseSession, "run", self._plain_run)
            # TensorFlow has one profiler at a time, which ends with this object.
            self._profiler = None

    def _counting(self, run: Function) -> Function:
        def running(
            session: Session,
            fetches: Structure,
            feed_dict: Structure = None,
            options: Message = None,
            run_metadata: Message = None,
        ) -> Structure:
            step, self._step = self._step, self._step + 1
            is_traced = self._should_trace(step, fetches)
            if is_traced:
                options = tf.RunOptions.FromString(options.SerializeToString() if options else b"")
                options.trace_level = tf.RunOptions.FULL_TRACE
                run_metadata = tf.RunMetadata() if run_metadata is None else run_metadata
            results = run(session, fetches, feed_dict, options, run_metadata)
            if is_traced or step in self._dump_steps:
                with self._lock, session.graph.as_default():
                    self._record(step, run_metadata if is_traced else None)
            return results

        return running

    def _should_trace(self, step: int, fetches: Structure) -> bool:
        if self._chooses_steps and step > _WARM_UP and len(self._seen) < _MOST_TRACES:
            names = str([getattr(each, "name", each) for each in tf.nest.flatten(fetches)])
            if names not in self._seen:
                self._seen.add(names)
                return True
        return step in self._trace_steps

    def _record(self, step: int, trace: Message) -> None:
        if trace is not None:
            self.profiler.add_step(step, trace)
        if step in self._dump_steps:
            tf.gfile.MakeDirs(self._folder)
            with tf.gfile.GFile(os.path.join(self._folder, f"profile_{step}"), "wb") as file:
                file.write(self.profiler.serialize_to_string())
        for cmd, options, steps in self._wanted:
            if step in steps:
                self._views.setdefault(cmd, {})[step] = getattr(self.profiler, _VIEWS[cmd])(options)
