"""Ops that work on each element."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.exports.site import Site, Value, rule

_BOOL, _STRING = tf.bool.as_datatype_enum, tf.string.as_datatype_enum


@rule("AddV2")
def _add(site: Site) -> Value:
    """1.13.1 has this op, but never wrote it, so the tools that read its graphs lack it."""
    return site.as_op("Add")


@rule("SelectV2")
def _select(site: Site) -> Value:
    condition, *choices = site.inputs
    mask, first, second = map(site.shape, site.inputs)
    if first is not None and None not in first and first == second and mask in (first, []):
        return site.Select(condition, *choices)
    # The old op does not broadcast.
    scalars = [first == [], second == []]
    for choice, is_scalar in zip(choices, scalars):
        if not is_scalar:
            condition = site.LogicalOr(condition, site.Fill(site.Shape(choice), False))
    shape = site.Shape(condition)
    spread = [
        site.Fill(shape, choice) if is_scalar else broadcast(site, choice, shape)
        for choice, is_scalar in zip(choices, scalars)
    ]
    return site.Select(condition, *spread)


def broadcast(site: Site, x: Value, shape: Value) -> Value:
    """1.13.1's `BroadcastTo` takes fewer shapes than its sum does."""
    zero = site.literal({_BOOL: False, _STRING: b""}.get(x.dtype, 0), x.dtype)
    return (site.LogicalOr if x.dtype == _BOOL else site.Add)(x, site.Fill(shape, zero))


def _zero_where_zero(site: Site, x: Value, result: Value) -> Value:
    zeros = site.ZerosLike(result)
    return site.Select(site.Equal(x, zeros), zeros, result)


@rule("MulNoNan")
def _multiply(site: Site) -> Value:
    return _zero_where_zero(site, site["y"], site.Mul(*site.inputs))


@rule("DivNoNan")
def _divide(site: Site) -> Any:
    if tf.as_dtype(site["x"].dtype) in (tf.float32, tf.float64):
        return None
    return _zero_where_zero(site, site["y"], site.RealDiv(*site.inputs))


@rule("Xlog1py")
def _times_logarithm(site: Site) -> Value:
    return _zero_where_zero(site, site["x"], site.Mul(site["x"], site.Log1p(site["y"])))


@rule("BesselI0", "BesselI1")
def _bessel(site: Site) -> Value:
    return site.Mul(site.as_op(f"{site.node.op}e"), site.Exp(site.Abs(site["x"])))
