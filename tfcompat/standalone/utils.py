"""The helpers of `keras.utils` that tf.keras lacks or has changed."""

from __future__ import annotations

from typing import Any, Sequence, TypeVar

from tfcompat.libraries import saved_functions
from tfcompat.standalone.home import source

_Item = TypeVar("_Item")
_NAME = "deserialize_keras_object"
deserialize_keras_object = source(
    f"saving.legacy.serialization:{_NAME}", f"utils.generic_utils:{_NAME}"
)
func_dump, func_load = saved_functions.dump, saved_functions.load


def serialize_keras_object(instance: Any) -> Any:
    if hasattr(instance, "get_config"):
        return {"class_name": type(instance).__name__, "config": instance.get_config()}
    if instance is not None and not hasattr(instance, "__name__"):
        raise ValueError(f"{instance!r} has neither a `get_config` nor a name to be saved under.")
    return instance and instance.__name__


def to_list(x: object, allow_tuple: bool = False) -> list[Any]:
    if isinstance(x, list):
        return x
    return list(x) if allow_tuple and isinstance(x, tuple) else [x]


def unpack_singleton(x: Sequence[_Item]) -> Any:
    return x[0] if len(x) == 1 else x


def object_list_uid(object_list: object) -> str:
    return ", ".join(str(id(each)) for each in to_list(object_list))


def transpose_shape(
    shape: Sequence[_Item], target_format: str, spatial_axes: Sequence[int]
) -> Sequence[_Item]:
    """A shape with its channels last, in the order of `target_format`."""
    if target_format == "channels_last":
        return shape
    if target_format != "channels_first":
        raise ValueError(f"Unknown data format: {target_format!r}")
    moved = [*shape[: spatial_axes[0]], shape[-1], *(shape[axis] for axis in spatial_axes)]
    return moved if isinstance(shape, list) else tuple(moved)


def deconv_length(
    dim_size: int | None,
    stride_size: int,
    kernel_size: int,
    padding: str,
    output_padding: int | None,
    dilation: int = 1,
) -> int | None:
    return source("utils.conv_utils:deconv_output_length")(
        dim_size, kernel_size, padding, output_padding, stride_size, dilation
    )
