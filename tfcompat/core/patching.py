"""The registry of every change that we make to an object that is not ours."""

from __future__ import annotations

import contextlib
import enum
import functools
import inspect
import threading
from types import ModuleType
from typing import Any, Callable, Iterator

Function = Callable[..., Any]
_patches: list[Patch] = []
_lock = threading.RLock()


class When(enum.Enum):
    INSTALLED = "After tfcompat.install, or under tfcompat run"
    IMPORTED = "After tfcompat.install, once the library is imported"
    LEGACY = "In a legacy process, and never in a TF2 host"
    USED = "Once the program uses the feature, also in a TF2 host"
    BRIEFLY = "For the length of one call or block"


class Patch:
    """Changes that have one reason.

    Each change adds its own target. Name the `targets` of one that is made late or briefly, so
    that it can be listed beforehand.
    """

    def __init__(self, when: When, reason: str, *targets: str) -> None:
        self.when, self.reason = when, " ".join(reason.split())
        self.targets = dict.fromkeys(targets)
        _patches.append(self)

    def set(self, owner: object, name: str, value: object) -> None:
        setattr(owner, name, value)
        self.note(target_name(owner, name))

    def wrap(self, owner: object, name: str, decorate: Callable[[Function], Function]) -> None:
        """Replace a function with what `decorate` makes of it."""
        original = getattr(owner, name)
        self.set(owner, name, functools.wraps(original)(decorate(original)))

    def around(self, owner: object, name: str) -> Callable[[Function], None]:
        """The decorated function takes the original, and then the arguments of each call."""
        return lambda call: self.wrap(owner, name, wrapper(call))

    def note(self, target: str) -> None:
        """For a change that is not an assignment to an attribute."""
        self.targets[target] = None

    @contextlib.contextmanager
    def in_this_thread(self, owner: object, name: str, replacement: Function) -> Iterator[None]:
        """For the length of a block. `replacement` takes the original, and then its arguments."""
        thread = threading.get_ident()

        def choosing(*args: object, **kwargs: object) -> object:
            if threading.get_ident() == thread:
                return replacement(original, *args, **kwargs)
            return original(*args, **kwargs)

        with _lock:
            original = getattr(owner, name)
            setattr(owner, name, choosing)
            try:
                yield
            finally:
                setattr(owner, name, original)


def wrapper(call: Function) -> Callable[[Function], Function]:
    """Makes a decorator of a function that takes the original, and then the arguments of a call."""

    @functools.wraps(call)
    def decorate(original: Function) -> Function:
        def calling(*args: object, **kwargs: object) -> object:
            return call(original, *args, **kwargs)

        return calling

    return decorate


class _Applier(functools.partial):  # type: ignore[type-arg]
    """A function that has been given its `Patch`."""


def patches(when: When) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The decorated function gets a `Patch` first. Its docstring begins with the reason."""

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        patch = Patch(when, reason_of(function))
        return functools.wraps(function)(_Applier(function, patch))

    return decorate


def defined_in(*modules: ModuleType) -> list[Callable[..., None]]:
    """The functions of these modules that have the decorator `patches`, in order."""
    found = (each for module in modules for each in vars(module).values())
    return [each for each in found if isinstance(each, _Applier)]


def reason_of(function: Function) -> str:
    """A function that does not give a reason has that of its module."""
    text = function.__doc__ or inspect.getmodule(function).__doc__ or ""
    return inspect.cleandoc(text).partition("\n\n")[0]


def target_name(owner: object, name: str) -> str:
    if isinstance(owner, ModuleType):
        return f"{owner.__name__}.{name}"
    kind = owner if isinstance(owner, type) else type(owner)
    return f"{kind.__module__}.{kind.__qualname__}.{name}"


def listed() -> list[Patch]:
    """Those of the modules that have been imported, unless this release has no need of them."""
    return [patch for patch in _patches if patch.targets]
