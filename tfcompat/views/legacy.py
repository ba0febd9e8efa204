"""Turns the tables in `names` into the objects of the 1.13 namespace."""

from __future__ import annotations

import importlib
import sys
from types import FunctionType, ModuleType
from typing import Any, Callable, Iterable

from tfcompat.adapters.signatures import with_parameters
from tfcompat.backend import features, tf
from tfcompat.companions.loader import load
from tfcompat.core import modes
from tfcompat.core.overlay import Overlay, Resolver, WindowOverlay, join, own_names, prefixes
from tfcompat.core.patching import Patch, When
from tfcompat.core.placeholders import is_unsupported, placeholder
from tfcompat.errors import PackageMissingError, PrivateNameMissingError
from tfcompat.names import api, eager, legacy
from tfcompat.names.tables import Tables

TABLES = Tables(features.RELEASE)
_ROWS = TABLES.rows() | set(eager.ADAPTED)
_CHANGED_MODULES = {module for path in _ROWS for module in prefixes(path)[1:]}
_CHANGED_MODULES |= {module for path in TABLES.module_homes for module in prefixes(path)}
Patch(
    When.LEGACY,
    "Pickle cannot find some functions that TensorFlow exports as wrappers, such as `tf.sigmoid`.",
    "__module__ and __qualname__ of those functions",
)
Patch(When.USED, "Pickle looks for a class's module there.", "tensorflow.contrib in sys.modules")
_NOT_THERE = (AttributeError, ImportError)


class LegacyResolver(Resolver):
    def __init__(self, root_name: str) -> None:
        super().__init__(root_name, api.PICKLED_ROOT)
        self._adapted: dict[tuple[str, int], tuple[object, object]] = {}
        self._unnamed: dict[str, list[tuple[str, str]]] = {}
        for path, target in TABLES.moved.items():
            home, _, name = target.partition(":")
            self._unnamed.setdefault(home, []).append((path, name))

    def names_in(self, path: str) -> Iterable[str]:
        listed = api.public_members(path) or api.members(path)
        return listed if api.is_module(path) else dir(self._home(path))

    def overlay_class(self, path: str) -> type[Overlay]:
        return WindowOverlay if path.startswith("python.") else Overlay

    def needs_a_name(self, found: type | FunctionType) -> bool:
        home = f"{found.__module__}"
        if isinstance(found, FunctionType) and home.startswith("tensorflow.python."):
            # TensorFlow exports `sigmoid` and many more as wrappers that pickle cannot find.
            at_home = getattr(sys.modules.get(home), found.__qualname__, None)
            return at_home is not found and modes.current() != modes.HOST
        return super().needs_a_name(found)

    def real_globals(self, path: str) -> dict[str, Any]:
        try:
            return own_names(self._home(path))
        except _NOT_THERE:
            return {}

    def inner_module(self, path: str) -> ModuleType | None:
        has_row = path in TABLES.aliases or path in TABLES.moved or path in TABLES.refused
        return self._module(path) if api.is_inner_module(path) and not has_row else None

    def find(self, path: str) -> object:
        __tracebackhide__ = True
        if path in legacy.ABSENT:
            raise AttributeError(f"TensorFlow 1.13 has no tf.{path}. Use tfcompat.v2 for TF2 code.")
        if path in TABLES.refused:
            return self._missing(path)
        if path in TABLES.aliases:
            return self._registered(path, self.find(TABLES.aliases[path]))
        if path not in TABLES.moved:
            canonical = api.same_as(path)
            is_private = path.startswith("python.") and api.is_inner_module(path)
            if api.kind(path) in ("module", None) and (path in _CHANGED_MODULES or is_private):
                return self._module(path)
            if canonical is not None and path not in _ROWS:
                return self._registered(path, self._same_object(path, canonical))
            if api.kind(path) == "module" and canonical is None:
                return self._module(path)
        try:
            found = self._moved(path) if path in TABLES.moved else self._real(path)
        except (*_NOT_THERE, PrivateNameMissingError) as error:
            return self._missing(path, error)
        try:
            return self.named(path, self._adapt(path, found))
        except PrivateNameMissingError as error:
            return self._missing(path, error)

    def _moved(self, path: str) -> object:
        found = load(TABLES.moved[path])
        # A program can pickle a decoder's state without ever naming the class of that.
        home = TABLES.moved[path].partition(":")[0]
        for other, name in self._unnamed.pop(home, ()):
            self.named(other, getattr(sys.modules.get(home), name, None))
        return found

    def _same_object(self, path: str, canonical: str) -> object:
        """What is at `canonical`, unless only `path` has been given a home."""
        found = self.find(canonical)
        if is_unsupported(found) and canonical not in TABLES.refused:
            try:
                return self._real(path)
            except _NOT_THERE:
                pass
        return found

    def _module(self, path: str) -> Any:
        module = self.overlay(path)
        if path not in _CHANGED_MODULES:
            try:
                home = self._home(path)
                if path.startswith("python.") and _is_unchanged(path, home):
                    return home
            except _NOT_THERE:
                if not _only_reexports(path):
                    own_names(module)["__tfcompat_unsupported__"] = True
        return self._registered(path, module)

    def _registered(self, path: str, found: Any) -> Any:
        """Pickle looks for a class's module in `sys.modules`."""
        if (
            path.startswith(("contrib", "examples"))
            and not features.HAS_CONTRIB
            and isinstance(found, Overlay)
        ):
            sys.modules.setdefault(f"tensorflow.{path}", found)
        return found

    def _home(self, path: str) -> Any:
        """The real module behind the overlay at `path`."""
        if not path:
            return tf
        if path in TABLES.module_homes:
            return load(TABLES.module_homes[path])
        if path in ("contrib", "examples") and not features.HAS_CONTRIB:
            raise AttributeError(path)
        parent, _, name = path.rpartition(".")
        if not api.is_inner(path):
            return self._real(path)
        if not parent:
            return importlib.import_module(f"tensorflow.{path}")
        package = self._home(parent)
        found = getattr(package, name, None)
        # An attribute can hide a part: in TensorFlow 1, `python.ops` is `python.framework.ops`.
        # Under `contrib` it does so on purpose: `contrib.eager` is `contrib.eager.python.tfe`.
        part = sys.modules.get(f"tensorflow.{path}")
        is_real = package is sys.modules.get(f"tensorflow.{parent}")
        if is_real and type(part) is ModuleType and api.is_inner_module(path):
            return part
        if isinstance(found, ModuleType):
            return found
        is_hidden = features.HAS_CONTRIB and not hasattr(package, "__path__")
        return importlib.import_module(
            f"tensorflow.{path}" if is_hidden else join(package.__name__, name)
        )

    def _real(self, path: str) -> object:
        module, _, name = path.rpartition(".")
        if module and name.startswith("__") and not (api.is_inner(module) or module == "keras"):
            raise AttributeError(name)
        home = self._home(module)
        try:
            return getattr(home, name)
        except AttributeError:
            if name.startswith("__"):
                raise
            return importlib.import_module(join(home.__name__ if module else "tensorflow", name))

    def _missing(self, path: str, cause: Exception | None = None) -> object:
        __tracebackhide__ = True
        module, _, name = path.rpartition(".")
        kind = api.kind(path) or ("function" if path in TABLES.moved else None)
        if kind is None:
            canonical = api.same_as(module)
            if canonical is not None and not name.startswith("__"):
                return self.find(join(canonical, name))
            owner = join("tensorflow", module)
            raise AttributeError(f"module {owner!r} has no attribute {name!r}") from None
        if kind == "module":
            own_names(self.overlay(path))["__tfcompat_unsupported__"] = True
            return self._registered(path, self.overlay(path))
        if isinstance(cause, PackageMissingError):
            return placeholder(f"tf.{path}", kind, str(cause))
        if isinstance(cause, PrivateNameMissingError):
            return placeholder(f"tf.{path}", kind, f"is switched off. {cause}")
        advice = TABLES.advice_for(path)
        if cause is not None and path in TABLES.moved:
            advice += f" Loading it failed with {cause!r}."
        return placeholder(f"tf.{path}", kind, f"is not supported on this TensorFlow. {advice}")

    def _adapt(self, path: str, found: object) -> object:
        if path in TABLES.signatures:
            parameters = TABLES.signatures[path]
            found = self._once(parameters, found, with_parameters(parameters.split()))
        is_graph = modes.current() == modes.GRAPH
        for table in [TABLES.adapted] if is_graph else [TABLES.adapted, eager.ADAPTED]:
            if path in table:
                found = self._once(table[path], found, load(table[path]))
        return found

    def _once(self, row: str, original: object, adapter: Callable[[Any], Any]) -> object:
        """Names that share one object in TensorFlow share one in the view."""
        key = row, id(original)
        if key not in self._adapted:
            self._adapted.setdefault(key, (original, adapter(original)))
        return self._adapted[key][1]


def _is_unchanged(module: str, real: object) -> bool:
    """Whether a private module still has all that it had, and nothing that the view replaces."""
    paths = {name: join(module, name) for name in api.members(module)}
    canonical = [api.same_as(path) or path for path in paths.values()]
    return (
        not hasattr(real, "__path__")
        and all(name in vars(real) for name in paths)
        and _ROWS.isdisjoint(canonical)
        and not any(each in TABLES.module_homes for path in canonical for each in prefixes(path))
    )


def _only_reexports(module: str) -> bool:
    """Whether most of the module is other names for what lives, or has a row, elsewhere."""
    members = api.public_members(module) or api.members(module)
    targets = [
        api.same_as(join(module, name)) for name, kind in members.items() if kind != "module"
    ]
    alive = [
        target
        for target in targets
        if target and (not api.is_inner(target) or target.rpartition(".")[0] in _CHANGED_MODULES)
    ]
    if targets:
        return 2 * len(alive) >= len(targets)
    return any(_only_reexports(join(module, name)) for name in members)
