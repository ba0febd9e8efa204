"""Joins the rows of each old module into the tables of the 1.13 namespace."""

from __future__ import annotations

import importlib
import pkgutil
from types import ModuleType
from typing import Any

from tfcompat import versions
from tfcompat.core.overlay import prefixes
from tfcompat.names import (
    contrib,
    data,
    distribute,
    estimator,
    examples,
    keras,
    legacy,
    nn,
    ops,
    private,
    saved_model,
)

CONTRIB = {
    file.name: importlib.import_module(f"{contrib.__name__}.{file.name}")
    for file in pkgutil.iter_modules(contrib.__path__)
}
# TensorFlow 1 still has these parts itself.
_GONE_FROM_TF2 = [data, distribute, keras, nn, private, estimator, examples, saved_model]


class Tables:
    """The columns are explained in `legacy`."""

    def __init__(self, release: tuple[int, ...]) -> None:
        self._areas: list[ModuleType] = [legacy]
        self._areas += [ops] if release > versions.OLDEST_SUPPORTED else []
        self._areas += _GONE_FROM_TF2 if release >= (2, 0) else []
        self._areas += [
            area for area in CONTRIB.values()
            if release >= (2, 0) or getattr(area, "ON_EVERY_RELEASE", False)
        ]
        self.moved = self._column("MOVED")
        self.aliases = self._column("ALIASES")
        self.module_homes = self._column("MODULE_HOMES")
        self.adapted = self._column("ADAPTED")
        self.signatures = self._column("SIGNATURES")
        self.advice = self._column("ADVICE")
        self.refused = {path for area in self._areas for path in getattr(area, "REFUSED", ())}

    def _column(self, name: str) -> dict[str, Any]:
        return {path: row for area in self._areas for path, row in getattr(area, name, {}).items()}

    def rows(self) -> set[str]:
        return {*self.moved, *self.aliases, *self.adapted, *self.signatures}

    def advice_for(self, path: str) -> str:
        found = [self.advice[prefix] for prefix in prefixes(path) if prefix in self.advice]
        return [*found, legacy.DEFAULT_ADVICE][0]
