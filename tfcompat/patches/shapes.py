"""How shapes and dimensions are made and compared."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import SymbolicTensor, members, tf
from tfcompat.core import legacy_code
from tfcompat.core.patching import Patch, When, patches
from tfcompat.types import Shape


@patches(When.LEGACY)
def _accept_whole_floats_as_dimensions(patch: Patch) -> None:
    """Shapes such as `[None, width / 2]` are common in code that began life on Python 2.

    An array of one number also served.
    """
    initialise = tf.Dimension.__init__

    def accept(self: object, value: object) -> None:
        try:
            initialise(self, value)
        except TypeError:
            if not isinstance(value, (float, np.floating, np.ndarray)) or np.size(value) != 1:
                raise
            number = np.asarray(value).item()
            if int(number) != number:
                raise ValueError(f"A dimension must be a whole number, not {number}") from None
            initialise(self, int(number))

    patch.set(tf.Dimension, "__init__", accept)


@patches(When.LEGACY)
def _compare_unknown_dimensions_as_before(patch: Patch) -> None:
    """Every `Dimension` was true, and two shapes with an unknown one were never equal.

    TensorFlow's own code relies on today's answers, so only legacy callers get the old ones.
    """
    is_equal = tf.TensorShape.__eq__

    def is_legacy() -> bool:
        return legacy_code.may_be_old(legacy_code.caller(__name__, "numpy", "unittest"))

    def equal(self: Shape, other: object) -> object:
        result = is_equal(self, other)
        if result is True and self is not other and self.ndims and not self.is_fully_defined():
            return not is_legacy()
        return result

    def unequal(self: Shape, other: object) -> object:
        result = equal(self, other)
        return result if result is NotImplemented else not result

    patch.set(tf.TensorShape, "__eq__", equal)
    if "__ne__" not in vars(tf.TensorShape):
        patch.set(tf.TensorShape, "__ne__", unequal)
    if hasattr(tf.Dimension, "__bool__"):
        patch.set(tf.Dimension, "__bool__", lambda self: bool(self.value) or is_legacy())


@patches(When.LEGACY)
def _keep_shapes_in_the_tensors_dict(patch: Patch) -> None:
    """Programs free the batch size of an imported graph by writing to a tensor's `__dict__`."""
    if hasattr(SymbolicTensor, members.CACHED_SHAPE):
        patch.set(SymbolicTensor, members.CACHED_SHAPE, None)
