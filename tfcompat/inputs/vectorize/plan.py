"""Finds out which ops of a program need the loop, and then builds it for many records."""

from __future__ import annotations

import contextlib
import functools
from typing import Callable, Collection, Iterator, Mapping, NamedTuple

from tfcompat.backend import tf
from tfcompat.inputs import speed
from tfcompat.inputs.vectorize import loop, python_order, seeds
from tfcompat.inputs.vectorize.conversion import Conversion
from tfcompat.inputs.vectorize.program import Key, Program, key
from tfcompat.inputs.vectorize.records import CORES
from tfcompat.inputs.vectorize.rules.decoding import PARSERS
from tfcompat.inputs.vectorize.rules.pictures import DECODERS
from tfcompat.inputs.vectorize.rules.python import Calls
from tfcompat.inputs.vectorize.site import Job
from tfcompat.inputs.vectorize.values import Refused, Stacked, Value, describe
from tfcompat.types import Graph, Operation

# With more than this in a record, the time goes in the ops themselves and not between them.
LARGEST_RECORD = 64 * 1024
# With more than this, copying a chunk costs more than it saves, unless some op is slow.
_LARGEST_PLAIN_RECORD = 256 * 1024


@contextlib.contextmanager
def refusing() -> Iterator[None]:
    """The program's own ops work, so nothing that goes wrong with ours may stop it."""
    reason = speed.why_off()
    if reason is not None:
        raise Refused(reason)
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        raise Refused(speed.failure("converting", error)) from error


class Built(NamedTuple):
    graph: Graph
    job: Job
    results: list[Value]
    # The size of the largest tensor whose shape is known.
    bytes_a_record: int


class Plan:
    """`start` makes, in the default graph, the job and the values that the program is given."""

    def __init__(
        self,
        program: Program,
        start: Callable[[], tuple[Job, Mapping[Key, Value]]],
        uneven: Collection[Key] = (),
        threads: int = 1,
        new_graph: Callable[[], Graph] = tf.Graph,
    ) -> None:
        self._program, self._uneven, self._threads = program, uneven, threads
        # The ops that made the loop necessary, and all that are in it.
        self.causes: list[Operation] = []
        self._in_the_loop: set[Operation] = set()
        without_rule = python_order.taking_turns(program, threads)
        while True:
            while without_rule:
                self.causes += without_rule
                self._in_the_loop = loop.closure(program, self.causes)
                without_rule = python_order.drawn_into(program, self._in_the_loop)
            with new_graph().as_default():
                built, without_rule = self._attempt(*start())
            if built is not None:
                self.trial = built
                break
        job = self.trial.job
        self.looped = {*self._in_the_loop, *job.slow, *job.built}
        causes = {*self.causes, *(op for op in job.slow if op.type != "ReadFile")} or job.slow
        self.causes = [op for op in program.ops if op in causes]
        size = self.trial.bytes_a_record
        if size > _LARGEST_PLAIN_RECORD and not (self.looped or self.calls_python):
            raise Refused(f"records of {size:,} bytes are as quick one at a time")
        for op in filter(seeds.is_its_own, program.seeded()):
            if key(op.outputs[0]) not in self.trial.job.draws:
                raise seeds.refusal(op)

    @property
    def calls_python(self) -> bool:
        """If so, chunks must run one at a time, and each one's fallback before the next."""
        return bool(python_order.callers(self._program))

    @property
    def gains(self) -> bool:
        """Whether this beats a dataset's own `map`, which needs no Python for each record."""
        job = self.trial.job
        if job.built:
            return True
        converted = {op.type for op in self._program.ops if op not in self.looped}
        is_small = self.trial.bytes_a_record <= LARGEST_RECORD
        return is_small and (not self.looped or not converted.isdisjoint(PARSERS))

    def build(self, job: Job, given: Mapping[Key, Value]) -> list[Value]:
        """The values of the program's outputs, in the default graph."""
        built, without_rule = self._attempt(job, given)
        if built is None:
            raise Refused(f"{describe(without_rule[0])} has no rule")
        return built.results

    def verdict(self) -> str:
        if not self.causes:
            return "sped up"
        names = list(dict.fromkeys(map(describe, self.causes)))
        subject = f"{names[0]} runs" if len(names) == 1 else f"{names[0]} and {names[1]} run"
        decodes = self.causes[0].type in DECODERS
        remedy = "; smaller images, or records of raw pixels, would be quicker" if decodes else ""
        return f"partly sped up: {subject} once for each record{remedy}"

    def _attempt(
        self, job: Job, given: Mapping[Key, Value]
    ) -> tuple[Built | None, list[Operation]]:
        for op in self._program.seeded():
            must_repeat = job.to_the_bit or seeds.is_its_own(op)
            if job.first is None or (must_repeat and op.type not in seeds.COUNTED):
                raise seeds.refusal(op)
        if self.calls_python:
            job.python = Calls(self._threads, python_order.origins(self._program, self._uneven))
        conversion, run_loop = Conversion(self._program, given, job), None
        if self._in_the_loop:
            kinds = {op.type for op in self._program.ops}
            decodes = not kinds.isdisjoint(DECODERS) and not self.calls_python
            threads = max(self._threads, CORES) if decodes else self._threads
            each_record = loop.Loop(self._program, self._in_the_loop, self._uneven, threads)
            run_loop = functools.partial(each_record.build, conversion.values, job)
        conversion.build(self._in_the_loop, run_loop)
        if conversion.without_rule:
            return None, conversion.without_rule
        conversion.note_unused()
        if job.python:
            job.python.settle(job, conversion.results())
        largest = max(map(_bytes_a_record, conversion.values.values()))
        return Built(tf.get_default_graph(), job, conversion.results(), largest), []


def _bytes_a_record(value: Value) -> int:
    if not isinstance(value, Stacked) or value.tensor.dtype == tf.string:
        return 0
    return int((value.tensor.shape[1:].num_elements() or 0) * value.tensor.dtype.size)
