"""Has each Python that a legacy program starts call `cli.child`, however it is started.

The child finds our `sitecustomize` on its `PYTHONPATH`. A shell script may replace that variable,
so an installed copy also has `tfcompat.pth`, which does the same.
"""

from __future__ import annotations

import os

from tfcompat.core.patching import Patch, When, patches

VARIABLE = "TFCOMPAT_CHILDREN"
_STARTUP = os.path.join(
    os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "cli", "startup"
)


@patches(When.INSTALLED)
def install(patch: Patch) -> None:
    """A Python that a legacy program starts runs under tfcompat too."""
    if os.environ.setdefault(VARIABLE, "1") == "0":
        return
    earlier = os.environ.get("PYTHONPATH")
    if _STARTUP not in (earlier or "").split(os.pathsep):
        os.environ["PYTHONPATH"] = _STARTUP + os.pathsep + earlier if earlier else _STARTUP
    patch.note(f"the environment variables {VARIABLE} and PYTHONPATH")
