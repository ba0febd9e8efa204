"""What the standard library has removed, or no longer accepts."""

from __future__ import annotations

import builtins
import collections
import collections.abc
import functools
import inspect
import os
import sys
import time
from random import Random
from types import ModuleType
from typing import Any, Callable, MutableSequence

from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches

ArgSpec = collections.namedtuple("ArgSpec", "args varargs keywords defaults")
clock = time.perf_counter if os.name == "nt" else time.process_time


def getargspec(func: Function) -> ArgSpec:
    return ArgSpec(*inspect.getfullargspec(func)[:4])


def unescape(parser: object, s: str) -> str:
    import html

    return html.unescape(s)


def _caller_is_old() -> bool:
    return legacy_code.is_old(legacy_code.caller(__name__, "random", "codecs"))


def _retrying(old_way: Function, real: Function) -> Function:
    """Loops call these often, so we look at the caller only once a call has failed."""

    def call(*args: object, **kwargs: object) -> object:
        __tracebackhide__ = True
        try:
            return real(*args, **kwargs)
        except TypeError:
            if not _caller_is_old():
                raise
        return old_way(real, *args, **kwargs)

    return call


def _with_whole_floats(real: Function) -> Function:
    # It spells out its parameters, which is twice as fast as `_retrying`.
    def randrange(self: Random, start: Any, stop: Any = None, step: Any = 1) -> int:
        __tracebackhide__ = True
        try:
            return real(self, start, stop, step)
        except TypeError:
            if not _caller_is_old():
                raise
        if any(each != int(each) for each in (start, stop or 0, step)):
            raise ValueError("non-integer argument for randrange()")
        return real(self, int(start), stop if stop is None else int(stop), int(step))

    return randrange


def _sample(real: Function, self: Random, population: object, k: int) -> list[object]:
    is_set = isinstance(population, collections.abc.Set)
    return real(self, tuple(population) if is_set else population, k)  # type: ignore[arg-type]


def _seed(real: Function, self: Random, a: object = None, version: int = 2) -> None:
    real(self, hash(a) % (2 * sys.maxsize + 2), version)


def _shuffle(
    real: Function,
    self: Random,
    x: MutableSequence[object],
    random: Callable[[], float] | None = None,
) -> None:
    if random is None:
        real(self, x)
        return
    for last in range(len(x) - 1, 0, -1):
        other = int(random() * (last + 1))
        x[last], x[other] = x[other], x[last]


@patches(When.IMPORTED)
def repair_random(patch: Patch, random: ModuleType) -> None:
    """`random` took sets, whole floats, any hashable seed, and a function to shuffle by."""
    if sys.version_info < (3, 11) or not hasattr(random, "_inst"):
        return
    old_ways: dict[str, Function] = {"sample": _sample, "seed": _seed, "shuffle": _shuffle}
    wrappers: dict[str, Function] = {
        name: functools.partial(_retrying, old_way) for name, old_way in old_ways.items()
    }
    for name, wrapper in {**wrappers, "randrange": _with_whole_floats}.items():
        patch.wrap(random.Random, name, wrapper)
        patch.set(random, name, getattr(random._inst, name))


class _Open:
    """Like the built-in function, and unlike one of ours, it does not bind as a method."""

    def __init__(self, real: Function) -> None:
        functools.update_wrapper(self, real)
        self._real, self.__module__ = real, "builtins"

    def __call__(self, file: object, mode: Any = "r", *args: object, **kwargs: object) -> object:
        __tracebackhide__ = True
        if isinstance(mode, str) and "U" in mode and set(mode) <= set("rbtU") and _caller_is_old():
            mode = "r" + mode.replace("U", "").replace("r", "")
        return self._real(file, mode, *args, **kwargs)

    def __reduce__(self) -> str:
        return "open"


@patches(When.INSTALLED)
def repair_open(patch: Patch) -> None:
    """`open` took the mode "U"."""
    if sys.version_info >= (3, 11):
        patch.set(builtins, "open", _Open(builtins.open))
