"""Calls the function of a `py_func` for the records of a chunk, exactly once for each.

What it gives is noted until the chunk has succeeded. If the program's own op takes over first, that
op is answered from the notes, and the chunk can then no longer succeed.
"""

from __future__ import annotations

import _thread
import collections
import contextlib
import math
import threading
import time
from typing import Any, Callable, List, Sequence, Union

import numpy as np

from tfcompat.backend import members, private
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Array, Operation

# What one call gave, or raised.
Outcome = Union[List[Array], BaseException]
Arguments = Sequence[Any]
_CHUNKS_NOTED = 8
# A call that takes longer may be waiting, or at work without the interpreter's lock.
_SECONDS_WORTH_A_THREAD = 50e-6
Patch(
    When.USED,
    "A py_func that was called for a chunk of records must not be called again if the chunk fails.",
    "the function that is registered for a py_func in a sped-up pipeline",
)


class ChunkFailed(StopIteration):
    """TensorFlow logs any other error of a `py_func`."""


class _Notes:
    def __init__(self) -> None:
        self.calls: collections.deque[tuple[Arguments, Outcome]] = collections.deque()
        self.is_replayed = False


class Callee:
    """Takes the function's place under the token of the program's own op."""

    def __init__(self, token: str, function: Function) -> None:
        self.function, self._token = function, token
        # By the ticket of a chunk, oldest first.
        self.notes: dict[float, _Notes] = {}
        self.lock = threading.Lock()
        # What one call took in the latest chunk.
        self.seconds = _SECONDS_WORTH_A_THREAD
        self._registered: list[Function] = []

    def __call__(self, *arguments: Any) -> object:
        outcome = self._replay(arguments) if self.notes else None
        if outcome is None:
            return self.function(*arguments)
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    def register(self, function: Function) -> str:
        """A token for `function`, which lasts as long as the program's own."""
        self._registered.append(function)
        token = f"{self._token}_{len(self._registered)}"
        private.py_funcs_by_token[token] = function
        return token

    def call(self, ticket: float, records: Sequence[Arguments], threads: int = 1) -> list[Outcome]:
        """The arrays that each of `records` gives. None is started after one has raised."""
        outcomes: list[Any] = [None] * len(records)
        waiting = collections.deque(enumerate(records))
        seconds: list[float] = []
        function, convert = self.function, members.py_func_converter()
        # The function may write to what it is given, and later to what it has returned.
        copies = any(type(each) is np.ndarray for each in (records[0] if records else ()))

        def work() -> None:
            start = time.perf_counter()
            while True:
                try:
                    at, arguments = waiting.popleft()
                except IndexError:
                    break
                try:
                    result = function(*(map(_own, arguments) if copies else arguments))
                    if isinstance(result, (tuple, list)):
                        outcomes[at] = [convert(each).copy() for each in result]
                    else:
                        outcomes[at] = [] if result is None else [convert(result).copy()]
                except BaseException as error:
                    outcomes[at] = error
                    waiting.clear()
                    seconds.append(math.inf)
            seconds.append(time.perf_counter() - start)

        is_slow = self.seconds >= _SECONDS_WORTH_A_THREAD
        _side_by_side(work, min(threads, len(records)) if is_slow else 1)
        has_raised = math.inf in seconds
        calls = zip(records, outcomes)
        with self.lock:
            if ticket not in self.notes and len(self.notes) >= _CHUNKS_NOTED:
                del self.notes[next(iter(self.notes))]
            noted = self.notes.setdefault(ticket, _Notes()).calls
            noted.extend([each for each in calls if each[1] is not None] if has_raised else calls)
        if has_raised:
            raise ChunkFailed
        self.seconds = sum(seconds) / len(records) if records else self.seconds
        return outcomes

    def _replay(self, arguments: Arguments) -> Outcome | None:
        with self.lock:
            chunks = list(self.notes.values())
            # Without arguments, nothing would show that an older call was for another record.
            for notes in reversed(chunks if arguments else chunks[-1:]):
                for at, (noted, outcome) in enumerate(notes.calls):
                    if all(map(_are_alike, noted, arguments)):
                        notes.is_replayed = True
                        del notes.calls[at]
                        return outcome
        return None


def settle(callees: Sequence[Callee], ticket: float) -> None:
    """The chunk has succeeded, unless one of its results has gone elsewhere."""
    with contextlib.ExitStack() as stack:
        for callee in callees:
            stack.enter_context(callee.lock)
        if any(ticket in each.notes and each.notes[ticket].is_replayed for each in callees):
            raise ChunkFailed
        for callee in callees:
            callee.notes.pop(ticket, None)


def callee_of(op: Operation) -> Callee:
    token = op.get_attr("token").decode()
    registered = private.py_funcs_by_token[token]
    if isinstance(registered, Callee):
        return registered
    # The registry's references are weak. The graph keeps what was registered first.
    callee = registered.tfcompat_callee = Callee(
        token, members.without_autograph_wrapper(registered)
    )
    private.py_funcs_by_token[token] = callee
    return callee


def seconds_a_call(token: str) -> float:
    return getattr(private.py_funcs_by_token.get(token), "seconds", 0.0)


def is_the_programs(op: Operation) -> bool:
    """The functions of our own pipelines count on being called for one record at a time."""
    function = function_of(op)
    module = getattr(getattr(function, "func", function), "__module__", None) or ""
    return function is not None and not module.startswith("tfcompat.inputs.")


def function_of(op: Operation) -> Function | None:
    """What the program passed to `py_func`. None if that was in another process."""
    registered = private.py_funcs_by_token.get(op.get_attr("token").decode())
    if isinstance(registered, Callee):
        return registered.function
    function: Function | None = members.without_autograph_wrapper(registered)
    return function


def _own(argument: Any) -> Any:
    return argument.copy() if type(argument) is np.ndarray else argument


def _are_alike(first: Any, second: Any) -> bool:
    """A float that was computed for a chunk may differ in its last bits."""
    if isinstance(first, bytes):
        return bool(first == second)
    if first.shape != second.shape or first.dtype.kind not in "fc":
        return bool(np.array_equal(first, second))
    scale = np.abs(first[np.isfinite(first)]).max(initial=0)
    return bool(np.allclose(first, second, 0, 100 * np.finfo(first.dtype).eps * scale, True))


def _side_by_side(work: Callable[[], None], threads: int) -> None:
    # Not `threading.Thread`: programs join every thread that `threading.enumerate()` lists.
    def then_release(lock: threading.Lock) -> None:
        try:
            work()
        finally:
            lock.release()

    locks = [threading.Lock() for _ in range(threads - 1)]
    for lock in locks:
        lock.acquire()
        _thread.start_new_thread(then_release, (lock,))
    work()
    for lock in locks:
        lock.acquire()
