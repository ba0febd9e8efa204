"""Keeps the eager runtime from starting while a program only builds a graph.

TensorFlow now files every traced function, such as that of `Dataset.map`, with its eager context,
which starts the thread pools and claims the GPUs. The options of the program's first `Session`
would then come too late, and a fork would hang. So the functions wait here until something else
starts the context.
"""

from __future__ import annotations

import threading
from typing import Any, Callable

from tfcompat.backend import private, tf
from tfcompat.core.patching import Patch, When, patches
from tfcompat.types import Message

_Context = Any
# Serialized `FunctionDef`s, by name.
_waiting: dict[str, bytes] = {}
_originals: dict[str, Callable[..., object]] = {}
_lock = threading.RLock()


@patches(When.LEGACY)
def apply(patch: Patch) -> None:
    """Tracing a function starts the runtime, before the first `Session` has given its options.

    Call this before the context has started.
    """
    if not hasattr(private.Context, "get_c_function"):
        return  # Older releases file a function only under eager execution.
    # Find all that is needed before changing anything.
    _ = private.tf_buffer, private.TF_FunctionToFunctionDef, private.TF_GetBuffer
    _ = private.FunctionDef, private.TF_FunctionImportFunctionDef, private.ScopedTFFunction
    _originals.update({name: getattr(private.Context, name) for name in _UNTIL_STARTED})
    # It was the id of the runtime's handle, which would change under the waiting functions.
    patch.set(private.Context, "function_scope_id", property(id))
    for name, method in _UNTIL_STARTED.items():
        patch.set(private.Context, name, _unless_started(name, method))


def _unless_started(name: str, method: Callable[..., object]) -> Callable[..., object]:
    def choosing(self: _Context, *args: object) -> object:
        with _lock:
            return (_originals[name] if self._initialized else method)(self, *args)

    return choosing


def _start(self: _Context) -> None:
    _originals["ensure_initialized"](self)
    while _waiting:
        self.add_function_def(_parsed(_waiting.popitem()[1]))
    for name, method in _originals.items():
        setattr(private.Context, name, method)


def _add_definition(self: _Context, definition: Message) -> None:
    _waiting[definition.signature.name] = definition.SerializeToString()


def _add_native(self: _Context, function: object) -> None:
    with private.tf_buffer() as buffer:
        private.TF_FunctionToFunctionDef(function, buffer)
        _add_definition(self, _parsed(private.TF_GetBuffer(buffer)))


def _definition(self: _Context, name: str | bytes) -> Message:
    return _parsed(_serialized(name))


def _native(self: _Context, name: str | bytes) -> object:
    function = private.TF_FunctionImportFunctionDef(_serialized(name))
    return private.ScopedTFFunction(function, name)


def _debug_info(self: _Context, name: str | bytes) -> object:
    return private.GraphDebugInfo()


def _serialized(name: str | bytes) -> bytes:
    if tf.compat.as_str(name) not in _waiting:
        raise tf.errors.NotFoundError(None, None, f"There is no function called {name!r}")
    return _waiting[tf.compat.as_str(name)]


def _parsed(data: bytes) -> Message:
    return private.FunctionDef.FromString(data)


_UNTIL_STARTED: dict[str, Callable[..., object]] = {
    "ensure_initialized": _start,
    "add_c_function": _add_native,
    "add_function_def": _add_definition,
    "get_c_function": _native,
    "get_function_def": _definition,
    "get_graph_debug_info": _debug_info,
    "has_function": lambda self, name: tf.compat.as_str(name) in _waiting,
    "remove_function": lambda self, name: _waiting.pop(tf.compat.as_str(name), None),
}
