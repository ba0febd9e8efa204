"""Runs a small step in the thread that asks for it.

Handing an op, or a part of one, to another thread takes longer than a small op does. A step is
judged by the sizes of its tensors and never by the clock, so that a program's runs repeat.
"""

from __future__ import annotations

import functools
import re
from typing import NamedTuple, Sequence

from tfcompat.backend import members, native_threads, private, tf
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.types import Array, Message, Operation, Session, Tensor

# Above this many bytes of results, ops that run side by side gain more than the handing over costs.
_SMALL_STEP = 3 << 20
# The same for the parts of one op.
_SMALL_TENSOR = 512 << 10
_FIRST_LOOK, _MOST_RUNS_BETWEEN_LOOKS = 8, 2048
# Ops with state that never wait for another thread.
_NEVER_WAITS = re.compile(
    r"Variable|VarHandleOp|(Destroy)?TemporaryVariable|ReadVariableOp|VarIsInitializedOp|Assign"
    r"|Resource(Apply|SparseApply|Gather|Scatter)|Random(Uniform|StandardNormal|Gamma|Shuffle$)"
    r"|TruncatedNormal|Multinomial|\w+CandidateSampler|(Mutable)?HashTable|LookupTableFind|Assert$"
)
# A loop would nest a native call for each of its rounds. Python and files may wait.
_NEEDS_THREADS = re.compile(r"(Ref)?Enter|StatelessWhile|PyFunc|ReadFile|MatchingFiles|WriteFile")
# These pass on a tensor that is there already.
_COMPUTES_NOTHING = re.compile(
    r" = (Variable|Const|Identity|ReadVariableOp|Reshape|(Ref)?Switch|(Sparse)?Apply|Scatter|_Arg)"
)


class _Limits(NamedTuple):
    """How many bytes may be fed to a step that stays in the calling thread, or wholly so."""

    for_the_step: float = -1
    for_each_op: float = -1


class Step:
    """The native call for one choice of feeds, fetches and targets."""

    def __init__(
        self, feeds: Sequence[Tensor], fetches: Sequence[Tensor], targets: Sequence[Operation]
    ) -> None:
        self._ops, self._fed = [*(each.op for each in fetches), *targets], feeds
        self._feeds = list(map(members.native_output, feeds))
        self._fetches = list(map(members.native_output, fetches))
        self._targets = list(map(members.native_op, targets))
        self._runs, self._next_look = 0, _FIRST_LOOK
        self._limits = _Limits()

    def run(self, session: Session, values: Sequence[Array]) -> list[Array]:
        self._runs += 1
        fed = 1 + sum([each.nbytes for each in values])
        wanted = dict(zip(self._feeds, values)), self._fetches, self._targets
        if 0 < self._next_look <= self._runs:
            is_first, self._next_look = self._next_look == _FIRST_LOOK, 0
            if not is_first or self._may_stay(session):
                return self._look(session, wanted, fed)
        if fed > self._limits.for_the_step:
            return members.run_natively(session, None, *wanted, None)
        is_alone, options = fed <= self._limits.for_each_op, _options(inter_op_thread_pool=-1)
        return native_threads.call_as_a_worker(
            is_alone, members.run_natively, session, options, *wanted, None
        )

    def _may_stay(self, session: Session) -> bool:
        config = members.config_of(session)
        if config.operation_timeout_in_ms > 0 or not native_threads.are_available():
            return False
        if any(each.device_type != "CPU" for each in session.list_devices()):
            return False
        return not any(map(_needs_threads, ancestors(self._ops, {each.name for each in self._fed})))

    def _look(self, session: Session, wanted: Sequence[object], fed: int) -> list[Array]:
        """Run it with a trace. Sizes may change, so a small step is looked at again and again."""
        self._next_look = self._runs + min(8 * self._runs, _MOST_RUNS_BETWEEN_LOOKS)
        options = _options(trace_level=tf.RunOptions.SOFTWARE_TRACE)
        with private.tf_buffer() as buffer:
            results = members.run_natively(session, options, *wanted, buffer)
            trace = tf.RunMetadata.FromString(private.TF_GetBuffer(buffer))
        self._limits = _limits(trace, fed)
        if fed > self._limits.for_the_step:
            self._next_look = 0
        return results


@functools.lru_cache(maxsize=None)
def _options(**fields: int) -> object:
    return private.TF_NewBufferFromString(tf.RunOptions(**fields).SerializeToString())


def _needs_threads(op: Operation) -> bool:
    if _NEEDS_THREADS.match(op.type) or members.calls_a_function(op):
        return True
    return op.op_def.is_stateful and not _NEVER_WAITS.match(op.type)


def _limits(trace: Message, fed: int) -> _Limits:
    """At worst, the tensors are taken to grow in proportion to what is fed."""
    total = largest = 1
    for device in trace.step_stats.dev_stats:
        for node in device.node_stats:
            made = [each.tensor_description.allocation_description for each in node.output]
            size = sum(each.requested_bytes for each in made)
            largest = max(largest, size)
            total += 0 if _COMPUTES_NOTHING.search(node.timeline_label) else size
            if total > _SMALL_STEP:
                return _Limits()
    return _Limits(fed * _SMALL_STEP / total, fed * _SMALL_TENSOR / largest)
