"""The functions of `keras.backend` that tf.keras lacks or has changed."""

from __future__ import annotations

import threading
from types import SimpleNamespace
from typing import Any, Sequence

import numpy as np

from tfcompat.core.patching import Function, Patch, When
from tfcompat.standalone.home import K, source, tf
from tfcompat.types import DType, Session, Shape, Structure, Tensor, TensorLike, Variable

_source = source("backend")
_ORDERINGS = {"tf": "channels_last", "th": "channels_first"}
_SHARED = Patch(When.USED, "Stand-alone Keras had one session for all threads.")
if isinstance(_source._SESSION, threading.local):
    _session = getattr(_source._SESSION, "session", None)
    _SHARED.set(_source, "_SESSION", SimpleNamespace(session=_session))


def _track_all_variables() -> None:
    """Keras initialised every variable of the graph, and tf.keras only its own."""
    for each in tf.global_variables():
        if not hasattr(each, "_keras_initialized"):
            _source.track_variable(each)


def get_session() -> Session:
    _track_all_variables()
    return K.get_session()


def function(
    inputs: Sequence[Tensor], outputs: Sequence[Tensor], updates: Structure = None, **kwargs: object
) -> Function:
    _track_all_variables()
    return K.function(list(inputs), list(outputs), updates, **kwargs)


def variable(
    value: TensorLike, dtype: DType = None, name: str | None = None, constraint: object = None
) -> Variable:
    made = K.variable(value, dtype, name, constraint)
    made._keras_shape, made._uses_learning_phase = K.int_shape(made), False
    return made


def int_shape(x: Tensor) -> Any:
    """The shape that the tensor's layer declared, or else the one that TensorFlow inferred."""
    return x._keras_shape if hasattr(x, "_keras_shape") else K.int_shape(x)


get_variable_shape = int_shape


def is_tensor(x: object) -> bool:
    return isinstance(x, (tf.Tensor, tf.SparseTensor, tf.Variable, tf.IndexedSlices))


def is_keras_tensor(x: object) -> bool:
    if not is_tensor(x):
        raise ValueError(f"Expected a symbolic tensor, but got a {type(x).__name__}.")
    return hasattr(x, "_keras_history")


def logsumexp(x: Tensor, axis: int | Sequence[int] | None = None, keepdims: bool = False) -> Tensor:
    return tf.reduce_logsumexp(x, axis, keepdims)


def slice(x: Tensor, start: TensorLike, size: TensorLike) -> Tensor:
    return tf.slice(x, start, size)


def seed_or_draw(seed: int | None) -> int:
    """Each random op took its seed from NumPy, so `np.random.seed` made a run repeat."""
    return int(np.random.randint(10**7)) if seed is None else seed


def dropout(x: Tensor, level: float, noise_shape: Shape = None, seed: int | None = None) -> Tensor:
    return tf.nn.dropout(x * 1.0, 1.0 - level, noise_shape, seed_or_draw(seed))


def normalize_data_format(value: str | None) -> str:
    return source("utils.conv_utils:normalize_data_format")(value)


def image_dim_ordering() -> str:
    return "th" if K.image_data_format() == "channels_first" else "tf"


def set_image_dim_ordering(dim_ordering: str) -> None:
    if dim_ordering not in _ORDERINGS:
        raise ValueError(f"The ordering must be 'tf' or 'th', not {dim_ordering!r}.")
    K.set_image_data_format(_ORDERINGS[dim_ordering])
