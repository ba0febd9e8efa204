"""Switches a process to Python 2."""

from __future__ import annotations

import ast
import atexit
import builtins
import contextlib
import functools
import os
import sys
from importlib.util import source_hash
from pathlib import Path
from types import ModuleType
from typing import Any

from tfcompat.core import imports, legacy_source, modes
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.python2 import own_files
from tfcompat.python2.modules import decoding
from tfcompat.python2.runtime import entries, printing, text
from tfcompat.python2.source import translation
from tfcompat.python2.source.building import helper

_SETS_AN_ENCODING = b"setdefaultencoding"


class _Reader:
    """What `legacy_source` asks for the tree of a file."""

    def __init__(self) -> None:
        self._mixes = False

    def reads(self, name: str | None, path: str) -> bool:
        return own_files.is_own(name, path)

    def parse(self, source: bytes | str, path: str, is_portable: bool = False) -> ast.Module:
        mixes = self._may_mix(source, path)
        return translation.parse(source, path, mixes=mixes, is_portable=is_portable)

    def version(self, source: bytes, path: str) -> str:
        return f"{_version()} {self._may_mix(source, path)}"

    def _may_mix(self, source: bytes | str, path: str) -> bool:
        """The file that sets the encoding may be imported later, so its neighbours count too."""
        data = text.to_bytes(source) if isinstance(source, str) else source
        self._mixes |= _SETS_AN_ENCODING in data or _sets_an_encoding(os.path.dirname(path))
        return self._mixes


@functools.lru_cache(maxsize=None)
def _sets_an_encoding(folder: str) -> bool:
    files = (
        each for each in Path(folder).glob("*.py") if each.is_file() and os.access(each, os.R_OK)
    )
    return any(_SETS_AN_ENCODING in each.read_bytes() for each in files)


@functools.lru_cache(maxsize=None)
def _version() -> str:
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return source_hash(b"".join(each.read_bytes() for each in files)).hex()


@functools.lru_cache(maxsize=None)
def install() -> None:
    _add_names()
    _pass_bytes_through()
    take_arguments_as_bytes()
    legacy_source.read_with(_Reader())
    atexit.register(printing.end_the_last_line)
    decoding.watch()
    imports.after_import("logging", _log_bytes)
    modes.on_change(_adapt_tensorflow)
    if modes.current() is not None:
        _adapt_tensorflow()


def take_arguments_as_bytes() -> None:
    sys.argv[:] = map(text.as_str, sys.argv)


@patches(When.USED)
def _add_names(patch: Patch) -> None:
    """Under --python2, translated code finds its functions among the built-in names."""
    vars(builtins).update({helper(name): each for name, each in entries.ALL.items()})
    patch.note(f"builtins.{helper('*')}")


@patches(When.USED)
def _pass_bytes_through(patch: Patch) -> None:
    """Under --python2, the standard streams carry any bytes."""
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in streams:
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="surrogateescape")
            patch.set(stream, "write", functools.partial(_write, stream, stream.write))
    source: Any = sys.stdin
    with contextlib.suppress(AttributeError, ValueError):  # It may have been replaced or read.
        source.reconfigure(encoding="ascii", errors="surrogateescape", newline="\n")
    patch.note("the encodings of sys.stdin, sys.stdout and sys.stderr")


def _write(stream: Any, write: Function, data: str | bytes) -> object:
    """A library may write bytes too, and whatever it writes ends a `print` that is pending."""
    stream.softspace = 0
    return write(data if isinstance(data, str) else text.from_bytes(data))


@patches(When.USED)
def _log_bytes(patch: Patch, logging: ModuleType) -> None:
    """Under --python2, a log file takes any bytes."""

    @patch.around(logging.FileHandler, "_open")
    def opening(real: Function, self: object) -> object:
        stream = real(self)
        stream.reconfigure(errors="surrogateescape")
        return stream


@functools.lru_cache(maxsize=None)
def _adapt_tensorflow() -> None:
    from tfcompat.python2.modules import tensorflow

    tensorflow.apply()
