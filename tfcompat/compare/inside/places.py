"""Names a line of the program in the same way on both sides."""

from __future__ import annotations

import ast
import bisect
import os
import sys
import threading
import warnings
import zlib
from types import FrameType
from typing import Callable, Iterator

from . import strings
from .types import Function, Operation, Structure

OURS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__)))) + os.sep
_STANDARD = os.path.dirname(os.path.realpath(os.__file__)) + os.sep
_START, _PROCESS, _MAIN = os.getcwd() + os.sep, os.getpid(), threading.current_thread()
# Installed packages that count as the program, since `-m` names them.
own_packages: set[str] = set()
# Each makes a file's source fit for this Python's parser, and keeps its lines.
translators: list[Callable[[bytes, str], bytes]] = []


def _cached(function: Function) -> Function:
    known: dict[str, Structure] = {}
    return lambda path: known[path] if path in known else known.setdefault(path, function(path))


@_cached
def program_file(path: str) -> str | None:
    """The name to show, or None for the file of a library."""
    real = os.path.realpath(os.path.join(_START, path))
    if path.startswith("<") or "__autograph_generated" in path or not os.path.isfile(real):
        return None
    _, is_installed, inner = real.rpartition("-packages" + os.sep)
    if is_installed:
        return inner if inner.partition(os.sep)[0] in own_packages else None
    if real.startswith((OURS, _STANDARD)):
        return None
    return real[len(_START) :] if real.startswith(_START) else real


@_cached
def _statements(path: str) -> list[int]:
    try:
        with open(os.path.join(_START, path), "rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            source = file.read()
            for translate in translators:
                source = translate(source, path)
            tree = ast.parse(source)
    except (EnvironmentError, SyntaxError, ValueError):
        return []
    return sorted({each.lineno for each in ast.walk(tree) if isinstance(each, ast.stmt)})


def _place(path: str, line: int) -> str:
    """A statement's first line. Python 3.7 gives a call another of its lines than 3.8 does."""
    starts = _statements(path)
    at = bisect.bisect_right(starts, line)
    return f"{program_file(path)}:{starts[at - 1] if at else line}"


def frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        yield frame
        frame = frame.f_back


def library_frames() -> Iterator[FrameType]:
    """Those between the program and here."""
    for frame in frames():
        if program_file(frame.f_code.co_filename):
            return
        yield frame


def current() -> str:
    for frame in frames():
        if program_file(frame.f_code.co_filename):
            return _place(frame.f_code.co_filename, frame.f_lineno)
    return ""


def of(op: Operation) -> str:
    for frame in reversed(list(op.traceback or ())):
        if program_file(frame[0]):
            return _place(frame[0], frame[1])
    return ""


def seed_of(*key: object) -> int:
    return zlib.crc32(strings.spelled(key).encode()) % 2**32 % (2**31 - 2) + 1


def is_main() -> bool:
    return threading.current_thread() is _MAIN and os.getpid() == _PROCESS
