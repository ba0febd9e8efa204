"""The work list for leaving tfcompat: each legacy name in use, and its TensorFlow 2 spelling."""

from __future__ import annotations

from collections import Counter
from typing import Mapping, NamedTuple

from tfcompat.check.judge import LEGACY
from tfcompat.check.tensorflow_names import TensorFlowNames, is_a_module
from tfcompat.core.overlay import prefixes
from tfcompat.names import api, libraries, successors

_NO_SUCCESSOR = "no direct successor"


class Step(NamedTuple):
    name: str
    uses: int
    replacement: str


def steps(counts: Mapping[str, int], names: TensorFlowNames) -> list[Step]:
    """The most used come first. A name or keyword that TensorFlow 2 has too is left out."""
    found: Counter[tuple[str, str]] = Counter()
    for use, count in counts.items():
        dotted, _, keyword = use.partition("(")
        root, *parts = dotted.split(".")
        row = _of_tensorflow(parts, keyword, names) if root == LEGACY else _of_a_library(use)
        if row is not None:
            found[row] += count
    listed = (Step(name, uses, replacement) for (name, replacement), uses in found.items())
    return sorted(listed, key=lambda each: (-each.uses, each.name))


def _of_tensorflow(
    parts: list[str], keyword: str, names: TensorFlowNames
) -> tuple[str, str] | None:
    path, rest = names.listed(parts)
    name = ".".join(["tf", *parts[: len(parts) - len(rest)]])
    if is_a_module(path):
        return None
    spellings = names.spellings(path)
    if not keyword:
        replacement = _replacement(spellings)
        return None if replacement == name else (name, replacement)
    new, lost = successors.renamed().get(spellings[-1], ("", ()))
    if rest or keyword not in lost or spellings[-1] in successors.ROWS:
        return None
    if keyword in successors.KEYWORDS:
        return f"{name}({keyword}=)", f"tf.{new}({successors.KEYWORDS[keyword]}=)"
    return f"{name}({keyword}=)", f"tf.{new}, which has no such keyword"


def _replacement(spellings: list[str]) -> str:
    for path in spellings:
        leaf = path.rpartition(".")[2]
        if path in successors.ROWS:
            return successors.ROWS[path].format(leaf)
        if path in successors.renamed():
            new = successors.renamed()[path][0]
            return new if new.startswith("keras.") else f"tf.{new}"
        if path.startswith(successors.LAYER_MODULES) and leaf in successors.LAYERS:
            return successors.LAYERS[leaf]
    for path in spellings:
        for module in prefixes(path):
            if module in successors.ROWS:
                return successors.ROWS[module].replace("*", path[len(module) + 1 :])
    if all(path.startswith("python.") for path in spellings):
        leaf = spellings[0].rpartition(".")[2]
        return _replacement([leaf]) if api.kind(leaf) else "none: it is private"
    if api.is_inner(spellings[-1]) or spellings[-1].startswith("keras."):
        return _NO_SUCCESSOR
    return f"only tf.compat.v1.{spellings[-1]}"


def _of_a_library(dotted: str) -> tuple[str, str] | None:
    """A name outside TensorFlow that only works because tfcompat puts it back."""
    for name in () if "(" in dotted else prefixes(dotted):
        module, _, leaf = name.rpartition(".")
        target = libraries.table("NAMES", module.partition(".")[0]).get(module, {}).get(leaf)
        if target is not None:
            spelled = target.replace("builtins:", "").replace(":", ".")
            return name, _NO_SUCCESSOR if target.startswith("tfcompat") else spelled
    return None
