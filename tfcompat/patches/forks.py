"""What a forked process must not do with its parent's objects."""

from __future__ import annotations

import os

from tfcompat.backend import features, private
from tfcompat.core.patching import Function, Patch, When, patches


@patches(When.LEGACY)
def _leave_graphs_to_their_process(patch: Patch) -> None:
    """Freeing a graph waits for its thread, which a forked child lacks.

    The collector may reach a discarded graph at any time, and tracing discards many.
    """
    if not features.GRAPHS_OWN_A_THREAD:
        return

    @patch.around(private.ScopedTFGraph, "__init__")
    def making(make: Function, self: object) -> None:
        make(self)
        vars(self)["process"] = os.getpid()

    # Module globals may be gone when the last graphs are freed.
    @patch.around(private.ScopedTFGraph, "__del__")
    def freeing(free: Function, self: object, process: Function = os.getpid) -> None:
        if self.__dict__.get("process", process()) == process():
            free(self)
