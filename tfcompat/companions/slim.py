"""Adapts tf-slim's functions where today's TensorFlow makes them answer differently."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters.wrapping import adapter_by_name
from tfcompat.backend import parameter_names, private, tf
from tfcompat.companions.loader import load
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Tensor

Patch(When.USED, "tf-slim names a gradient that it never registers.", "the gradient GDNLowerBound")


@adapter_by_name
def reports_loss_before_step(build_step: Function, options: dict[str, Any]) -> Tensor:
    """A training op gives the loss from before its update.

    Gradients seldom need the loss itself, so the update could overwrite a variable that the loss
    has yet to read. 1.13.1 happened to schedule the read first; later releases do not.
    """
    first = parameter_names(build_step)[0]
    loss = options.get(first)
    if isinstance(loss, tf.Tensor) and not tf.executing_eagerly():
        with loss.graph.as_default(), tf.name_scope("await_loss"):
            with tf.control_dependencies([loss]):
                one = tf.ones([], loss.dtype.base_dtype)
            options[first] = loss * one
    return build_step(**options)


def with_gdn_gradient(found: Function) -> Function:
    """tf-slim's divisive normalisation names a gradient that it never registers."""
    if "GDNLowerBound" not in private.gradient_registry.list():
        tf.RegisterGradient("GDNLowerBound")(load("tf_slim.layers:GDN._lower_bound_grad"))
    return found
