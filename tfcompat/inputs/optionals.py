"""`tf.data.experimental.Optional`, with the members that have since been renamed."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters import structures
from tfcompat.adapters.wrapping import like, subclass
from tfcompat.backend import dataset_members, private
from tfcompat.core.patching import Function
from tfcompat.types import TypeSpec

_HAS_THE_OLD_NAMES = hasattr(private.Optional, "none_from_structure")


class _Optional(private.OptionalImpl):
    @property
    def value_structure(self) -> TypeSpec:
        """The `Structure` of the value."""
        return structures.from_specs(self.element_spec)


def adopt(value: Any) -> object:
    if _HAS_THE_OLD_NAMES or type(value) is not private.OptionalImpl:
        return value
    return _Optional(dataset_members.variant_of(value), value.element_spec)


def giving_an_optional(make: Function) -> Function:
    return like(make)(lambda *args, **kwargs: adopt(make(*args, **kwargs)))


def optional_class(original: Any) -> type:
    if _HAS_THE_OLD_NAMES:
        return original

    def none_from_structure(value_structure: TypeSpec) -> object:
        """An `Optional` without a value."""
        return adopt(original.empty(structures.as_specs(value_structure)))

    from_value = giving_an_optional(original.from_value)
    return subclass(
        original,
        from_value=staticmethod(from_value),
        none_from_structure=staticmethod(none_from_structure),
    )
