"""Turns the table in `names.forward` into the objects of the TensorFlow 2 namespace."""

from __future__ import annotations

import importlib
from typing import Any, Iterable

from tfcompat.backend import features, root
from tfcompat.core.overlay import Resolver, join, prefixes
from tfcompat.core.targets import resolve
from tfcompat.names import forward

_BASE = getattr(root.compat, "v2", root) if features.STARTS_IN_GRAPH_MODE else root
_CHANGED_MODULES = {
    module for path in (*forward.ADDED, *forward.ADAPTED) for module in prefixes(path)[1:]
}


class ForwardResolver(Resolver):
    def names_in(self, path: str) -> Iterable[str]:
        added = (row.rpartition(".") for row in forward.ADDED)
        return [*dir(_real(path)), *(name for module, _, name in added if module == path)]

    def find(self, path: str) -> object:
        if path in _CHANGED_MODULES:
            return self.overlay(path)
        try:
            found = _real(path)
        except AttributeError:
            if path not in forward.ADDED:
                raise
            return self.named(path, resolve(forward.ADDED[path]))
        if path in forward.ADAPTED:
            return self.named(path, resolve(forward.ADAPTED[path])(found))
        return found


def _real(path: str) -> Any:
    if path in ("python", "core"):  # TensorFlow deletes these attributes.
        return importlib.import_module(join("tensorflow", path))
    module, _, name = path.rpartition(".")
    return getattr(_real(module), name) if path else _BASE
