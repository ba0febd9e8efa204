"""Sends each dotted name of a file to whoever knows about it, and remembers the answer."""

from __future__ import annotations

import sys

from tfcompat.check import keras_names, lost_names, outside, packages
from tfcompat.check.findings import Problem
from tfcompat.check.requirements import Requirements
from tfcompat.check.tensorflow_names import TensorFlowNames

# What a name starts with if it belongs to the legacy view, or to the real TensorFlow.
LEGACY, MODERN = "tensorflow", "<modern>"
# The same for the view of stand-alone Keras.
KERAS = "<keras>"


class Judge:
    # What the file takes `sys.version_info` to be.
    python: tuple[object, ...] = tuple(sys.version_info)

    def __init__(self, listed: Requirements) -> None:
        self.names, self.listed = TensorFlowNames(), listed
        self.redirects_keras = keras_names.is_redirected()
        self._problems: dict[str, Problem | None] = {}
        self._import_problems: dict[str, Problem | None] = {}

    def remaining(self, problem: Problem | None) -> Problem | None:
        """What is left of a problem, given the way in which the file is run."""
        return problem

    def import_problem(self, module: str) -> Problem | None:
        """Whether the library that has `module` is missing."""
        if module not in self._import_problems:
            is_view = module.startswith(("tfcompat.v1", "tfcompat.v2", KERAS, MODERN))
            parts = [LEGACY] if is_view else module.split(".")
            self._import_problems[module] = packages.problem(parts, self.listed)
        return self._import_problems[module]

    def problem(self, name: str) -> Problem | None:
        if name not in self._problems:
            self._problems[name] = self._problem(*name.split("."))
        return self._problems[name]

    def _problem(self, root: str, *parts: str) -> Problem | None:
        if root == LEGACY or root == MODERN and parts[:1] == ("contrib",):
            return self.names.problem(parts)
        if root == KERAS:
            return keras_names.problem(parts, self.names)
        return outside.name_problem([root, *parts]) or lost_names.problem([root, *parts])
