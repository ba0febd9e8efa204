"""Gives both sides the same draws from Python and NumPy, the same clock and the same listings."""

from __future__ import annotations

import collections
import glob
import itertools
import os
import random
import sys
import threading
import time
from typing import Iterator

import numpy as np
import six

from . import places, sets
from .hooks import Hooks
from .types import Function, Structure

_counts: dict[object, Iterator[int]] = collections.defaultdict(itertools.count)
_BETWEEN = (
    os.path.dirname(__file__),
    os.path.join(places.OURS, "libraries"),
    os.path.join(places.OURS, "core"),
    os.path.join(places.OURS, "python2"),
)
# What has happened that makes the order of the program's data a matter of timing.
seen: set[str] = set()


def next_seed(kind: str) -> int:
    key = kind, places.current()
    return places.seed_of(key, next(_counts[key]))


def install(hooks: Hooks, start: float, old_random: Structure = None) -> None:
    """`old_random` is the module that draws as Python 2 did, on our side under --python2."""
    hooks.assign(six.moves.builtins, sets.NAME, sets.in_order)
    random.seed(0)
    np.random.seed(0)
    _seed_new_generators(hooks)
    for module in filter(None, [random, old_random]):
        _separate_threads(hooks, module, (old_random or random).Random, random.__all__)
    _separate_threads(hooks, np.random, np.random.RandomState, np.random.__all__)
    _replace_the_clock(hooks, start)
    for owner, name in (os, "listdir"), (glob, "glob"):
        hooks.around(owner, name)(in_order)
    hooks.around(glob, "iglob")(lambda *args, **kwargs: iter(in_order(*args, **kwargs)))

    @hooks.around(os, "walk")
    def walking(walk: Function, *args: object, **kwargs: object) -> Iterator[object]:
        for folder, folders, files in walk(*args, **kwargs):
            folders.sort()
            yield folder, folders, sorted(files)

    @hooks.around(threading.Thread, "start")
    def starting(start: Function, thread: threading.Thread) -> None:
        target = getattr(thread, "_Thread__target" if six.PY2 else "_target", None)
        code = getattr(target or thread.run, "__code__", None)
        if code is not None and places.program_file(code.co_filename):
            seen.add("workers")
        elif any(map(_is_a_pool, places.library_frames())):
            seen.add("workers")
        start(thread)

    hooks.around(os, "fork")(_forking)


def in_order(listing: Function, *args: object, **kwargs: object) -> list[str]:
    return sorted(listing(*args, **kwargs))


def _is_a_pool(frame: Structure) -> bool:
    return frame.f_code.co_filename.endswith(("/pool.py", "/futures/thread.py", "/data_utils.py"))


def _forking(fork: Function) -> object:
    if any("multiprocessing" in each.f_code.co_filename for each in places.library_frames()):
        seen.add("workers")
    return fork()


def is_for_the_program() -> bool:
    """Whether the program itself calls, perhaps through a repair of ours."""
    paths = (each.f_code.co_filename for each in places.frames())
    return bool(places.program_file(next((p for p in paths if not p.startswith(_BETWEEN)), "")))


def _seed_new_generators(hooks: Hooks) -> None:
    def seeding(usual: Function, *args: object, **kwargs: object) -> object:
        if all(each is None for each in itertools.chain(args, kwargs.values())):
            return usual(next_seed("seed"))
        return usual(*args, **kwargs)

    hooks.around(random, "seed")(seeding)
    hooks.around(np.random, "seed")(seeding)

    @hooks.around(random.Random, "__init__")
    def making(make: Function, self: random.Random, x: object = None) -> None:
        make(self, next_seed("Random") if x is None and is_for_the_program() else x)

    real = np.random.RandomState

    class Kind(type):
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, real) if cls is RandomState else cls in type(instance).mro()

    class RandomState(six.with_metaclass(Kind, real)):  # type: ignore[misc, valid-type]
        def __init__(self, seed: Structure = None) -> None:
            real.__init__(self, next_seed("RandomState") if seed is None else seed)

        def seed(self, seed: Structure = None) -> None:
            real.seed(self, next_seed("RandomState") if seed is None else seed)

    hooks.assign(np.random, "RandomState", RandomState)


def _separate_threads(
    hooks: Hooks, module: Structure, generator: Function, names: list[str]
) -> None:
    """Threads get streams of their own, as do libraries, whose draws vary with the release."""
    streams: dict[object, object] = {}

    def drawing(name: str) -> Function:
        def draw(usual: Function, *args: object, **kwargs: object) -> object:
            is_main = places.is_main()
            if is_main and is_for_the_program():
                return usual(*args, **kwargs)
            key = places.current(), name, is_main
            if not is_main and (key[0] or module is np.random):
                seen.add("draws in threads")
            if key not in streams:
                streams[key] = generator(places.seed_of(key))
            return getattr(streams[key], name)(*args, **kwargs)

        return draw

    for name in names:
        if hasattr(generator, name) and hasattr(module, name):
            hooks.around(module, name)(drawing(name))


def _replace_the_clock(hooks: Hooks, start: float) -> None:
    """For the program and for hooks, time passes by a fixed amount whenever they look or sleep."""
    passed: dict[str, float] = collections.defaultdict(float)

    def reader() -> str | None:
        path = sys._getframe(3).f_code.co_filename
        if not places.is_main():
            return None
        if places.program_file(path):
            return "program"
        return "hooks" if os.path.basename(path) == "basic_session_run_hooks.py" else None

    class Clock:
        """A class may hold `time.time`, which unlike a function does not become a method."""

        def __call__(self) -> float:
            return tell()

    def tell() -> float:
        who = reader()
        if who is None:
            return real()
        passed[who] += 1e-3 if who == "program" else 1e-6
        return start + passed[who]

    real = time.time
    hooks.assign(time, "time", Clock())

    @hooks.around(time, "sleep")
    def sleeping(sleep: Function, seconds: float) -> None:
        if reader() == "program":
            passed["program"] += seconds
        sleep(seconds)
