"""Finds the files to check, and reads each as Python does."""

from __future__ import annotations

import importlib.util
import os
import stat
from typing import Callable, Iterator, Sequence

from tfcompat.check import notebooks
from tfcompat.check.findings import UnreadableError

MAX_SOURCE_MB, MAX_NOTEBOOK_MB = 10, 100
_NOT_THE_PROJECTS = frozenset(["__pycache__", "dist-packages", "node_modules", "site-packages"])
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate")
_SOURCES = (".py", ".pyw", ".ipynb")


def find(paths: Sequence[str], on_error: Callable[[OSError], None]) -> list[str]:
    """The sources, each once."""
    sources: dict[str, str] = {}
    for given in paths:
        for path in walk(given, on_error) if os.path.isdir(given) else [given]:
            if path is given or path.lower().endswith(_SOURCES):
                sources.setdefault(os.path.realpath(path), path)
    return list(sources.values())


def walk(top: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    for folder, inner, names in os.walk(top, onerror=on_error):
        inner[:] = sorted(name for name in inner if not _is_skipped(folder, name))
        folder = "" if folder == "." else folder[2:] if folder.startswith(f".{os.sep}") else folder
        yield from (os.path.join(folder, name) for name in sorted(names) if name[0] != ".")


def _is_skipped(parent: str, name: str) -> bool:
    marks = (os.path.join(parent, name, mark) for mark in _ENVIRONMENT_MARKS)
    return name.startswith(".") or name in _NOT_THE_PROJECTS or any(map(os.path.exists, marks))


def read(
    path: str, decode: Callable[[bytes], str] = importlib.util.decode_source
) -> Sequence[tuple[int | None, str]]:
    """The text of a file, or of each code cell with its number."""
    if path.lower().endswith(".ipynb"):
        cells = notebooks.code_cells(read_bytes(path, MAX_NOTEBOOK_MB))
        _limit(sum(len(text) for _, text in cells), MAX_SOURCE_MB)
        return cells
    data = read_bytes(path, MAX_SOURCE_MB)
    try:
        return [(None, decode(data))]
    except (LookupError, SyntaxError, ValueError) as error:
        raise UnreadableError(
            f"Python cannot decode this file: {error}.",
            "Save it as UTF-8, or name its encoding in a coding line.",
            line=data.count(b"\n", 0, getattr(error, "start", 0)) + 1,
        ) from None


def read_bytes(path: str, megabytes: int) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("This is not a regular file.", "Save its text in one.")
        _limit(status.st_size, megabytes)
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: OSError) -> UnreadableError:
    return UnreadableError(f"It cannot be read: {error.strerror}.", "Mend that, and check again.")


def _limit(size: int, megabytes: int) -> None:
    if size > megabytes * 1_000_000:
        message = f"This file was not checked: it is larger than the limit of {megabytes} MB."
        raise UnreadableError(message, "Split it, or move its data out.")
