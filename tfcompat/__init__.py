"""Run TensorFlow 1.13-style code unchanged on today's TensorFlow.

Importing this package imports no TensorFlow, and changes nothing outside it.
"""

from __future__ import annotations

import os
from typing import Any, Callable, ContextManager

from tfcompat import old_pickles

__all__ = ["dataset", "graph", "install", "module"]
__version__ = "0.1.0"

old_pickles.register()


def install(mode: str | None = None, *, python2: bool = False) -> None:
    """Make every later `import tensorflow` in legacy code give the 1.13 namespace.

    `mode` is "graph" or "eager". Without one, `TFCOMPAT_MODE` decides, and failing that the mode
    is graph, unless the process has already imported TensorFlow: then it stays as it is.
    With `python2`, the program's own files that are imported from now on are Python 2.7.
    """
    from tfcompat.core import modes, settings
    from tfcompat.redirect import children, hook, notebooks
    from tfcompat.views import switching

    settings.check()
    switching.request(mode)
    hook.install()
    if python2:
        os.environ[settings.PYTHON_2] = "1"  # So that child processes know too.
    if settings.is_on(settings.PYTHON_2):
        from tfcompat.python2 import process

        process.install()
    notebooks.install()
    if not modes.is_a_host():
        children.install()


def load_ipython_extension(shell: object) -> None:
    """What `%load_ext tfcompat` calls."""
    install()


def graph() -> ContextManager[Any]:
    """Run graph-style code in a `with` block, on a new default graph, which the block yields.

    Only the calling thread is affected, and only until the block ends.
    """
    from tfcompat.backend.graph_scope import graph_block

    return graph_block()


def dataset(input_fn: Callable[[], Any]) -> Any:
    """A `tf.data.Dataset` of what `input_fn` returns, be it from queues or from an iterator.

    Each loop over it starts the pipeline afresh, and ends when its epochs do. Lists become tuples.
    """
    from tfcompat.bridges.dataset import dataset

    return dataset(input_fn)


def module(model_fn: Callable[..., Any], input_signature: Any, checkpoint: Any = None) -> Any:
    """A trainable `tf.Module` that computes `model_fn`, with 1.13's variable names.

    `input_signature` has a `tf.TensorSpec` for each argument. A further parameter called `training`
    or `is_training` is set by the call. `checkpoint` is a 1.13 checkpoint's prefix or folder.
    """
    from tfcompat.bridges.module import module

    return module(model_fn, input_signature, checkpoint)
