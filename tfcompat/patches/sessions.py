"""What sessions and queue runners do."""

from __future__ import annotations

import threading
import time

from tfcompat.backend import members, private
from tfcompat.backend.native_errors import recovering
from tfcompat.core.patching import Patch, When, patches

_EXIT_WAIT_SECONDS = 5


@patches(When.LEGACY)
def _report_errors_about_binary_data(patch: Patch) -> None:
    """A record that is not an `Example`, or a line in Latin-1, raises a `UnicodeDecodeError`."""
    patch.wrap(private.BaseSession, "_call_tf_sessionrun", recovering)


@patches(When.LEGACY)
def _run_queues_in_chunks(patch: Patch) -> None:
    """Queue runners take one record in each step, which is slow."""
    from tfcompat.inputs.queues.wrappers import WRAPPERS

    # They work only together, so find them all before changing any.
    for owner, name, _ in WRAPPERS:
        getattr(owner, name)
    for owner, name, wrapper in WRAPPERS:
        patch.wrap(owner, name, wrapper)


def await_dying_runners() -> None:
    """A closed session's runners print an error. Python aborts if it exits during that."""
    deadline = time.monotonic() + _EXIT_WAIT_SECONDS
    for thread in threading.enumerate():
        name = thread.name
        if name.startswith("QueueRunnerThread") and not name.endswith("close_on_stop"):
            # The first is its session. A thread that has failed no longer has them.
            arguments = getattr(thread, "_args", None)
            if not arguments or members.is_closed(arguments[0]):
                thread.join(max(0, deadline - time.monotonic()))
