"""The names of TensorFlow 1.13.1, from `api.txt` and `inner.txt`. Paths are relative to `tf`."""

from __future__ import annotations

import functools
from pathlib import Path

# A module of 1.13.1 that has every public name. Later releases lack it, so the view can be it, and
# a pickle that names it loads both here and on 1.13.1.
PICKLED_ROOT = "tensorflow._api.v1.v1"
_KINDS = {"/": "module", "{}": "class", "()": "function", "": "constant"}


@functools.lru_cache(maxsize=None)
def sections(file: str) -> dict[str, str]:
    """The text that lists each module's names, by the module's path."""
    parts = Path(__file__).with_name(file).read_text("utf-8").split("\n[")[1:]
    return {head.partition(".")[2]: body for head, _, body in (s.partition("]") for s in parts)}


@functools.lru_cache(maxsize=None)
def entries(file: str, module: str) -> dict[str, tuple[str, str]]:
    """The kind of each name in `module`, and the text after its equals sign."""
    found = {}
    for entry in sections(file).get(module, "").split():
        marked, _, target = entry.partition("=")
        name = marked.rstrip("/{}()")
        found[name] = _KINDS[marked[len(name) :]], target
    return found


def public_modules() -> list[str]:
    return list(sections("api.txt"))


def inner_modules() -> list[str]:
    return list(filter(is_inner_module, sections("inner.txt")))


def is_inner(path: str) -> bool:
    """Whether `path` is in a package that has modules beyond the documented ones."""
    return path.partition(".")[0] in ("contrib", "examples", "python")


def is_module(path: str) -> bool:
    """Whether a module was at `path`, even one that a function of the same name hides."""
    return path in sections("api.txt") or is_inner_module(path)


def is_inner_module(path: str) -> bool:
    return is_inner(path) and path in sections("inner.txt") and path not in sections("api.txt")


def public_members(module: str) -> dict[str, str]:
    return {name: kind for name, (kind, _) in entries("api.txt", module).items()}


@functools.lru_cache(maxsize=None)
def members(module: str) -> dict[str, str]:
    """The kind of each name in `module`: "module", "class", "function" or "constant"."""
    inner = entries("inner.txt", module) if is_inner(module) else {}
    return {**{name: kind for name, (kind, _) in inner.items()}, **public_members(module)}


def kind(path: str) -> str | None:
    module, _, name = path.rpartition(".")
    return members(module).get(name)


def same_as(path: str) -> str | None:
    """The canonical name of the object at `path`, if `path` is not that name."""
    module, _, name = path.rpartition(".")
    _, target = entries("inner.txt", module).get(name, ("", "")) if is_inner(module) else ("", "")
    return (target + name).lstrip(".") if target.endswith(".") else target or None
