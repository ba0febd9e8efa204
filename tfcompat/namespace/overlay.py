"""Modules whose attributes are looked up on first use, and the finder that imports their parts."""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Iterable, Sequence


class Resolver:
    """Says what the names of a tree of overlays mean. Paths are dotted, relative to its root."""

    def __init__(self, root_name: str) -> None:
        self._root_name = root_name
        self._overlays: dict[str, Overlay] = {}
        self._cached: dict[tuple[Overlay, str], Any] = {}

    def find(self, path: str) -> Any:
        """The object at `path`, or AttributeError."""
        raise NotImplementedError

    def names_in(self, path: str) -> Iterable[str]:
        raise NotImplementedError

    def real_globals(self, path: str) -> dict[str, Any]:
        """The namespace of the real module behind the overlay at `path`."""
        return {}

    def inner_module(self, path: str) -> ModuleType | None:
        """What an import of `path` gives, if an attribute of the same name may hide that."""
        return None

    def overlay(self, path: str) -> Overlay:
        if path not in self._overlays:
            made = self.overlay_class(path)(join(self._root_name, path), path, self)
            self._overlays.setdefault(path, made)
        return self._overlays[path]

    def overlay_class(self, path: str) -> type[Overlay]:
        return Overlay

    def publish(self, tensorflow: ModuleType) -> None:
        """Take the place of the module that is being imported under the root's name."""
        root = self.overlay("")
        root.__doc__ = sys.modules[self._root_name].__doc__
        # Build scripts find TensorFlow's headers and libraries through these.
        root.__file__, root.__path__ = tensorflow.__file__, list(tensorflow.__path__)
        sys.meta_path.insert(0, _PartFinder(root))
        sys.modules[self._root_name] = root

    def cache(self, overlay: Overlay, name: str, value: Any) -> Any:
        self._cached[overlay, name] = value
        return vars(overlay).setdefault(name, value)

    def cached(self, overlay: Overlay, name: str) -> Any:
        return self._cached.get((overlay, name), self)

    def forget(self) -> None:
        """Look everything up afresh, except what the program itself has assigned."""
        while self._cached:
            (overlay, name), value = self._cached.popitem()
            if vars(overlay).get(name) is value:
                vars(overlay).pop(name, None)


class Overlay(ModuleType):
    __slots__ = ("_overlay_path", "_overlay_resolver")

    def __init__(self, name: str, path: str, resolver: Resolver) -> None:
        super().__init__(name)
        self._overlay_path, self._overlay_resolver = path, resolver
        self.__package__, self.__path__ = name, []
        self.__spec__ = ModuleSpec(name, None, is_package=True)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        resolver = self._overlay_resolver
        return resolver.cache(self, name, resolver.find(join(self._overlay_path, name)))

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *self._overlay_resolver.names_in(self._overlay_path)})

    def __reduce__(self) -> tuple[Any, ...]:
        return _import, (self.__name__,)


class WindowOverlay(Overlay):
    """Stands for a private module, whose globals TensorFlow changes and programs patch."""

    __slots__ = ("_window_originals",)

    def __init__(self, name: str, path: str, resolver: Resolver) -> None:
        self._window_originals: dict[str, Any] = {}
        super().__init__(name, path, resolver)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        found = super().__getattr__(name)
        if not callable(found) and not isinstance(found, ModuleType):
            vars(self).pop(name, None)
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith(("__", "_overlay", "_window")) and not isinstance(value, Overlay):
            real = self._real_globals()
            if name in real:
                original = self._window_originals.setdefault(name, real[name])
                is_undone = value is self._overlay_resolver.cached(self, name)
                real[name] = original if is_undone else value
                if not callable(value):
                    vars(self).pop(name, None)
                    return
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        # This is how `mock.patch` undoes a change to a name that was not in `vars`.
        if name in self._window_originals:
            self._real_globals()[name] = self._window_originals.pop(name)
        vars(self).pop(name, None)

    def _real_globals(self) -> dict[str, Any]:
        return self._overlay_resolver.real_globals(self._overlay_path)


def _import(name: str) -> ModuleType:
    # Pickle cannot name `importlib.import_module` once the hook has wrapped it.
    return importlib.import_module(name)


def join(*parts: str) -> str:
    return ".".join(filter(None, parts))


def prefixes(path: str) -> list[str]:
    """`path`, the module that holds it, and so on down to the root's empty path."""
    parts = path.split(".")
    return [".".join(parts[:end]) for end in range(len(parts), -1, -1)]


def descend(module: Any, parts: Sequence[str]) -> Any:
    """The module that an import statement reaches from the overlay `module` by way of `parts`."""
    for depth, part in enumerate(parts, 1):
        dotted = join("tensorflow", *parts[:depth])
        child = None
        if isinstance(module, Overlay):
            child = module._overlay_resolver.inner_module(join(module._overlay_path, part))
        child = child or getattr(module, part, None)
        if not isinstance(child, Overlay) and dotted in sys.modules:
            child = sys.modules[dotted]
        elif not isinstance(child, ModuleType):
            if isinstance(module, Overlay):
                raise ModuleNotFoundError(f"No module named {dotted!r}", name=dotted)
            child = importlib.import_module(join(module.__name__, part))
        module = child
    return module


class _PartFinder:
    """Makes `import tfcompat.v1.train` and `from tfcompat.v1.train import batch` work."""

    def __init__(self, root: Overlay) -> None:
        self._root, self._prefix = root, f"{root.__name__}."

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not name.startswith(self._prefix):
            return None
        try:
            module = descend(self._root, name[len(self._prefix) :].split("."))
        except ModuleNotFoundError:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, loader_state=module, is_package=True)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        # Returning the real module from `create_module` would overwrite its `__spec__`.
        sys.modules[module.__name__] = module.__spec__.loader_state
