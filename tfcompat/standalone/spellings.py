"""The arguments of Keras 1, which Keras 2.2.4 still took."""

from __future__ import annotations

import functools
from typing import Any, Callable, Mapping, Sequence

from tfcompat.core.patching import Function
from tfcompat.names import standalone_keras as names

_Call = Any  # The arguments by position, which begin with `self`, and those by name.


def _rename(
    kwargs: dict[str, Any],
    pairs: Sequence[Sequence[str]],
    values: Mapping[str, Mapping[object, object]],
) -> None:
    """A keyword whose new name is empty had no effect."""
    for old, new in pairs:
        if old in kwargs:
            if new in kwargs:
                raise TypeError(f"`{old}` is the old name of `{new}`. Pass only one of them.")
            value = kwargs.pop(old)
            if new:
                kwargs[new] = values[old].get(value, value) if old in values else value


def translated(owner: str, args: Sequence[Any], kwargs: dict[str, Any]) -> _Call:
    """A call of the class or method named `owner`, in the words of Keras 2."""
    if owner == "SeparableConv2D" and "init" in kwargs:
        kwargs["depthwise_initializer"] = kwargs["pointwise_initializer"] = kwargs.pop("init")
    padding = args[1] if len(args) > 1 else kwargs.get("padding")
    if owner == "ZeroPadding2D" and isinstance(padding, dict):
        edges = [padding.get(f"{edge}_pad", 0) for edge in ("top", "bottom", "left", "right")]
        args, kwargs["padding"] = args[:1], (tuple(edges[:2]), tuple(edges[2:]))
    pairs = [each.split("=") for each in names.KERAS_1_KEYWORDS.get(owner, "").split()]
    _rename(kwargs, pairs, names.KERAS_1_VALUES)
    sides = names.KERAS_1_SIDES.get(owner, "").split()
    if sides:
        given = [*args[2:], *(kwargs[side] for side in sides if side in kwargs)]
        if len(given) >= len(sides) and all(isinstance(each, int) for each in given[: len(sides)]):
            args = args[:2]
            kwargs = {name: value for name, value in kwargs.items() if name not in sides}
            kwargs["kernel_size"] = tuple(given[: len(sides)])
    if owner in names.KERAS_1_SEQUENCES and "input_dim" in kwargs:
        kwargs["input_shape"] = kwargs.pop("input_length", None), kwargs.pop("input_dim")
    if owner == "BatchNormalization" and kwargs.pop("mode", 0) != 0:
        raise TypeError("BatchNormalization has only `mode=0`.")
    if "samples_per_epoch" in kwargs:
        generator = args[1] if len(args) > 1 else kwargs["generator"]
        size = getattr(generator, "batch_size", 1)
        kwargs["steps_per_epoch"] = kwargs.pop("samples_per_epoch") // size
    return args, kwargs


def _translating(translate: Callable[..., _Call]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def call(*args: object, **kwargs: object) -> object:
            args, kwargs = translate(args, kwargs)
            return function(*args, **kwargs)

        return call

    return decorate


def accepted(owner: str) -> Callable[[Function], Function]:
    """Decorates a method, so that it takes the old arguments of `owner`."""
    return _translating(functools.partial(translated, owner))


def generate_legacy_interface(
    allowed_positional_args: Sequence[str] | None = None,
    conversions: Sequence[Sequence[str]] | None = None,
    preprocessor: Function | None = None,
    value_conversions: Mapping[str, Mapping[object, object]] | None = None,
    object_type: str = "class",
) -> Callable[[Function], Function]:
    def translate(args: Sequence[object], kwargs: dict[str, object]) -> _Call:
        if preprocessor:
            args, kwargs, _ = preprocessor(args, kwargs)
        if allowed_positional_args is not None and len(args) > len(allowed_positional_args) + 1:
            raise TypeError(f"Only {list(allowed_positional_args)} can be passed by position.")
        _rename(kwargs, conversions or [], value_conversions or {})
        return args, kwargs

    return _translating(translate)


@_translating
def legacy_add_weight_support(args: Sequence[object], kwargs: dict[str, object]) -> _Call:
    """The shape came before the name."""
    if len(args) > 1 and isinstance(args[1], (tuple, list)):
        return args[:1], {**dict(zip(("shape", "name"), args[1:])), **kwargs}
    return args, kwargs


@_translating
def legacy_get_updates_support(args: Sequence[object], kwargs: dict[str, object]) -> _Call:
    """The parameters were `params`, `constraints` and `loss`."""
    if len(args) > 2 and isinstance(args[1], (tuple, list)):
        return args[:1], {"params": args[1], **dict(zip(["loss"], args[3:])), **kwargs}
    return args, kwargs
