"""Finds the objects to wrap, and wraps them."""

from __future__ import annotations

import functools
import importlib
from typing import Callable

from .types import Function, Message, Structure


class Hooks:
    def __init__(self, homes: Message, assign: Callable[[object, str, object], None]) -> None:
        self._homes, self.assign = homes, assign

    def find(self, name: str) -> Structure:
        for home in self._homes[name]:
            path, _, member = home.partition(":")
            module = importlib.import_module(path)
            if not member or hasattr(module, member):
                return getattr(module, member) if member else module
        raise LookupError(f"this TensorFlow has none of {self._homes[name]}")

    def around(self, owner: object, name: str) -> Callable[[Function], None]:
        """The decorated function takes the original, and then the arguments of each call."""

        def decorate(call: Function) -> None:
            original = getattr(owner, name)
            shared = [each for each in functools.WRAPPER_ASSIGNMENTS if hasattr(original, each)]

            @functools.wraps(original, shared)
            def calling(*args: object, **kwargs: object) -> object:
                return call(original, *args, **kwargs)

            self.assign(owner, name, calling)

        return decorate
