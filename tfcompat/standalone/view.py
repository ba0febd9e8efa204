"""Turns the tables in `names.standalone_keras` into the objects of Keras 2.2.4."""

from __future__ import annotations

import contextlib
import functools
import importlib
from typing import Any, Iterable

from tfcompat.core.overlay import Resolver, descend, join
from tfcompat.core.placeholders import is_unsupported, placeholder
from tfcompat.core.targets import resolve
from tfcompat.errors import PackageMissingError
from tfcompat.names import standalone_keras as names
from tfcompat.standalone import applications, spellings
from tfcompat.standalone.base_layer import counterpart
from tfcompat.standalone.home import keras, source, tf


class _KerasResolver(Resolver):
    def names_in(self, path: str) -> Iterable[str]:
        return names.members(path)

    def find(self, path: str) -> object:
        __tracebackhide__ = True
        module, _, name = path.rpartition(".")
        kind, other = names.members(module).get(name), names.same_as(path)
        if other is not None:
            return _other_package(other[1:]) if other.startswith(":") else self.find(other)
        if kind == "module":
            return self.overlay(path)
        if path in names.MOVED:
            return resolve(names.MOVED[path])
        if kind is None:
            raise AttributeError(f"module {join('keras', module)!r} has no attribute {name!r}")
        if path in names.INTERFACES:
            return spellings.accepted(names.INTERFACES[path])
        try:
            is_network = module.startswith("applications.")
            found = applications.find(module, name) if is_network else _in_tf_keras(module, name)
        except PackageMissingError as error:
            return placeholder(f"keras.{path}", kind, str(error))
        if found is None or path in names.REFUSED:
            return placeholder(f"keras.{path}", kind, "is not supported. It was internal to Keras.")
        if isinstance(found, type) and issubclass(found, keras.layers.Layer):
            return self.named(path, counterpart(found))
        if module == "layers.merge":
            return _merging(self.find(f"{module}.{name.capitalize()}"))
        return found


def _in_tf_keras(module: str, name: str) -> Any:
    for home in names.VIEW_HOMES:
        path = home.format(module, top=module.partition(".")[0])
        with contextlib.suppress(AttributeError, ImportError):
            found = getattr(descend(tf, path.split(".")), name)
            if not is_unsupported(found):
                return found
    homes = [*names.PRIVATE_HOMES.get(module, "").split(), module]
    with contextlib.suppress(AttributeError, ImportError):
        return source(*(f"{home}:{names.PRIVATE_NAMES.get(name, name)}" for home in homes))
    return None


def _other_package(name: str) -> object:
    """Programs reach the modules that Keras imported, as `K.tf` or through `import *`."""
    try:
        if name.partition(".")[0] == "tensorflow":
            return descend(tf, name.split(".")[1:])
        return importlib.import_module(name)
    except ImportError:
        return None


@functools.lru_cache(maxsize=None)
def _merging(layer: type) -> object:
    def merge(inputs: object, *args: object, **kwargs: object) -> object:
        return layer(*args, **kwargs)(inputs)

    merge.__name__ = layer.__name__.lower()
    return merge


RESOLVER = _KerasResolver("tfcompat.standalone.keras")
