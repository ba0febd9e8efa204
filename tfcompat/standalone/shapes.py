"""Keras 2.2.4 held a shape as a tuple, where tf.keras has a `TensorShape`."""

from __future__ import annotations

import functools
import numbers
from typing import Any

from tfcompat.core.patching import Function
from tfcompat.standalone.home import is_called_by_keras, tf

_SIZES = (numbers.Integral, type(None), tf.Dimension)


def is_one(shape: object) -> bool:
    return isinstance(shape, (tuple, list)) and all(isinstance(size, _SIZES) for size in shape)


def as_tuples(shapes: Any) -> Any:
    if isinstance(shapes, tf.TensorShape):
        return None if shapes.ndims is None else tuple(shapes.as_list())
    if not isinstance(shapes, (tuple, list)):
        return shapes
    if is_one(shapes):
        return tuple(getattr(size, "value", size) for size in shapes)
    return [as_tuples(each) for each in shapes]


def as_objects(shapes: Any) -> Any:
    if is_one(shapes):
        return tf.TensorShape(shapes)
    return list(map(as_objects, shapes)) if isinstance(shapes, (tuple, list)) else shapes


def given_tuples(method: Function) -> Function:
    """For a program's own `build` or `compute_output_shape`, which tf.keras calls too."""

    @functools.wraps(method)
    def call(self: object, *args: object, **kwargs: object) -> object:
        if not is_called_by_keras():
            return method(self, *args, **kwargs)
        return as_objects(method(self, *map(as_tuples, args), **kwargs))

    return call
