"""Sends each dotted name of a file to whoever knows about it, and remembers the answer."""

from __future__ import annotations

import os
from typing import Iterable

from tfcompat.check import installed, outside, packages
from tfcompat.check.findings import Problem
from tfcompat.check.tensorflow_names import TensorFlowNames

# What a name starts with if it belongs to the legacy view, or to the real TensorFlow.
LEGACY, MODERN = "tensorflow", "<modern>"


class Judge:
    def __init__(self, own_modules: Iterable[str]) -> None:
        self.names = TensorFlowNames()
        self._own_modules = frozenset(own_modules)
        self._problems: dict[str, Problem | None] = {}

    def is_own(self, package: str, folder: str) -> bool:
        """Whether, for a file in `folder`, this is a part of the project and not a library."""
        if installed.has(package) or packages.is_known(package):
            is_here = packages.is_in(folder, package)
            if is_here or installed.has(package):
                return is_here and package != LEGACY
        return (
            package in self._own_modules
            and not packages.is_known(package)
            or any(packages.is_beside(each, package) for each in (folder, os.getcwd()))
        )

    def problem(self, name: str) -> Problem | None:
        if name not in self._problems:
            root, *parts = name.split(".")
            if root == LEGACY or root == MODERN and parts[:1] == ["contrib"]:
                self._problems[name] = self.names.problem(parts)
            else:
                self._problems[name] = outside.name_problem([root, *parts])
        return self._problems[name]
