"""The work list for leaving tfcompat: each legacy name in use, and its TensorFlow 2 spelling."""

from __future__ import annotations

from collections import Counter
from typing import Mapping, NamedTuple

from tfcompat.checking.judge import LEGACY
from tfcompat.checking.tensorflow_names import TensorFlowNames, is_a_module
from tfcompat.names import api, successors
from tfcompat.namespace.overlay import prefixes
from tfcompat.surroundings import removed

_NO_SUCCESSOR = "no direct successor"


class Step(NamedTuple):
    name: str
    uses: int
    replacement: str


def steps(counts: Mapping[str, int], names: TensorFlowNames) -> list[Step]:
    """The most used come first. A name that TensorFlow 2 has unchanged is left out."""
    found: Counter[tuple[str, str]] = Counter()
    for dotted, count in counts.items():
        root, *parts = dotted.split(".")
        row = _of_tensorflow(parts, names) if root == LEGACY else _of_a_library(dotted)
        if row is not None:
            found[row] += count
    listed = (Step(name, uses, replacement) for (name, replacement), uses in found.items())
    return sorted(listed, key=lambda each: (-each.uses, each.name))


def _of_tensorflow(parts: list[str], names: TensorFlowNames) -> tuple[str, str] | None:
    path, rest = names.listed(parts)
    if is_a_module(path):
        return None
    name = ".".join(["tf", *parts[: len(parts) - len(rest)]])
    replacement = _replacement(names.spellings(path))
    return None if replacement == name else (name, replacement)


def _replacement(spellings: list[str]) -> str:
    for path in spellings:
        leaf = path.rpartition(".")[2]
        if path in successors.ROWS:
            return successors.ROWS[path].format(leaf)
        if path in successors.renamed():
            return _renamed(*successors.renamed()[path])
        if path.startswith(successors.LAYER_MODULES) and leaf in successors.LAYERS:
            return successors.LAYERS[leaf]
    for path in spellings:
        for module in prefixes(path):
            if module in successors.ROWS:
                return successors.ROWS[module].replace("*", path[len(module) + 1 :])
    if spellings[-1].startswith("python."):
        return "none: it is private"
    if api.is_inner(spellings[-1]) or spellings[-1].startswith("keras."):
        return _NO_SUCCESSOR
    return f"only tf.compat.v1.{spellings[-1]}"


def _renamed(path: str, lost: str | None) -> str:
    if path.startswith("keras."):
        return path
    if lost:
        return f"tf.{path}, without {lost.replace(',', ', ')}"
    return f"tf.{path}" if lost is None else f"tf.{path} (a new version of it)"


def _of_a_library(dotted: str) -> tuple[str, str] | None:
    """A name outside TensorFlow that only works because tfcompat puts it back."""
    for name in prefixes(dotted):
        module, _, leaf = name.rpartition(".")
        target = removed.NAMES.get(module, {}).get(leaf)
        if target is not None:
            spelled = target.replace("builtins:", "").replace(":", ".")
            return name, _NO_SUCCESSOR if target.startswith("tfcompat") else spelled
    return None
