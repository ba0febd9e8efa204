"""What Keras does around a layer's own `build` and `call`."""

from __future__ import annotations

import contextlib
from typing import Callable, ContextManager

from tfcompat.backend import parameter_names, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import PACKAGE
from tfcompat.types import Layer


@amends("utils.tf_utils:maybe_init_scope")
def _build_on_the_tape(
    original: Callable[[object], ContextManager[None]], layer: object
) -> ContextManager[None]:
    """A gradient tape saw the ops of a layer's `build`, which Keras now hides from it.

    That matters to a kernel that is sampled from trainable moments.
    """
    return contextlib.nullcontext() if tf.executing_eagerly() else original(layer)


@amends(
    "engine.base_layer:Layer._init_call_fn_args", "engine.base_layer_v1:Layer._init_call_fn_args"
)
def _add_no_mask(
    original: Callable[..., None], self: Layer, *args: object, **kwargs: object
) -> None:
    """A `call` that only has `**kwargs` got no `mask` unless its caller gave one."""
    original(self, *args, **kwargs)
    if getattr(self.call, "__module__", PACKAGE).startswith(PACKAGE):
        return
    if "mask" not in parameter_names(self.call):
        vars(getattr(self, "_call_spec", self))["_expects_mask_arg"] = False
