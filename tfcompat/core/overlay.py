"""Modules whose attributes are looked up on first use, and how their parts are imported."""

from __future__ import annotations

import functools
import importlib
import operator
import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any, Iterable, Sequence, TypeVar

from tfcompat.core import imports

_Found = TypeVar("_Found")


class Resolver:
    """Says what the names of a tree of overlays mean. Paths are dotted, relative to its root."""

    def __init__(self, root_name: str, pickled_name: str | None = None) -> None:
        """`pickled_name` is the root's name in pickles, if that is another one."""
        self._root_name, self._pickled_name = root_name, pickled_name or root_name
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
            made = self._overlays.setdefault(path, made)
            # `importlib.reload` looks there. Under TensorFlow's name it would hide a real module.
            if path and self._root_name != "tensorflow":
                sys.modules.setdefault(made.__name__, made)
        return self._overlays[path]

    def overlay_class(self, path: str) -> type[Overlay]:
        return Overlay

    def publish(self, tensorflow: ModuleType) -> None:
        """Take the place of the module that is being imported under the root's name."""
        root = self.overlay("")
        root.__doc__ = sys.modules[self._root_name].__doc__
        # Build scripts find TensorFlow's headers and libraries through these.
        root.__file__, root.__path__ = tensorflow.__file__, list(tensorflow.__path__)
        imports.supply(functools.partial(_part_of, root))
        sys.modules[self._root_name] = sys.modules[self._pickled_name] = root

    def named(self, path: str, found: _Found) -> _Found:
        """Make a function or class of ours pickle by its path in this tree."""
        if isinstance(found, (type, FunctionType)) and found.__module__ != self._pickled_name:
            if self.needs_a_name(found):
                found.__module__, found.__qualname__ = self._pickled_name, path
        return found

    def needs_a_name(self, found: type | FunctionType) -> bool:
        return f"{found.__module__}".startswith("tfcompat.")

    def cache(self, overlay: Overlay, name: str, value: Any) -> Any:
        self._cached[overlay, name] = value
        return own_names(overlay).setdefault(name, value)

    def cached(self, overlay: Overlay, name: str) -> Any:
        return self._cached.get((overlay, name), self)

    def forget(self) -> None:
        """Look everything up afresh, except what the program itself has assigned."""
        while self._cached:
            (overlay, name), value = self._cached.popitem()
            if own_names(overlay).get(name) is value:
                own_names(overlay).pop(name, None)


class Overlay(ModuleType):
    __slots__ = ("_overlay_path", "_overlay_resolver")

    def __init__(self, name: str, path: str, resolver: Resolver) -> None:
        super().__init__(name)
        self._overlay_path, self._overlay_resolver = path, resolver
        self.__package__, self.__path__ = name, []
        self.__spec__ = _spec_of(name, self)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        resolver = self._overlay_resolver
        return resolver.cache(self, name, resolver.find(join(self._overlay_path, name)))

    def __dir__(self) -> list[str]:
        return sorted({*own_names(self), *self._overlay_resolver.names_in(self._overlay_path)})

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Programs choose a function from `tf.nn.__dict__`, so this looks every name up."""
        for name in dir(self):
            getattr(self, name, None)
        return own_names(self)

    def __reduce__(self) -> tuple[Any, ...]:
        resolver, path = self._overlay_resolver, self._overlay_path
        if path.startswith("python") or not path:
            root = resolver._root_name if path else resolver._pickled_name
            return importlib.import_module, (join(root, path),)
        return operator.attrgetter(path), (resolver.overlay(""),)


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
            own_names(self).pop(name, None)
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith(("__", "_overlay", "_window")) and not isinstance(value, Overlay):
            real = self._real_globals()
            if name in real:
                original = self._window_originals.setdefault(name, real[name])
                is_undone = value is self._overlay_resolver.cached(self, name)
                real[name] = original if is_undone else value
                if not callable(value):
                    own_names(self).pop(name, None)
                    return
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        # This is how `mock.patch` undoes a change to a name that was not in `vars`.
        if name in self._window_originals:
            self._real_globals()[name] = self._window_originals.pop(name)
        own_names(self).pop(name, None)

    def _real_globals(self) -> dict[str, Any]:
        return self._overlay_resolver.real_globals(self._overlay_path)


def own_names(module: ModuleType) -> dict[str, Any]:
    """The namespace of `module`. Unlike `vars`, this makes an overlay look nothing up."""
    return vars(ModuleType)["__dict__"].__get__(module)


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


def imported_from(root: Overlay, name: str, fromlist: Sequence[str] | None) -> ModuleType | None:
    """What `__import__` gives if `root` stands for TensorFlow. None if it is the real module."""
    module = descend(root, name.split(".")[1:])
    if not fromlist:
        return root
    return module if isinstance(module, Overlay) or sys.modules.get(name) is not module else None


def _part_of(root: Overlay, name: str, path: imports.Path) -> ModuleSpec | None:
    """Makes `import tfcompat.v1.train` and `from tfcompat.v1.train import batch` work."""
    # `importlib.reload` also asks for the root, and must not make a second one.
    if not f"{name}.".startswith(f"{root.__name__}."):
        return None
    try:
        module = descend(root, name.split(".")[root.__name__.count(".") + 1 :])
    except ModuleNotFoundError:
        return None
    return _spec_of(name, module)


def _spec_of(name: str, module: ModuleType) -> ModuleSpec:
    return ModuleSpec(name, _ExistingModuleLoader(), loader_state=module, is_package=True)


class _ExistingModuleLoader(Loader):
    def exec_module(self, module: Any) -> None:
        # Returning the real module from `create_module` would overwrite its `__spec__`.
        sys.modules[module.__name__] = module.__spec__.loader_state
