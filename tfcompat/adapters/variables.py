"""`tf.Variable`, of which every variable used to be an instance."""

from __future__ import annotations

from tfcompat.adapters.wrapping import stand_in
from tfcompat.backend import AnyVariable, private


def variable_class(original: type) -> type:
    """Resource variables, and so all eager ones, no longer inherit from the version 1 class."""
    if issubclass(private.ResourceVariable, original):
        return original
    return stand_in(original, original, family=AnyVariable)
