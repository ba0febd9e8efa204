"""1.13.1's classes keep their arguments as private attributes, which their subclasses read."""

from __future__ import annotations

import operator
from typing import Any, Mapping

from tfcompat.core.patching import Function

# The base class of a layer or an optimizer keeps these itself.
_NOT_KEPT = ("reuse", "name", "dtype", "use_locking")


def field(name: str) -> property:
    """A property that shows the private attribute of this name, or a dotted path from that."""
    return property(operator.attrgetter(f"_{name}"), doc="")


def forwarded(attribute: str, method: str) -> Function:
    """A method that calls its namesake on the object in an attribute."""
    return lambda self, *args, **kwargs: getattr(getattr(self, attribute), method)(*args, **kwargs)


def arguments(scope: Mapping[str, Any]) -> dict[str, Any]:
    """A constructor's arguments, from its `locals()`."""
    return {key: value for key, value in scope.items() if key not in ("self", "__class__")}


def keep_arguments(scope: dict[str, Any]) -> None:
    """Given a constructor's `locals()`, set `self._size` to its argument `size`, and so on."""
    for key, value in arguments(scope).items():
        if key not in _NOT_KEPT:
            setattr(scope["self"], f"_{key}", value)
