"""`tf.cond` and `tf.case` inside dataset functions, where TensorFlow now uses version 2."""

from __future__ import annotations

from tfcompat.adapters.wrapping import adapter, by_name
from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.types import Structure


@adapter
def unpacks_singletons(choose: Function, *args: object, **kwargs: object) -> Structure:
    """Unless it was told to be `strict`, a branch's list of one tensor gave that tensor."""
    result = choose(*args, **kwargs)
    is_strict = by_name(choose, args, kwargs).get("strict")
    is_singleton = type(result) in (list, tuple) and len(result) == 1
    if is_singleton and not is_strict and tf.get_default_graph().building_function:
        return result[0]
    return result
