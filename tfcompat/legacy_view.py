"""Turns the tables in `names` into the objects of the 1.13 namespace."""

from __future__ import annotations

import importlib
import sys
from typing import Any, Callable, Iterable

from tfcompat.facades.signatures import with_parameters
from tfcompat.names import api, eager, legacy
from tfcompat.namespace import modes
from tfcompat.namespace.backend import IS_TF1, tf
from tfcompat.namespace.loading import resolve
from tfcompat.namespace.overlay import Resolver, join, prefixes
from tfcompat.namespace.unsupported import placeholder

_ROWS = frozenset().union(
    legacy.MOVED, legacy.ALIASES, legacy.ADAPTED, legacy.SIGNATURES, eager.ADAPTED
)
_CHANGED_MODULES = frozenset(
    [module for path in _ROWS for module in prefixes(path)[1:]]
    + [module for path in legacy.MIRRORS for module in prefixes(path)]
)


class LegacyResolver(Resolver):
    def __init__(self, root_name: str) -> None:
        super().__init__(root_name)
        self._adapted: dict[tuple[str, int], tuple[Any, Any]] = {}

    def names_in(self, path: str) -> Iterable[str]:
        return api.members(path) if path in api.modules() else dir(self._home(path))

    def find(self, path: str) -> Any:
        __tracebackhide__ = True
        module, _, name = path.rpartition(".")
        if path in legacy.ABSENT:
            raise AttributeError(f"TensorFlow 1.13 has no tf.{path}. Use tfcompat.v2 for TF2 code.")
        if path in legacy.ALIASES:
            return self._registered(path, self.find(legacy.ALIASES[path]))
        if path not in legacy.MOVED and (path in _CHANGED_MODULES or api.kind(path) == "module"):
            return self._registered(path, self._module(path))
        if module in legacy.MIRRORS and join(legacy.MIRRORS[module], name) in _ROWS:
            if hasattr(self._home(module), name):
                return self.find(join(legacy.MIRRORS[module], name))
        try:
            found = resolve(legacy.MOVED[path]) if path in legacy.MOVED else self._real(path)
        except (AttributeError, ImportError):
            return self._missing(path)
        return self._adapt(path, found)

    def _module(self, path: str) -> Any:
        module = self.overlay(path)
        if path not in _CHANGED_MODULES:
            try:
                self._home(path)
            except (AttributeError, ImportError):
                module.__tfcompat_unsupported__ = True  # type: ignore[attr-defined]
        return module

    def _registered(self, path: str, found: Any) -> Any:
        """Pickle looks for a class's module in `sys.modules`."""
        if path.startswith("contrib") and not IS_TF1 and isinstance(found, type(self.overlay(""))):
            sys.modules.setdefault(f"tensorflow.{path}", found)
        return found

    def _home(self, path: str) -> Any:
        """The real module behind the overlay at `path`."""
        if not path:
            return tf
        if path in legacy.MODULE_HOMES:
            return resolve(legacy.MODULE_HOMES[path])
        if path == "contrib" and not IS_TF1:
            raise AttributeError(path)
        if path == "contrib" or path.partition(".")[0] == "python":
            return importlib.import_module(f"tensorflow.{path}")
        return self._real(path)

    def _real(self, path: str) -> Any:
        module, _, name = path.rpartition(".")
        if module and name.startswith("__") and module not in legacy.MIRRORS:
            raise AttributeError(name)
        home = self._home(module)
        try:
            return getattr(home, name)
        except AttributeError:
            if name.startswith("__"):
                raise
            return importlib.import_module(join(home.__name__ if module else "tensorflow", name))

    def _missing(self, path: str) -> Any:
        __tracebackhide__ = True
        kind = api.kind(path)
        if kind is None:
            module, _, name = join("tensorflow", path).rpartition(".")
            raise AttributeError(f"module {module!r} has no attribute {name!r}") from None
        advice = [legacy.ADVICE[prefix] for prefix in prefixes(path) if prefix in legacy.ADVICE]
        return placeholder(f"tf.{path}", kind, [*advice, legacy.DEFAULT_ADVICE][0])

    def _adapt(self, path: str, found: Any) -> Any:
        if path in legacy.SIGNATURES:
            parameters = legacy.SIGNATURES[path]
            found = self._once(parameters, found, with_parameters(parameters.split()))
        tables = (
            [legacy.ADAPTED] if modes.current() == modes.GRAPH else [legacy.ADAPTED, eager.ADAPTED]
        )
        for table in tables:
            if path in table:
                found = self._once(table[path], found, resolve(table[path]))
        return found

    def _once(self, row: str, original: Any, adapter: Callable[[Any], Any]) -> Any:
        """Names that share one object in TensorFlow share one in the view."""
        key = row, id(original)
        if key not in self._adapted:
            self._adapted.setdefault(key, (original, adapter(original)))
        return self._adapted[key][1]
