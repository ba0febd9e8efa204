"""The parts of TensorFlow that nothing works without, under one name on every release."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import features, private
from tfcompat.backend.loading import import_tensorflow
from tfcompat.backend.private import (  # noqa: F401  `backend` gives them out.
    AnyVariable,
    EagerTensor,
    SymbolicTensor,
    constant_value,
    context,
    data_nest,
    dataset_ops,
    nest,
    ops,
)

root = import_tensorflow()
# In 1.13 `compat.v1` is a partial copy of the root. From 1.14 on, the root warns of old names.
tf = root if features.IS_THE_REFERENCE else root.compat.v1


def parameter_names(function: Callable[..., Any]) -> list[str]:
    """The positional parameters of `function`, seen through TensorFlow's decorators."""
    return list(private.getfullargspec(function).args)
