"""How the components of records travel between stages, and how they become values again.

One whose shape varies takes two columns: its values with padding, and its own shape.
"""

from __future__ import annotations

from typing import NamedTuple, Sequence, Union

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import constant_value, tf
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Refused,
    Stacked,
    as_ragged,
    checked,
    evened,
    lengths,
    rows_between,
    without_padding,
)
from tfcompat.types import Dataset, DType, Shape, SparseTensor, Tensor, TensorLike, TypeSpec

# Rows wait in buffers with their padding only if that is no more than this, or a quarter of them.
_PADDING_BYTES_A_ROW, _BYTES_A_STRING = 1024, 24


class Padded(NamedTuple):
    tensor: Tensor
    # A row for each record.
    shapes: Tensor


# One component of many records.
Component = Union[Stacked, Ragged, Padded]


class Form(NamedTuple):
    """One component of a record. A sparse one is a list with no gaps."""

    dtype: DType
    shape: Shape
    is_padded: bool = False
    is_sparse: bool = False

    @property
    def can_be_chunked(self) -> bool:
        return self.is_padded or bool(self.shape.is_fully_defined() and not self.is_sparse)

    @property
    def spec(self) -> TypeSpec:
        return (tf.SparseTensorSpec if self.is_sparse else tf.TensorSpec)(self.shape, self.dtype)


def forms_of(specs: Sequence[TypeSpec]) -> list[Form]:
    """Of records as the program's own stages give them."""
    for spec in specs:
        is_a_tensor = isinstance(spec, (tf.TensorSpec, tf.SparseTensorSpec))
        if not is_a_tensor or spec.dtype in (tf.variant, tf.resource) or spec.dtype.is_quantized:
            raise Refused("its records hold something other than tensors")
    return [
        Form(each.dtype, each.shape, False, isinstance(each, tf.SparseTensorSpec)) for each in specs
    ]


def padded_forms(specs: Sequence[TypeSpec], ranks: Sequence[int] | None) -> list[Form]:
    """Of our rows. `ranks` are those that the batch will require, if they are known."""
    forms = forms_of(specs)
    for at, form in enumerate(forms):
        if form.is_sparse or (form.shape.ndims is None and ranks):
            rank = ranks[at] if ranks and not form.is_sparse else 1
            forms[at] = form._replace(shape=tf.TensorShape([None] * rank))
    if all(each.shape.ndims is not None for each in forms):
        return [each._replace(is_padded=not each.can_be_chunked) for each in forms]
    if any(each.is_sparse for each in forms):
        raise Refused("a sparse tensor comes with one of unknown rank. Call `set_shape` on that")
    return forms


def chunk_specs(forms: Sequence[Form]) -> tuple[TypeSpec, ...]:
    specs = []
    for form in forms:
        specs.append(tf.TensorSpec(tf.TensorShape([None]).concatenate(form.shape), form.dtype))
        if form.is_padded:
            specs.append(tf.TensorSpec([None, form.shape.ndims], tf.int64))
    return tuple(specs)


def blank(forms: Sequence[Form], count: int) -> tuple[Tensor, ...]:
    """A chunk of `count` rows that hold nothing."""
    return tuple(
        tf.zeros([count, *(size or 0 for size in _sizes(each.shape)[1:])], each.dtype)
        for each in chunk_specs(forms)
    )


def _sizes(shape: Shape) -> list[int | None]:
    return list(shape.as_list()) if shape.ndims is not None else []


def batched(
    rows: Dataset, forms: Sequence[Form], size: TensorLike, drops: TensorLike = False
) -> Dataset:
    if any(each.is_padded for each in forms):
        shapes = tuple(each.shape[1:] for each in chunk_specs(forms))
        return rows.padded_batch(size, shapes, drop_remainder=drops)
    return rows.batch(size, drops)


def unpacked(columns: Sequence[Tensor], forms: Sequence[Form]) -> list[Component]:
    each = iter(columns)
    return [
        Padded(next(each), next(each)) if form.is_padded else Stacked(next(each)) for form in forms
    ]


def packed(components: Sequence[Component], forms: Sequence[Form]) -> tuple[Tensor, ...]:
    columns: list[Tensor] = []
    for each, form in zip(components, forms):
        if form.is_padded:
            columns += each if isinstance(each, Padded) else padded(each, form.shape.ndims)
        else:
            columns.append(stacked(each))
    return tuple(
        each if each.shape.ndims is not None else tf.ensure_shape(each, spec.shape)
        for each, spec in zip(columns, chunk_specs(forms))
    )


def stacked(component: Component) -> Tensor:
    """The records must all have one shape."""
    if not isinstance(component, Padded):
        return (evened(component) if isinstance(component, Ragged) else component).tensor
    shapes = component.shapes
    tensor = checked(tf.equal(shapes, shapes[:1]), "The records differ in shape.", component.tensor)
    return shaped(_cut(tensor, shapes[0]), component.tensor.shape)


def padded(component: Component, rank: int, filler: Tensor = None) -> Padded:
    """With no more padding than the largest record makes necessary."""
    first = component[0]
    filler = tf.zeros([], first.dtype) if filler is None else filler
    if isinstance(component, Padded):
        return Padded(_refilled(component, filler), component.shapes)
    if first.shape.ndims is None:
        first = tf.ensure_shape(first, [None] * (rank + isinstance(component, Stacked)))
    shape = tf.shape(first, out_type=tf.int64)
    if isinstance(component, Stacked):
        return Padded(first, tf.broadcast_to(shape[1:], [shape[0], rank]))
    tensor = tf.raw_ops.RaggedTensorToTensor(
        shape=tf.constant(-1, tf.int64),
        values=first,
        default_value=filler,
        row_partition_tensors=[component.splits],
        row_partition_types=["ROW_SPLITS"],
    )
    shapes = lengths(component)[:, None]
    if rank > 1:
        shapes = tf.pad(shapes, [[0, 0], [0, rank - 1]]) + tf.pad(shape[1:], [[1, 0]])
    return Padded(shaped(tensor, tf.TensorShape([None, None]).concatenate(first.shape[1:])), shapes)


def _cut(tensor: Tensor, shape: Tensor) -> Tensor:
    size = tf.pad(shape, [[1, 0]], constant_values=-1)
    return tf.slice(tensor, tf.zeros([tensor.shape.ndims], tf.int64), size)


def _refilled(component: Padded, filler: Tensor) -> Tensor:
    known, largest = component.tensor.shape.as_list()[1:], tf.reduce_max(component.shapes, 0)
    tensor, rank = _cut(component.tensor, largest), len(known)
    # Rows are padded with zeros, or with empty strings.
    is_blank = constant_value(filler) in (0, b"")
    for axis in (at for at, size in enumerate(known) if size is None and not is_blank):
        places = tf.reshape(tf.range(largest[axis]), [-1] + [1] * (rank - axis - 1))
        sizes = tf.reshape(component.shapes[:, axis], [-1] + [1] * rank)
        tensor = tf.where_v2(places < sizes, tensor, filler)
    return shaped(tensor, component.tensor.shape)


def ragged(component: Component) -> Ragged:
    if isinstance(component, Ragged):
        return component
    tensor = component.tensor
    if not (tensor.shape.ndims and tensor.shape[2:].is_fully_defined()):
        raise Refused("a function is given records that vary in more than their first dimension")
    if isinstance(component, Stacked):
        return as_ragged(tensor)
    return without_padding(tensor, component.shapes[:, 0])


def chosen(component: Component, places: Tensor) -> Component:
    """The records at these places."""
    if isinstance(component, Ragged):
        ends = (tf.gather(component.splits, each) for each in (places, places + 1))
        return rows_between(component.flat, *ends)
    return type(component)(*(tf.gather(each, places) for each in component))


def record_of(row: Sequence[Tensor], forms: Sequence[Form]) -> tuple[Tensor | SparseTensor, ...]:
    """A row as the program's own functions take it."""
    each, record = iter(row), []
    for form in forms:
        part = next(each)
        if form.is_padded:
            shape = next(each)
            part = shaped(tf.slice(part, tf.zeros_like(shape), shape), form.shape)
        if form.is_sparse:
            part = tf.SparseTensor(tf.range(shape[0])[:, None], part, shape)
        record.append(part)
    return tuple(record)


def chunk_of(record: Sequence[Tensor | SparseTensor], forms: Sequence[Form]) -> tuple[Tensor, ...]:
    """A chunk of one record."""
    parts = [each.values if form.is_sparse else each for each, form in zip(record, forms)]
    return packed([Stacked(tf.expand_dims(each, 0)) for each in parts], forms)


def has_much_padding(columns: Sequence[Tensor], forms: Sequence[Form]) -> Tensor:
    whole = used = tf.zeros([], tf.int64)
    for each, form in zip(unpacked(columns, forms), forms):
        if isinstance(each, Padded):
            width = _BYTES_A_STRING if form.dtype == tf.string else form.dtype.size
            whole += tf.size(each.tensor, out_type=tf.int64) * width
            used += tf.reduce_sum(tf.reduce_prod(each.shapes, 1)) * width
    count = tf.shape(columns[0], out_type=tf.int64)[0]
    return whole - used > tf.maximum(used // 4, count * _PADDING_BYTES_A_ROW)


def sparse_batch(component: Component) -> SparseTensor:
    vector = ragged(component)
    if hasattr(vector.splits.op, "sparse_layout"):
        indices, shape = vector.splits.op.sparse_layout
        return tf.SparseTensor(indices, vector.flat, shape)
    indices, values, shape = tf.raw_ops.RaggedTensorToSparse(
        rt_nested_splits=[vector.splits], rt_dense_values=vector.flat
    )
    return tf.SparseTensor(indices, values, shape)
