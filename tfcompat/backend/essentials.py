"""The real TensorFlow, and the private parts of it that we use, under one name on every release."""

from __future__ import annotations

from typing import Any

from tfcompat import versions
from tfcompat.backend.loading import import_tensorflow, resolve

root = import_tensorflow()
IS_TF1 = versions.loaded_release() < (2, 0)
# In 1.13 `compat.v1` is a partial copy of the root. From 1.14 on, the root warns of old names.
tf = root if versions.loaded_release() == versions.OLDEST_SUPPORTED else root.compat.v1


def private(*targets: str) -> Any:
    """The first of `targets` that exists under `tensorflow.python`."""
    return resolve("|".join(f"tensorflow.python.{target}" for target in targets))


context = private("eager.context")
ops = private("framework.ops")
nest = private("util.nest")
data_nest = private("data.util.nest")
dataset_ops = private("data.ops.dataset_ops")
constant_value = private("framework.tensor_util:constant_value")
EagerTensor = ops.EagerTensor
AnyVariable = private("ops.variables:Variable")
SymbolicTensor = private("framework.ops:SymbolicTensor", "framework.ops:Tensor")


def parameter_names(function: Any) -> list[str]:
    """The positional parameters of `function`, seen through TensorFlow's decorators."""
    return list(private("util.tf_inspect:getfullargspec")(function).args)
