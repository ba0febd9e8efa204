"""The `tf.data.experimental.*Structure` classes, now type specs, and the `RaggedTensor` call."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters.wrapping import stand_in, subclass
from tfcompat.backend import data_nest, parameter_names, private, tf
from tfcompat.types import TensorLike, TypeSpec

_experimental = tf.data.experimental


def ragged_tensor(original: Any) -> type:
    if "row_splits" in parameter_names(original.__init__):
        return original

    def construct(
        values: TensorLike,
        row_splits: TensorLike,
        cached_row_lengths: TensorLike = None,
        cached_value_rowids: TensorLike = None,
        cached_nrows: TensorLike = None,
        internal: bool = False,
    ) -> tf.RaggedTensor:
        if not internal:
            raise ValueError("Make a RaggedTensor with a factory, such as from_row_splits().")
        return original.from_row_splits(values, row_splits, validate=False)

    return stand_in(original, construct)


def _from_value(value: object) -> TypeSpec:
    return from_specs(private.type_spec_from_value(value))


def from_specs(specs: TypeSpec) -> TypeSpec:
    if isinstance(specs, (tuple, dict)):
        return NestedStructure(specs)
    for kind in (TensorStructure, SparseTensorStructure):
        if isinstance(specs, kind):
            return kind(specs.dtype, specs.shape)
    for kind in (DatasetStructure, OptionalStructure):
        if isinstance(specs, kind):
            return kind(specs._serialize()[0])
    return specs


def as_specs(structure: TypeSpec) -> TypeSpec:
    """`structure` as TensorFlow's own specs, which only compare equal to their exact class."""

    def convert(part: TypeSpec) -> TypeSpec:
        return part._plain if isinstance(part, _Structure) else part

    return data_nest.map_structure(convert, structure)


class _Structure:
    _plain: TypeSpec
    from_value = staticmethod(_from_value)

    def is_compatible_with(self, other: TypeSpec) -> bool:
        return bool(private.specs_are_compatible(self._plain, as_specs(other)))


class _Nested(_Structure):
    def __init__(self, nested_structure: TypeSpec) -> None:
        self._plain = as_specs(nested_structure)


def _spec_class(name: str, spec: Any, *parameters: str) -> type:
    """A subclass of `spec` whose constructor takes 1.13.1's `parameters`."""

    def initialise(self: _Structure, *args: object, **kwargs: object) -> None:
        given = {**dict(zip(parameters, args)), **kwargs}
        if "dtype" in parameters:
            arguments = [given[parameters[1]], given["dtype"]]
        else:
            arguments = [as_specs(given[parameters[0]])]
        spec.__init__(self, *arguments)
        self._plain = spec(*arguments)

    made = subclass(spec, _Structure, __init__=initialise)
    made.__name__ = name
    return made


if hasattr(_experimental, "NestedStructure"):
    Structure, NestedStructure = _experimental.Structure, _experimental.NestedStructure
    TensorStructure = _experimental.TensorStructure
    SparseTensorStructure = _experimental.SparseTensorStructure
    DatasetStructure = _experimental.DatasetStructure
    OptionalStructure = _experimental.OptionalStructure
else:
    Structure = subclass(_experimental.Structure, from_value=staticmethod(_from_value))
    NestedStructure = _Nested
    TensorStructure = _spec_class("TensorStructure", tf.TensorSpec, "dtype", "shape")
    SparseTensorStructure = _spec_class(
        "SparseTensorStructure", tf.SparseTensorSpec, "dtype", "dense_shape"
    )
    DatasetStructure = _spec_class(
        "DatasetStructure", _experimental.DatasetStructure, "element_structure"
    )
    OptionalStructure = _spec_class(
        "OptionalStructure", _experimental.OptionalStructure, "value_structure"
    )
