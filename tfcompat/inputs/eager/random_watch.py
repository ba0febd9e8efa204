"""Notes the random ops that run eagerly, so that a batch can refuse a value that one has frozen."""

from __future__ import annotations

import functools
import sys
import traceback

from tfcompat.backend import private, tf
from tfcompat.inputs.eager import provenance
from tfcompat.inputs.eager.record_tensor import tape_is_recording


def install() -> None:
    """Each random op asks for its seeds first, whichever library function it is part of."""
    module = private("framework.random_seed")
    get_seed = module.get_seed

    @functools.wraps(get_seed)
    def noting(op_seed: int | None) -> object:
        if tf.executing_eagerly() and not tape_is_recording():
            caller = sys._getframe(1)
            names = (frame.f_code.co_name for frame, _ in traceback.walk_stack(caller))
            is_an_op = caller.f_globals.get("__name__", "").endswith(".random_ops")
            # A variable's first value is meant to be drawn once.
            if is_an_op and "_init_from_args" not in names:
                provenance.note_eager_random()
        return get_seed(op_seed)

    module.get_seed = noting
