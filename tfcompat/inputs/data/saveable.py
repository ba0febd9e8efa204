"""Saveable iterators that restore into a new session, as they did in 1.13.1."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters.wrapping import like
from tfcompat.backend import tf
from tfcompat.inputs.data import fusion_switch
from tfcompat.inputs.graph_walk import ancestors


def self_initialising(make_saveable: Any) -> Any:
    """A checkpoint no longer holds the dataset itself, so the iterator must first be given it."""

    @like(make_saveable)
    def making(iterator: Any, *args: Any, **kwargs: Any) -> Any:
        fusion_switch.use_plain_in_this_graph()
        saveable = make_saveable(iterator, *args, **kwargs)
        initializer = getattr(iterator, "_initializer", None)
        if initializer is None or any(op.type == "Placeholder" for op in ancestors([initializer])):
            return saveable
        restore = saveable.restore

        def initialise_and_restore(*restored: Any, **options: Any) -> Any:
            with tf.control_dependencies([initializer]):
                return restore(*restored, **options)

        saveable.restore = initialise_and_restore
        return saveable

    return making
