"""Changes hue, saturation and value with one linear map, by way of the YIQ colour space."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike

# Rounded as in 1.13.1, which is not as `tf.image.rgb_to_yiq` has them.
_TO_YIQ = [[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]]
_TO_RGB = [[1, 0.95617069, 0.62143257], [1, -0.2726886, -0.64681324], [1, -1.103744, 1.70062309]]


def adjust_hsv_in_yiq(
    image: TensorLike,
    delta_hue: TensorLike = 0,
    scale_saturation: TensorLike = 1,
    scale_value: TensorLike = 1,
    name: str | None = None,
) -> Tensor:
    """Turn the hue of RGB images by an angle in radians, and scale their saturation and value."""
    with tf.name_scope(name, "adjust_hsv_in_yiq"):
        image = tf.convert_to_tensor(image, name="image")
        if image.shape.ndims is not None and image.shape.ndims < 3:
            raise ValueError(f"Shape must be at least rank 3, not {image.shape}.")
        angle, saturation, value = (
            tf.convert_to_tensor(each, tf.float32)
            for each in (delta_hue, scale_saturation, scale_value)
        )
        cos, sin = saturation * tf.cos(angle), saturation * tf.sin(angle)
        change = value * tf.convert_to_tensor([[1.0, 0.0, 0.0], [0.0, cos, -sin], [0.0, sin, cos]])
        matrix = tf.matmul(tf.matmul(_TO_RGB, change), _TO_YIQ)
        channels = tf.shape(image)[-1]
        problem = tf.strings.format(
            "input must have 3 channels but instead has {} channels", channels
        )
        with tf.control_dependencies([tf.Assert(tf.equal(channels, 3), [problem])]):
            pixels = tf.identity(tf.image.convert_image_dtype(image, tf.float32))
        # A sum, where a product of matrices would refuse other channels before the graph runs.
        columns = tf.unstack(matrix, axis=1)
        changed = sum(tf.gather(pixels, [at], axis=-1) * each for at, each in enumerate(columns))
        return tf.image.convert_image_dtype(changed, image.dtype)


def random_hsv_in_yiq(
    image: TensorLike,
    max_delta_hue: float = 0,
    lower_saturation: float = 1,
    upper_saturation: float = 1,
    lower_value: float = 1,
    upper_value: float = 1,
    seed: int | None = None,
) -> Tensor:
    """`adjust_hsv_in_yiq` by amounts that are drawn evenly from these ranges."""
    scales = (lower_saturation, upper_saturation), (lower_value, upper_value)
    if max_delta_hue < 0 or not all(0 <= low <= high for low, high in scales):
        raise ValueError("No limit may be negative, and no lower limit above its upper one.")
    hue, saturation, value = (
        low if low == high else tf.random_uniform([], low, high, seed=seed)
        for low, high in [(-max_delta_hue, max_delta_hue), *scales]
    )
    return adjust_hsv_in_yiq(image, hue, saturation, value)
