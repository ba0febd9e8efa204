"""AutoGraph as in 1.13.1: the options that it took, and the functions that did not use it."""

from __future__ import annotations

import contextlib
import enum

from tfcompat.adapters.wrapping import adapter, like
from tfcompat.backend import parameter_names, tf
from tfcompat.core.patching import Function

_FEATURES = "experimental_optional_features"
_REMOVED = ("experimental_partial_types", "experimental_strip_decorators", "experimental_verbose")


class Verbosity(enum.IntEnum):
    BRIEF = 0
    VERBOSE = 1


def with_old_options(convert: Function) -> Function:
    parameters = parameter_names(convert)
    if _REMOVED[0] in parameters:
        return convert
    feature = tf.autograph.experimental.Feature
    # What is left of 1.13.1's default, ALL. Today's ALL holds features that raise.
    everything = (feature.ASSERT_STATEMENTS, feature.BUILTIN_FUNCTIONS, feature.LISTS)

    @like(convert)
    def converting(*args: object, **kwargs: object) -> object:
        options = dict(zip(parameters, args))
        options.update((key, value) for key, value in kwargs.items() if key not in _REMOVED)
        if options.get(_FEATURES, feature.ALL) is feature.ALL:
            options[_FEATURES] = everything
        return convert(**options)

    return converting


@adapter
def calls_as_written(original: Function, fn: Function, *args: object, **kwargs: object) -> object:
    """AutoGraph compiles `fn` from its source again, which would drop our repairs of NumPy."""
    unconverted = tf.autograph.experimental.do_not_convert(lambda element: fn(element))
    try:
        return original(unconverted, *args, **kwargs)
    except TypeError:
        # 1.13.1 refused `if tensor:`. We add no refusal where TensorFlow is now lenient.
        if not tf.executing_eagerly():
            with contextlib.suppress(Exception):
                return original(fn, *args, **kwargs)
        raise
