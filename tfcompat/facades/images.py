"""The `tf.image` functions whose results have changed for integer images."""

from __future__ import annotations

from typing import Any

import numpy as np

from tfcompat import versions
from tfcompat.facades.wrapping import like
from tfcompat.namespace.backend import tf


def gamma_in_floats(adjust: Any) -> Any:
    """For an array of integers the result was float32, on their scale. Tensors were refused."""

    @like(adjust)
    def adjusting(image: Any, gamma: Any = 1, gain: Any = 1) -> Any:
        if not isinstance(image, np.ndarray):
            return adjust(image, gamma, gain)
        image = tf.convert_to_tensor(image)
        lowest, highest = image.dtype.limits
        scale = float(highest - lowest)
        return adjust(tf.cast(image, tf.float32) / scale, gamma, gain) * scale

    return adjust if versions.loaded_release() == (1, 13) else adjusting


def standardised_in_floats(standardise: Any) -> Any:
    """Some releases, such as 1.15 and 2.4, give an integer image back as integers."""

    @like(standardise)
    def standardising(image: Any) -> Any:
        return standardise(tf.cast(image, tf.float32))

    return standardising
