"""The `tf.image` functions whose results have changed."""

from __future__ import annotations

from typing import Any

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.adapters.wrapping import adapter, adapter_by_name, only_if
from tfcompat.backend import features, private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor, TensorLike

_FLOAT = np.finfo(np.float32)


@only_if(not features.ADJUST_GAMMA_SCALES_ARRAYS)
@adapter
def gamma_in_floats(
    adjust: Function, image: TensorLike, gamma: TensorLike = 1, gain: TensorLike = 1
) -> Tensor:
    """For an array of integers the result was float32, on their scale. Tensors were refused."""
    if not isinstance(image, np.ndarray):
        return adjust(image, gamma, gain)
    image = tf.convert_to_tensor(image)
    lowest, highest = image.dtype.limits
    scale = float(highest - lowest)
    return adjust(tf.cast(image, tf.float32) / scale, gamma, gain) * scale


@adapter
def standardised_in_floats(standardise: Function, image: TensorLike) -> Tensor:
    """Some releases, such as 1.15 and 2.4, give an integer image back as integers."""
    return standardise(tf.cast(image, tf.float32))


@adapter
def of_one_image(transform: Function, image: TensorLike, *args: object, **kwargs: object) -> Tensor:
    """An input of unknown rank, as `decode_image` gives, was taken for one image, not a batch."""
    if tf.is_tensor(image) and image.shape.ndims is None:
        image = shaped(tf.identity(image), [None] * 3)
    return transform(image, *args, **kwargs)


@adapter_by_name
def suppresses_in_one_op(suppress: Function, given: dict[str, Any]) -> Structure:
    """The later version for batches also drops a box whose overlap equals the threshold."""
    given["boxes"] = tf.convert_to_tensor(given["boxes"])
    is_later_call = given.keys() & {"sorted_input", "canonicalized_coordinates", "tile_size"}
    if is_later_call or (given["boxes"].shape.ndims or 2) > 2:
        return suppress(**given)
    with tf.name_scope(given.pop("name", None), "non_max_suppression_padded"):
        defaults = {"iou_threshold": 0.5, "score_threshold": -np.inf}
        return private.non_max_suppression_v4(**{**defaults, **given})


@only_if(features.SUPPRESSES_BOXES_AT_THE_THRESHOLD)
@adapter_by_name
def keeps_boxes_at_the_threshold(suppress: Function, given: dict[str, Any]) -> Structure:
    """Non-max suppression kept a box whose overlap equals the threshold, which some later releases,
    such as 1.15 and 2.4, drop.
    """
    threshold = tf.convert_to_tensor(given["iou_threshold"], tf.float32)
    just_above = threshold * (1 + _FLOAT.eps) + _FLOAT.tiny
    return suppress(**{**given, "iou_threshold": tf.where(threshold < 1, just_above, threshold)})
