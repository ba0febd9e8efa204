"""Makes a Keras 3 layer count the variables of a module that it holds among its own weights.

Keras 3 tracks only its own classes, so `fit` would leave a module untrained and say nothing.
"""

from __future__ import annotations

import functools
import importlib
import weakref
from typing import Any

from tfcompat.backend import features, members
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Variable

_PATCH = Patch(
    When.USED,
    "Keras 3 trains the variables of a `tfcompat.module` that a layer holds.",
    "keras.src.utils.tracking.Tracker.track",
)
# By module: a Keras variable for each of its own, once a layer has taken it.
_weights: weakref.WeakKeyDictionary[object, list[Variable]] = weakref.WeakKeyDictionary()


@functools.lru_cache(maxsize=None)
def let_layers_track(module_class: type) -> None:
    if not features.HAS_KERAS_3:
        return
    try:
        tracker = importlib.import_module("keras.src.utils.tracking").Tracker
    except ImportError:
        return

    @_PATCH.around(tracker, "track")
    def tracking(track: Function, self: Any, attr: object) -> object:
        if isinstance(attr, module_class) and "trainable_variables" in self.config:
            for weight in _keras_variables(attr):
                track(self, weight)
        return track(self, attr)


def _keras_variables(module: Any) -> list[Variable]:
    if module not in _weights:
        _weights[module] = list(map(_as_keras_variable, module.variables))
    return _weights[module]


def _as_keras_variable(variable: Variable) -> Variable:
    name = variable.name.partition(":")[0].replace("/", "_")
    weight = importlib.import_module("keras.src.backend").Variable(
        variable, dtype=variable.dtype.name, trainable=variable.trainable, name=name
    )
    members.share_with_keras(variable, weight)
    return weight
