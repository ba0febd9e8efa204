"""Spares a step in graph mode the work that Keras has since added to each call."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from tfcompat.backend import SymbolicTensor, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import source
from tfcompat.core.patching import Function
from tfcompat.types import Structure

_backend = source("backend")
_PLAIN = {np.ndarray, int, float, bool, type(None)}
_NUMBERS = {int, float, np.float32, np.float64}


@amends("backend:GraphExecutionFunction.__call__")
def _call_as_last_time(original: Function, self: Any, inputs: Structure) -> Structure:
    """A backend function looks through its inputs, outputs and all variables in every call."""
    kinds = list(map(type, inputs)) if type(inputs) is list else [object]
    is_plain = _PLAIN.issuperset(kinds) and not (self.feed_dict or self.fetches)
    session = tf.get_default_session() or getattr(_backend._SESSION, "session", None)
    if not is_plain or session is None or not hasattr(self, "_outputs_structure"):
        self._last_call = None
        return original(self, inputs)
    # A variable that has yet to be initialised would have added to the graph.
    call = kinds, session, tf.get_default_graph(), session.graph.version, self._callable_fn
    if call != getattr(self, "_last_call", None):
        results, outputs = original(self, inputs), self._outputs_structure
        is_flat = type(outputs) is list and all(type(each) is SymbolicTensor for each in outputs)
        self._last_call = call if is_flat and self._session is session else None
        return results
    arrays = [
        np.asarray(value, tensor.dtype.as_numpy_dtype)
        for tensor, value in zip(self.inputs, inputs)
        if value is not None
    ]
    return self._callable_fn(*arrays, run_metadata=self.run_metadata)


@amends("utils.tf_utils:sync_to_numpy_or_python_type")
def _pass_on_plain_logs(original: Function, tensors: Structure) -> Structure:
    """Twice in each step, Keras searches the logs for tensors as if they might be nested."""
    if type(tensors) is not dict or not _NUMBERS.issuperset(map(type, tensors.values())):
        return original(tensors)
    return {name: _logged_kinds(original)[type(each)](each) for name, each in tensors.items()}


@functools.lru_cache(maxsize=None)
def _logged_kinds(convert: Function) -> dict[type, type]:
    """Some releases turn NumPy's numbers into Python's."""
    return {kind: type(convert(kind(0))) for kind in _NUMBERS}
