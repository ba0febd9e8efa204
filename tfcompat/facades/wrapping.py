"""Ways for a facade to pass as the function or class that it stands for."""

from __future__ import annotations

import abc
import functools
import inspect
from typing import Any, Callable, Mapping, Sequence, TypeVar

from tfcompat.namespace.backend import parameter_names, private

_Function = TypeVar("_Function", bound=Callable[..., Any])
_decorators = private("util.tf_decorator")


def like(original: Any) -> Callable[[_Function], _Function]:
    """`functools.wraps`, with the signature that TensorFlow's decorators hide."""

    def decorate(wrapper: _Function) -> _Function:
        functools.update_wrapper(wrapper, original, updated=())
        wrapper.__signature__ = inspect.signature(_decorators.unwrap(original)[1])  # type: ignore[attr-defined]
        # Pickle finds a function by its module and name, which lead to the original.
        wrapper.__module__, wrapper.__qualname__ = __name__, _register(wrapper)
        return wrapper

    return decorate


def by_name(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a call of `function`, which may be a class, all as keywords."""
    names = _parameters(function)
    if len(args) > len(names) or any(name in kwargs for name in names[: len(args)]):
        raise TypeError(f"{function.__name__}() got too many arguments, or one of them twice")
    return {**dict(zip(names, args)), **kwargs}


@functools.lru_cache(maxsize=None)
def _parameters(function: Any) -> list[str]:
    if isinstance(function, type):
        return parameter_names(function.__init__)[1:]  # type: ignore[misc]
    return parameter_names(function)


def subclass(original: type, *mixins: type, **members: Any) -> type:
    """A subclass of `original` that counts the original's instances as its own."""

    class Meta(type(original)):  # type: ignore[misc]
        def __instancecheck__(cls, instance: Any) -> bool:
            stands_for = vars(cls).get("_stands_for")
            return (
                isinstance(instance, stands_for)
                if stands_for
                else super().__instancecheck__(instance)
            )

        def __subclasscheck__(cls, other: type) -> bool:
            # An abstract base asks its subclasses, and would take their word for itself.
            if "_stands_for" in vars(cls) and not isinstance(cls, abc.ABCMeta):
                return original in other.__mro__
            return super().__subclasscheck__(other)

    members.update(__doc__=original.__doc__, __module__=__name__, _stands_for=original)
    facade = Meta(original.__name__, (*mixins, original), members)
    facade.__qualname__ = _register(facade)
    return facade


def instead_when(condition: Callable[[], bool], instead: Callable[..., Any], original: Any) -> Any:
    """The function or class `original`, whose calls go to `instead` while `condition` holds."""
    if isinstance(original, type):

        def create(cls: type, *args: Any, **kwargs: Any) -> Any:
            return instead(*args, **kwargs) if condition() else object.__new__(cls)

        return subclass(original, __new__=create)

    @like(original)
    def choosing(*args: Any, **kwargs: Any) -> Any:
        return (instead if condition() else original)(*args, **kwargs)

    return choosing


def stand_in(original: type, construct: Callable[..., Any], family: type | None = None) -> type:
    """Acts as the class `original`, except that calling it calls `construct`.

    It serves where instances must be of exactly the original class. `isinstance` asks `family`.
    """

    class Meta(type):
        def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
            if not bases:
                return super().__new__(cls, name, bases, members)
            real_bases = tuple(original if isinstance(base, cls) else base for base in bases)
            return type(original)(name, real_bases, members)

        def __call__(cls, *args: Any, **kwargs: Any) -> Any:
            return construct(*args, **kwargs)

        def __getattr__(cls, name: str) -> Any:
            return getattr(original, name)

        def __setattr__(cls, name: str, value: Any) -> None:
            setattr(original, name, value)

        def __dir__(cls) -> list[str]:
            return dir(original)

        def __instancecheck__(cls, instance: Any) -> bool:
            return isinstance(instance, family or original)

        def __subclasscheck__(cls, other: type) -> bool:
            return other is cls or issubclass(other, family or original)

        def __eq__(cls, other: object) -> bool:
            return other is cls or other is original

        def __hash__(cls) -> int:
            return hash(original)

    facade: type = Meta(original.__name__, (), {"__doc__": original.__doc__})
    type.__setattr__(facade, "__qualname__", _register(facade))
    return facade


def _register(facade: Any) -> str:
    name = f"facade_{facade.__name__}"
    while name in globals():
        name += "_"
    globals()[name] = facade
    return name
