"""Gives functions back the positional parameters that they had in 1.13.1."""

from __future__ import annotations

import inspect
from typing import Callable, Sequence

from tfcompat.adapters.wrapping import like
from tfcompat.backend import parameter_names
from tfcompat.core.patching import Function
from tfcompat.types import Tensor


def with_parameters(old: Sequence[str]) -> Callable[[Function], Function]:
    """An adapter that takes positional arguments in the order `old`. New keywords still work."""

    def adapt(function: Function) -> Function:
        current = parameter_names(function)
        if current[: len(old)] == list(old):
            return function
        shared = next(at for at, name in enumerate(old) if current[at] != name)

        @like(function)
        def reordered(*args: object, **kwargs: object) -> object:
            if len(args) > len(old):
                raise TypeError(
                    f"{function.__name__}() takes at most {len(old)} positional arguments"
                )
            return function(*args[:shared], **dict(zip(old[shared:], args[shared:])), **kwargs)

        parameters = inspect.signature(reordered).parameters
        reordered.__signature__ = inspect.Signature([parameters[name] for name in old])  # type: ignore[attr-defined]
        return reordered

    return adapt


def with_sentinel(function: Function) -> Function:
    """The cross-entropy functions began with a `_sentinel` parameter, which had to be None."""
    if "_sentinel" in parameter_names(function):
        return function

    @like(function)
    def skipping(*args: object, _sentinel: None = None, **kwargs: object) -> Tensor:
        return function(*(args[1:] if args and args[0] is None else args), **kwargs)

    return skipping


def with_keywords(function: Function, **renamed: str) -> Function:
    """Accepts each old keyword in `renamed` for its new spelling."""

    @like(function)
    def renaming(*args: object, **kwargs: object) -> object:
        return function(*args, **{renamed.get(key, key): value for key, value in kwargs.items()})

    return renaming
