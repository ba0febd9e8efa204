"""Joins the rows of each area into the tables of the 1.13 namespace."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from tfcompat import versions
from tfcompat.core.overlay import prefixes
from tfcompat.names import (
    data,
    estimator,
    legacy,
    models,
    ops,
    private,
    relocated,
    sequences,
    slim,
    training,
)

# TensorFlow 1 still has these parts itself.
_GONE_FROM_TF2 = [data, models, private, sequences, slim, training, estimator, relocated]


class Tables:
    """The columns are explained in `legacy`."""

    def __init__(self, release: tuple[int, ...]) -> None:
        self._areas: list[ModuleType] = [legacy]
        self._areas += [ops] if release > versions.OLDEST_SUPPORTED else []
        self._areas += _GONE_FROM_TF2 if release >= (2, 0) else []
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
