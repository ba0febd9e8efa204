"""Ops that treat each element alike, with or without broadcasting."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    is_shared,
    rank,
    record_shape,
    require,
    row_ids,
    shared,
    tensor_of,
)
from tfcompat.types import Tensor

# TensorFlow's kernels broadcast no more dimensions than this.
_MOST_DIMENSIONS = 5
EXACT = """
    Abs AsString Bucketize Ceil EncodeBase64 Floor Invert IsFinite IsInf IsNan LeakyRelu
    LogicalNot Neg OnesLike PreventGradient Relu Relu6 Rint Round Sign Snapshot Square
    StaticRegexFullMatch StaticRegexReplace StopGradient StringLength StringLower StringStrip
    StringToHashBucket StringToHashBucketFast StringToHashBucketStrong StringUpper ZerosLike
"""
EXACT_PAIRS = """
    Add AddV2 BitwiseAnd BitwiseOr BitwiseXor DivNoNan Greater GreaterEqual LeftShift Less LessEqual
    LogicalAnd LogicalOr Maximum Minimum Mul RealDiv RightShift SelectV2 SquaredDifference Sub
"""


def with_tensor(value: Value, tensor: Tensor) -> Value:
    return Ragged(tensor, value.splits) if isinstance(value, Ragged) else Stacked(tensor)


@rule(EXACT)
def _each_element(site: Site, value: Value) -> Value:
    require(not site.op.inputs[0].dtype.is_complex)
    return with_tensor(value, site.again(tensor_of(value)))


@rule("Cast")
def _cast(site: Site, value: Value) -> Value:
    """A float that a narrow integer cannot hold wraps around, but in a long tensor it saturates."""
    source, target = site.op.inputs[0].dtype, site.op.outputs[0].dtype
    if not (source.is_floating and target.is_integer and target.size < tf.int32.size):
        return _each_element(site, value)
    wide = tf.raw_ops.Cast(x=tensor_of(value), DstT=tf.int32)
    return with_tensor(value, tf.raw_ops.Cast(x=wide, DstT=target))


@rule("""
    Acos Asin Atan Cos Cosh Elu Erf Exp Expm1 Log Log1p Reciprocal Rsqrt Selu Sigmoid Sin Sinh
    Softplus Softsign Sqrt Tan Tanh
""")
def _rounded(site: Site, value: Value) -> Value:
    site.may_round_otherwise(site.op.outputs[0].dtype)
    return _each_element(site, value)


@rule("CheckNumerics DecodeBase64 DecodeCompressed StringToNumber")
def _may_fail(site: Site, value: Value) -> Value:
    site.may_fail_on_a_value()
    return _each_element(site, value)


@rule("RegexFullMatch RegexReplace Substr")
def _with_scalar_settings(site: Site, value: Value, *settings: Value) -> Value:
    require(all(rank(shared(each)) == 0 for each in settings))
    if site.op.type == "Substr":
        site.may_fail_on_a_value()
    return with_tensor(value, site.again(tensor_of(value), *settings))


@rule("LookupTableFindV2")
def _look_up(site: Site, table: Value, keys: Value, default: Value) -> Value:
    require(rank(shared(default)) == 0)
    found = site.again(shared(table), tensor_of(keys), default)
    # A table with scalar defaults has scalar values.
    found.set_shape(tensor_of(keys).shape)
    return with_tensor(keys, found)


@rule(EXACT_PAIRS)
def _broadcasting(site: Site, *values: Value) -> Value:
    require(not site.op.inputs[-1].dtype.is_complex)
    return broadcast(site.again, values)


@rule("Equal NotEqual")
def _comparing(site: Site, *values: Value) -> Value:
    # Without that error, shapes that do not match give one answer for the whole tensor.
    require(site.attribute("incompatible_shape_error") or 0 in map(rank, values))
    return broadcast(site.again, values)


@rule("Div FloorDiv FloorMod Mod TruncateDiv TruncateMod")
def _dividing(site: Site, *values: Value) -> Value:
    if site.op.outputs[0].dtype.is_integer and not is_shared(values[1]):
        site.may_fail_on_a_value()
    return _broadcasting(site, *values)


@rule("Atan2 Pow")
def _rounded_pair(site: Site, *values: Value) -> Value:
    site.may_round_otherwise(site.op.outputs[0].dtype)
    return _dividing(site, *values)


@rule("Select")
def _where(site: Site, condition: Value, first: Value, second: Value) -> Value:
    """Version 1 matches its condition with the leading dimensions, and broadcasts nothing."""
    shape, leading = record_shape(first), record_shape(condition)
    if isinstance(first, Ragged):
        others = [second] if not leading else [second, condition]
        require(all(isinstance(each, Ragged) for each in others) and len(shape) == 1)
        require(len(leading) < 2 and record_shape(second) == shape)
    else:
        require(None not in shape and record_shape(second) == shape)
        require(leading in ([], shape[:1], shape))
        if len(leading) == 1 and len(shape) > 1:
            column = [-1, *leading, *[1] * (len(shape) - 1)]
            condition = Stacked(tf.reshape(site.stack(condition), column))
    return broadcast(tf.where_v2, [condition, first, second])


@rule("AddN StringJoin")
def _of_one_shape(site: Site, *values: Value) -> Value:
    require(len(set(map(rank, values))) == 1)
    site.may_round_otherwise(site.op.outputs[0].dtype)
    return Stacked(site.again(*map(site.stack, values)))


def broadcast(apply: Function, values: Sequence[Value]) -> Value:
    """`apply`, with each record's values lined up at their last dimensions."""
    widest = max(map(rank, values))
    require(widest < _MOST_DIMENSIONS)
    ragged = next((each for each in values if isinstance(each, Ragged)), None)
    if ragged is None:
        return Stacked(apply(*[_widened(each, widest) for each in values]))
    tensors = []
    for each in values:
        if isinstance(each, Ragged):
            require(rank(each) == widest)
            tensors.append(each.beside(ragged))
        else:
            require(rank(each) < widest)
            tensor = _widened(each, widest - 1)
            tensors.append(tensor if is_shared(each) else tf.gather(tensor, row_ids(ragged)))
    return Ragged(apply(*tensors), ragged.splits)


def _widened(value: Value, record_rank: int) -> Tensor:
    tensor = tensor_of(value)
    if not is_shared(value):
        for _ in range(record_rank - rank(value)):
            tensor = tf.expand_dims(tensor, 1)
    return tensor
