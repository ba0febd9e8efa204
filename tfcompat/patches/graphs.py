"""How graphs are built and loaded."""

from __future__ import annotations

import contextlib
from typing import Iterator

from tfcompat.backend import private, tf
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.types import Graph, Message


@patches(When.LEGACY)
def _leave_devices_in_any_order(patch: Patch) -> None:
    """Threads share a graph's stack of devices, and may leave their blocks in any order."""

    @contextlib.contextmanager
    def device(self: Graph, device_name_or_function: object) -> Iterator[None]:
        self._add_device_to_stack(device_name_or_function, offset=2)
        try:
            yield
        finally:
            self._device_function_stack.pop_obj()

    # Without this method, TensorFlow's own `device` must stay.
    tf.Graph._add_device_to_stack  # noqa: B018
    patch.set(tf.Graph, "device", device)


@patches(When.LEGACY)
def _upgrade_old_graphs(patch: Patch) -> None:
    """A stored graph may hold ops that have changed or been removed.

    Frozen graphs, meta graphs and SavedModels all pass through this check as they load.
    """

    def upgrading(check: Function) -> Function:
        def checking(*args: Message) -> Message:
            from tfcompat.removed_ops.importing import prepared

            return prepared(check, *args)

        return checking

    patch.wrap(private.importer, "_ProcessGraphDefParam", upgrading)


PATCHES = [_leave_devices_in_any_order, _upgrade_old_graphs]
