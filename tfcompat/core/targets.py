"""Finds the object that a row of a table names."""

from __future__ import annotations

import importlib
from typing import Any, Callable


def resolve(target: str, get: Callable[[Any, str], Any] = getattr) -> Any:
    """The object at "module" or "module:attribute.path". Of "a|b", the first that exists."""
    first, _, others = target.partition("|")
    module, _, path = first.partition(":")
    try:
        found = importlib.import_module(module)
        for attribute in filter(None, path.split(".")):
            found = get(found, attribute)
    except (ImportError, AttributeError):
        if not others:
            raise
        return resolve(others, get)
    return found
