"""Says what the legacy view would do with a name, from its tables and their recorded results."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from tfcompat import versions
from tfcompat.check import installed, packages
from tfcompat.check.findings import NAME, Problem
from tfcompat.core.overlay import join, prefixes
from tfcompat.names import api, before_1_13, legacy, recorded
from tfcompat.names.tables import Tables

_FOR_TF2 = (
    "It is TensorFlow 2 code: import tfcompat.v2 there, or list the module in TFCOMPAT_MODERN."
)
_UNKNOWN = "Check its spelling. In TensorFlow 2 code, import tfcompat.v2 instead."


class TensorFlowNames:
    """Without a TensorFlow installed, it answers for the newest."""

    def __init__(self) -> None:
        self.release = installed.tensorflow_release() or recorded.RELEASES[-1]
        self._tables = Tables(self.release)
        self._rows = {each for row in self._tables.rows() for each in prefixes(row)}
        self._lacking = recorded.lacking(self.release)
        self._gained = recorded.gained(self.release)
        self.absent = [
            package for package in versions.companions(self.release) if not installed.has(package)
        ]

    def listed(self, parts: Sequence[str]) -> tuple[str, list[str]]:
        """The longest start of `parts` that 1.13.1 had, as the tables spell it, and the rest."""
        path = ""
        for at, part in enumerate(parts):
            known = list(filter(self._is_listed, (join(x, part) for x in self.spellings(path))))
            if not known:
                return path, list(parts[at:])
            path = known[0] if known[0] != "compat.v1" else ""
        return path, []

    def spellings(self, path: str) -> list[str]:
        """`path`, and then the names that it leads to."""
        found = [path]
        module, _, name = path.rpartition(".")
        target = self._tables.aliases.get(path) or api.same_as(path)
        if not target and module in self._tables.aliases:
            target = join(self._tables.aliases[module], name)
        return found + (self.spellings(target) if target and target != path else [])

    def _is_listed(self, path: str) -> bool:
        return bool(api.kind(path)) or api.is_module(path) or path in self._rows

    def problem(self, parts: Sequence[str]) -> Problem | None:
        path, rest = self.listed(parts)
        name, is_module = join("tf", path), is_a_module(path)
        if rest and is_module and path not in self._lacking:
            return self._unlisted(path, rest)
        if path in self._lacking or self._is_a_lost_flag(path):
            advice = self._tables.advice_for(self.spellings(path)[-1])
            message = f"{name} is not supported on this TensorFlow."
            return Problem(NAME, name, message, advice, NotImplementedError, is_module and not rest)
        for package in () if is_module else self.absent:
            if path in recorded.needing(package):
                return packages.needed_by(name, package, self.release)
        if versions.needs_lmdb(path, self.release) and not installed.has("lmdb"):
            return packages.needed_by(name, "lmdb", self.release)
        return None

    def _is_a_lost_flag(self, path: str) -> bool:
        module, _, name = path.rpartition(".")
        is_absls = "flags" in self.spellings(module) and f"flags.{name}" not in self._rows
        return is_absls and not _has_source("absl", ["flags", name])

    def _unlisted(self, module: str, rest: list[str]) -> Problem | None:
        path = join(module, rest[0])
        name = f"tf.{path}"
        if path in legacy.ABSENT:
            return Problem(NAME, name, f"TensorFlow 1.13 has no {name}.", _FOR_TF2, AttributeError)
        if rest[0].startswith("__") or any(self._may_have(x, rest) for x in self.spellings(module)):
            return None
        if path in before_1_13.REPLACED:
            message = f"{name} had been removed before TensorFlow 1.13."
            return Problem(NAME, name, message, before_1_13.REPLACED[path], AttributeError)
        if rest[0].startswith("_"):
            message = f"{name} is private, and tfcompat does not have it."
            return Problem(NAME, name, message, "Use a public name instead.", AttributeError)
        return Problem(NAME, name, f"TensorFlow 1.13 has no {name}.", _UNKNOWN, AttributeError)

    def _may_have(self, module: str, rest: list[str]) -> bool:
        """Whether the real module behind the view has more than 1.13.1 listed."""
        is_python = module.partition(".")[0] == "python"
        if module == "flags":
            return rest[0].startswith("_") or _has_source("absl", ["flags", rest[0]])
        if join(module, rest[0]) in self._gained:
            return True
        if module == "tools":
            return _has_source("tensorflow", [module, *rest])
        if not api.is_inner(module):
            # A private name, or a package such as `tensorflow.core` that is imported by its path.
            return rest[0].startswith("_") or not module and _has_source("tensorflow", rest)
        homes = [each for each in prefixes(module) if each in self._tables.module_homes]
        if not homes:
            has_real = is_python or versions.has_contrib(self.release)
            return has_real and _has_source("tensorflow", [*module.split("."), *rest])
        inner = [*filter(None, module[len(homes[0]) :].split(".")), *rest]
        if homes[0] == "python.keras" and "tf_keras" in versions.companions(self.release):
            return _has_source("tf_keras", ["src", *inner])
        for target in self._tables.module_homes[homes[0]].split("|"):
            package, *parts = target.split(".")
            if ":" in target:
                return api.is_inner_module(module)
            if _has_source(package, parts + inner):
                return True
        return False


def is_a_module(path: str) -> bool:
    """Unlike `api.is_module`, this is false for one that a function hides."""
    return api.kind(path) == "module" or api.is_module(path) and not api.kind(path)


def _has_source(package: str, parts: list[str]) -> bool:
    roots: list[Path] = installed.folders(package)
    if package == "tensorflow":
        # 1.15 keeps its sources there, and `tensorflow` only imports `*` from them.
        roots = installed.folders("tensorflow_core") or roots
    return not roots or installed.may_have(roots, parts)
