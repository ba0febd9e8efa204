"""Placeholders for 1.13.1 names that we cannot supply.

Libraries import far more than they call, so a placeholder can be imported and subclassed.
"""

from __future__ import annotations

import abc
from typing import Any, NoReturn

from tfcompat.core.overlay import Overlay, own_names
from tfcompat.errors import UnsupportedError


def is_unsupported(found: Any) -> bool:
    names = own_names(found) if isinstance(found, Overlay) else getattr(found, "__dict__", {})
    return names.get("__tfcompat_unsupported__") is True


def _refuse_attribute(owner: Any, attribute: str) -> object:
    __tracebackhide__ = True
    # Introspection and class creation probe for private names.
    if attribute.startswith("_"):
        raise AttributeError(attribute)
    return owner._refuse()


class _UnsupportedClass(abc.ABCMeta):
    """One metaclass for all, so that a class can inherit from several, or from an abstract one."""

    __getattr__ = _refuse_attribute


def placeholder(name: str, kind: str, reason: str) -> Any:
    """Stands for the class, function or constant `name`. Using it raises, with `reason`."""

    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        __tracebackhide__ = True
        raise UnsupportedError(f"{name} {reason}")

    leaf = name.rpartition(".")[2]
    found: Any
    if kind == "class":
        found = _UnsupportedClass(leaf, (), {"__new__": refuse, "_refuse": staticmethod(refuse)})
    elif kind == "function":
        refuse.__name__ = refuse.__qualname__ = leaf
        found = refuse
    else:
        uses = "call bool eq int float index iter getitem str format add radd mul rmul".split()
        members: dict[str, Any] = {f"__{use}__": refuse for use in uses}
        members.update(__getattr__=_refuse_attribute, __hash__=object.__hash__, _refuse=refuse)
        found = type(leaf, (), members)()
    found.__tfcompat_unsupported__ = True
    return found
