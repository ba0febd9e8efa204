"""Keeps the eager runtime from starting while a program only builds a graph.

TensorFlow now files every traced function, such as that of `Dataset.map`, with its eager context,
which starts the thread pools and claims the GPUs. The options of the program's first `Session`
would then come too late, and a fork would hang. So the functions wait here until something else
starts the context.
"""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Callable

from tfcompat.backend import context, private, tf
from tfcompat.backend.loading import resolve

if TYPE_CHECKING:
    from tensorflow.core.framework.function_pb2 import FunctionDef
    from tensorflow.python.eager.context import Context

# Serialized `FunctionDef`s, by name.
_waiting: dict[str, bytes] = {}
_originals: dict[str, Callable[..., object]] = {}
_lock = threading.RLock()


def apply() -> None:
    """Call this before the context has started."""
    if not hasattr(context.Context, "get_c_function"):
        return  # Older releases file a function only under eager execution.
    # It was the id of the runtime's handle, which would change under the waiting functions.
    context.Context.function_scope_id = property(id)
    for name, method in _UNTIL_STARTED.items():
        _originals[name] = getattr(context.Context, name)
        setattr(context.Context, name, _unless_started(name, method))


def _unless_started(name: str, method: Callable[..., object]) -> Callable[..., object]:
    def choosing(self: Context, *args: object) -> object:
        with _lock:
            return (_originals[name] if self._initialized else method)(self, *args)

    return choosing


def _start(self: Context) -> None:
    _originals["ensure_initialized"](self)
    while _waiting:
        self.add_function_def(_parsed(_waiting.popitem()[1]))
    for name, method in _originals.items():
        setattr(context.Context, name, method)


def _add_definition(self: Context, definition: FunctionDef) -> None:
    _waiting[definition.signature.name] = definition.SerializeToString()


def _add_native(self: Context, function: object) -> None:
    native = private("client.pywrap_tf_session")
    with private("framework.c_api_util:tf_buffer")() as buffer:
        native.TF_FunctionToFunctionDef(function, buffer)
        _add_definition(self, _parsed(native.TF_GetBuffer(buffer)))


def _definition(self: Context, name: str | bytes) -> FunctionDef:
    return _parsed(_serialized(name))


def _native(self: Context, name: str | bytes) -> object:
    function = private("client.pywrap_tf_session:TF_FunctionImportFunctionDef")(_serialized(name))
    return private("framework.c_api_util:ScopedTFFunction")(function, name)


def _debug_info(self: Context, name: str | bytes) -> object:
    return resolve("tensorflow.core.framework.graph_debug_info_pb2:GraphDebugInfo")()


def _serialized(name: str | bytes) -> bytes:
    if tf.compat.as_str(name) not in _waiting:
        raise tf.errors.NotFoundError(None, None, f"There is no function called {name!r}")
    return _waiting[tf.compat.as_str(name)]


def _parsed(data: bytes) -> FunctionDef:
    return resolve("tensorflow.core.framework.function_pb2:FunctionDef").FromString(data)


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
