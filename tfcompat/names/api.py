"""The names of TensorFlow 1.13.1, read from `api.txt`. Paths are relative to `tf`."""

from __future__ import annotations

import functools
from pathlib import Path

_KINDS = {"/": "module", "{}": "class", "()": "function", "": "constant"}


@functools.lru_cache(maxsize=None)
def modules() -> dict[str, str]:
    """The text that lists each module's names, by the module's path."""
    sections = Path(__file__).with_name("api.txt").read_text("utf-8").split("\n[tf")[1:]
    return {head.lstrip("."): body for head, _, body in (s.partition("]") for s in sections)}


@functools.lru_cache(maxsize=None)
def members(module: str) -> dict[str, str]:
    """The kind of each name in `module`: "module", "class", "function" or "constant"."""
    entries = {entry.rstrip("/{}()"): entry for entry in modules().get(module, "").split()}
    return {name: _KINDS[entry[len(name) :]] for name, entry in entries.items()}


def kind(path: str) -> str | None:
    module, _, name = path.rpartition(".")
    return members(module).get(name)
