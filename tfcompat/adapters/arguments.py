"""The arguments of ops: which are dense, and those that TensorFlow no longer accepts."""

from __future__ import annotations

from typing import Callable

import numpy as np

from tfcompat.adapters.wrapping import like
from tfcompat.backend import parameter_names, tf
from tfcompat.core.patching import Function, wrapper
from tfcompat.types import TensorLike


def _converting(
    convert: Callable[[TensorLike], TensorLike], *names: str
) -> Callable[[Function], Function]:
    """An adapter that passes the arguments with these names through `convert`."""

    def adapt(function: Function) -> Function:
        places = {at for at, name in enumerate(parameter_names(function)) if name in names}

        @like(function)
        def converting(*args: object, **kwargs: object) -> object:
            return function(
                *[convert(each) if at in places else each for at, each in enumerate(args)],
                **{key: convert(each) if key in names else each for key, each in kwargs.items()},
            )

        return converting

    return adapt


def _as_int(value: TensorLike) -> TensorLike:
    is_numpy = isinstance(value, (np.ndarray, np.generic))
    is_whole = is_numpy and value.shape == () and value.dtype.kind in "iu"
    return int(value) if is_whole or isinstance(value, tf.Dimension) else value


def _as_list(value: TensorLike) -> TensorLike:
    return list(value) if isinstance(value, (tuple, np.ndarray)) else value


with_any_integer = _converting(
    _as_int, "axis", "dimension", "block_size", "num_or_size_splits", "rate"
)
with_any_coefficients = _converting(_as_list, "coeffs")


@wrapper
def without_repeats(axes_of: Function, x: TensorLike, *args: object) -> TensorLike:
    """A reduction accepted an axis that was listed twice, as in `[1, -1]`, and took it once."""
    axes = axes_of(x, *args)
    is_list = isinstance(axes, (list, tuple)) or isinstance(axes, np.ndarray) and axes.ndim == 1
    listed = list(map(_as_int, axes)) if is_list else []
    if len(listed) < 2 or not all(type(each) is int for each in listed):
        return axes
    rank = tf.convert_to_tensor(x).shape.ndims if min(listed) < 0 <= max(listed) else 0
    if rank is None:
        return tf.unique(tf.stack([each + tf.rank(x) * int(each < 0) for each in listed]))[0]
    distinct = dict.fromkeys(each + rank if -rank <= each < 0 else each for each in listed)
    return axes if len(distinct) == len(axes) else list(distinct)


def is_dense(value: object) -> bool:
    """False for the kinds of tensor that TensorFlow hands to another implementation of an op."""
    return not isinstance(value, (tf.SparseTensor, tf.RaggedTensor, tf.IndexedSlices))
