"""Run TensorFlow 1.13-style code unchanged on today's TensorFlow.

Importing this package imports no TensorFlow and changes nothing.
"""

from __future__ import annotations

from typing import Any, ContextManager

__all__ = ["graph", "install"]
__version__ = "0.1.0"


def install(mode: str | None = None) -> None:
    """Make every later `import tensorflow` in legacy code give the 1.13 namespace.

    `mode` is "graph" or "eager". Without one, `TFCOMPAT_MODE` decides, and failing that the mode
    is graph, unless the process has already imported TensorFlow: then it stays as it is.
    """
    from tfcompat.inputs import speed
    from tfcompat.namespace import hook, modes

    speed.check_settings()
    modes.request(mode)
    hook.install()


def graph() -> ContextManager[Any]:
    """Run graph-style code in a `with` block, on a new default graph, which the block yields.

    Only the calling thread is affected, and only until the block ends.
    """
    from tfcompat.namespace.graph_scope import graph_block

    return graph_block()
