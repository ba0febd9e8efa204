"""How graphs are built and loaded."""

from __future__ import annotations

from tfcompat.backend import members, private, tf
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.types import Message


@patches(When.LEGACY)
def _leave_devices_in_any_order(patch: Patch) -> None:
    """Threads share a graph's stack of devices, and may leave their blocks in any order."""
    patch.set(tf.Graph, "device", members.unordered_device_method())


@patches(When.LEGACY)
def _upgrade_old_graphs(patch: Patch) -> None:
    """A stored graph may hold ops that have changed or been removed.

    Frozen graphs, meta graphs and SavedModels all pass through this check as they load.
    """

    @patch.around(private.importer, "_ProcessGraphDefParam")
    def checking(check: Function, *args: Message) -> Message:
        from tfcompat.removed_ops.importing import prepared

        return prepared(check, *args)
