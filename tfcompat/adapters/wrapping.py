"""Ways for an adapter to pass as the function or class that it stands for."""

from __future__ import annotations

import abc
import functools
import inspect
from typing import Any, Callable, Mapping, Sequence, TypeVar

from tfcompat.backend import parameter_names, private
from tfcompat.core.patching import Function, wrapper

_Function = TypeVar("_Function", bound=Callable[..., Any])
# What a stand-in does not take from its original.
_OWN = ("__class__", "__module__", "__qualname__")


def like(original: Function) -> Callable[[_Function], _Function]:
    """`functools.wraps`, with the signature that TensorFlow's decorators hide."""

    def decorate(function: _Function) -> _Function:
        functools.update_wrapper(function, original, updated=())
        function.__signature__ = inspect.signature(private.unwrap_decorators(original)[1])  # type: ignore[attr-defined]
        # A view gives what is ours a name that pickle can follow.
        function.__module__ = __name__
        return function

    return decorate


def adapter(call: Function) -> Callable[[Function], Function]:
    """A `wrapper` whose result passes for the original.

    The first parameter of `call` must not share its name with a keyword of the original.
    """
    return functools.wraps(call)(lambda original: like(original)(wrapper(call)(original)))


def only_if(is_needed: bool) -> Callable[[Function], Function]:
    """For an adapter that some releases do not need. There it gives the original back."""
    return lambda adapt: adapt if is_needed else functools.wraps(adapt)(lambda original: original)


def adapter_by_name(call: Function) -> Callable[[Function], Function]:
    """An `adapter` whose `call` takes the original, and a dictionary of the arguments."""

    @functools.wraps(call)
    def naming(original: Function, *args: object, **kwargs: object) -> object:
        return call(original, by_name(original, args, kwargs))

    return adapter(naming)


def by_name(
    function: Function, args: Sequence[object], kwargs: Mapping[str, object]
) -> dict[str, Any]:
    """The arguments of a call of `function`, which may be a class, all as keywords."""
    names = _parameters(function)
    if len(args) > len(names) or any(name in kwargs for name in names[: len(args)]):
        raise TypeError(f"{function.__name__}() got too many arguments, or one of them twice")
    return {**dict(zip(names, args)), **kwargs}


@functools.lru_cache(maxsize=None)
def _parameters(function: Function) -> list[str]:
    if isinstance(function, type):
        return parameter_names(function.__init__)[1:]  # type: ignore[misc]
    return parameter_names(function)


@functools.lru_cache(maxsize=None)
def _metaclass(original: type) -> type:
    # It derives from `ABCMeta`, so that a program can mix an abstract class in.
    is_abstract = issubclass(original, abc.ABCMeta)
    bases = [original] if is_abstract else [abc.ABCMeta, original]

    class Meta(*bases):  # type: ignore[misc]
        def __instancecheck__(cls, instance: object) -> bool:
            if "_stands_for" in vars(cls):
                return isinstance(instance, cls._stands_for)
            return super().__instancecheck__(instance)

        def __subclasscheck__(cls, other: type) -> bool:
            # An abstract base asks its subclasses, and would take their word for itself.
            if "_stands_for" in vars(cls) and not is_abstract:
                return cls._stands_for in other.__mro__
            return super().__subclasscheck__(other)

    return Meta


def subclass(original: type, *mixins: type, **members: object) -> type:
    """A subclass of `original` that counts the original's instances as its own."""
    real = vars(original).get("_stands_for", original)
    members.update(__doc__=original.__doc__, __module__=__name__, _stands_for=real)
    meta: type = type(real)
    return _metaclass(meta)(original.__name__, (*mixins, original), members)


def instead_when(condition: Callable[[], bool], instead: Function, original: Function) -> Function:
    """The function or class `original`, whose calls go to `instead` while `condition` holds."""
    if isinstance(original, type):

        def create(cls: type, *args: object, **kwargs: object) -> object:
            return instead(*args, **kwargs) if condition() else object.__new__(cls)

        return subclass(original, __new__=create)

    @like(original)
    def choosing(*args: object, **kwargs: object) -> object:
        return (instead if condition() else original)(*args, **kwargs)

    return choosing


def stand_in(original: type, construct: Function, family: type | None = None) -> type:
    """Acts as the class `original`, except that calling it calls `construct`.

    It serves where instances must be of exactly the original class. `isinstance` asks `family`.
    """

    class Meta(abc.ABCMeta):
        def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, object]) -> type:
            if not bases:
                return type.__new__(cls, name, bases, members)
            real_bases = tuple(original if isinstance(base, cls) else base for base in bases)
            return type(original)(name, real_bases, members)

        def __call__(cls, *args: object, **kwargs: object) -> object:
            return construct(*args, **kwargs)

        def __getattribute__(cls, name: str) -> Any:
            return super().__getattribute__(name) if name in _OWN else getattr(original, name)

        def __setattr__(cls, name: str, value: object) -> None:
            super().__setattr__(name, value) if name in _OWN else setattr(original, name, value)

        def __delattr__(cls, name: str) -> None:
            delattr(original, name)

        def __dir__(cls) -> list[str]:
            return dir(original)

        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, family or original)

        def __subclasscheck__(cls, other: type) -> bool:
            return other is cls or issubclass(other, family or original)

        def __eq__(cls, other: object) -> bool:
            return other is cls or other is original

        def __hash__(cls) -> int:
            return hash(original)

    return Meta(original.__name__, (), {"__doc__": original.__doc__, "__module__": __name__})
