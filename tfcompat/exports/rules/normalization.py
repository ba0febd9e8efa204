"""Batch normalization. Its later ops pass a sixth tensor to the gradient, and take five axes."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.exports.rules.indexing import leading, trailing
from tfcompat.exports.site import Site, Value, rule

_FLOAT = tf.float32.as_datatype_enum


@rule("FusedBatchNormV3")
def _normalize(site: Site) -> list[Value]:
    # In training, 1.13.1 refuses the moving averages, which today's op is given and ignores.
    nothing = site.literal([], site["mean"].dtype) if site.attr("is_training").b else None
    averages = {"mean": nothing, "variance": nothing} if nothing else {}
    outputs = _on_four_axes(site, "FusedBatchNorm", ["x"], **averages)
    return [*outputs, outputs[4]]


@rule("FusedBatchNormGradV3")
def _gradient(site: Site) -> list[Value]:
    outputs = _on_four_axes(site, "FusedBatchNormGrad", ["x", "y_backprop"])
    # The releases infer different shapes for its last outputs, and refuse each other's.
    if "_output_shapes" in site.node.attr:
        for shape in site.node.attr["_output_shapes"].list.shape[3:]:
            shape.CopyFrom(tf.TensorShape([None]).as_proto())
    return outputs


def _on_four_axes(site: Site, op: str, images: list[str], **changed: Any) -> list[Value]:
    op, layout = op if site["x"].dtype == _FLOAT else f"{op}V2", site.attr("data_format").s
    if len(layout) == 4:
        return site.as_op(op, **changed)
    # The third and fourth axes are in space, whether the channels are first or last.
    shape = site.Shape(site["x"])
    joined = site.ConcatV2([leading(site, shape, 2), [-1], trailing(site, shape, 4)], 0)
    changed.update((name, site.Reshape(site[name], joined)) for name in images)
    first, *others = site.as_op(op, data_format=layout.replace(b"D", b""), **changed)
    return [site.Reshape(first, shape), *others]
