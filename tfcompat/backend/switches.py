"""TensorFlow's version 1 behaviours: for the whole process, or for one thread for a while."""

from __future__ import annotations

import contextlib
import threading
from typing import Any, Iterator

from tfcompat.backend import context, features, private, tf
from tfcompat.core.patching import Patch, When, patches, target_name

_CONTROL_FLOW = "ENABLE_CONTROL_FLOW_V2"


@patches(When.LEGACY)
def use_v1_in_process(patch: Patch) -> None:
    """Old programs need version 1 behaviour, and no warning for each old name."""
    patch.note("what tf.compat.v1.disable_v2_behavior changes")
    patch.set(private.deprecation, "_PRINT_DEPRECATION_WARNINGS", False)
    if private.optional("module_wrapper"):
        patch.set(private.module_wrapper, "_PER_MODULE_WARNING_LIMIT", 0)
    private.disable_v2_behavior()
    set_eager(False)


@patches(When.USED)
def use_v2_in_process(patch: Patch) -> None:
    """`tfcompat.v2` needs version 2 behaviour on TensorFlow 1."""
    if features.STARTS_IN_GRAPH_MODE:
        patch.note("what tf.compat.v1.enable_v2_behavior changes")
        patch.set(private.deprecation, "_PRINT_DEPRECATION_WARNINGS", False)
        private.enable_v2_behavior()
        set_eager(True)


def set_eager(eager: bool, *options: Any) -> None:
    """`options` are the arguments of `tf.enable_eager_execution`."""
    unused = None if has_run_eagerly() else context.context_safe()
    if not eager:
        tf.disable_eager_execution()
        if unused is not None and unused.executing_eagerly():  # 1.13 leaves it eager.
            context._context = context.Context()
    elif context.default_execution_mode != context.EAGER_MODE:
        # Asking for the mode creates a context, and then 1.13 refuses to switch and later releases
        # refuse options.
        has_options = any(each is not None for each in options)
        if unused is not None and (features.STARTS_IN_GRAPH_MODE or has_options):
            context._context = None
        try:
            tf.enable_eager_execution(*options)
        finally:
            context._context = context._context or unused
    # Switching leaves the stack that `init_scope` walks in the old mode, so that tables and
    # variables made inside a `map` function would land in the wrong one.
    active = context.context_safe()
    if active is not None and len(active.context_switches.stack) <= 1:
        active._context_switches = type(active.context_switches)(eager)


def has_run_eagerly() -> bool:
    active = context.context_safe()
    return active is not None and active._context_handle is not None


class _Depth(threading.local):
    value = 0
    has_v2_control_flow = False


_depth = _Depth()
_lock = threading.Lock()
_open_blocks = 0


class _OffInsideBlocks:
    """Takes the place of a global flag: false for threads in a block, unchanged for the others."""

    def __init__(self, original: Any, name: str) -> None:
        self.original, self._name = original, name

    def __bool__(self) -> bool:
        if self._name == _CONTROL_FLOW and _depth.has_v2_control_flow:
            return True
        # Only the TensorShape flag can be None, which means "as the TF2 switch says".
        outside = private.tf2_enabled() if self.original is None else self.original
        return bool(outside) and not _depth.value


def _flags() -> list[tuple[Any, str]]:
    flags = [
        (private.deprecation, "_PRINT_DEPRECATION_WARNINGS"),
        (private.optional("tensor_shape"), "_TENSORSHAPE_V2_OVERRIDE"),
        (private.optional("control_flow_util"), _CONTROL_FLOW),
        (private.optional("resource_toggle"), "_DEFAULT_USE_RESOURCE"),
        (tf.Tensor, "_USE_EQUALITY"),
    ]
    return [(owner, name) for owner, name in flags if hasattr(owner, name)]


_FLAGS = _flags()
Patch(
    When.BRIEFLY,
    "`tfcompat.graph()` and the bridges give one thread version 1 behaviour.",
    *(target_name(owner, name) for owner, name in _FLAGS),
)


@contextlib.contextmanager
def v1_in_this_thread(v2_control_flow: bool = False) -> Iterator[None]:
    global _open_blocks
    with _lock:
        _open_blocks += 1
        for owner, name in _FLAGS:
            flag = getattr(owner, name)
            may_differ = flag is not False or v2_control_flow and name == _CONTROL_FLOW
            if may_differ and not isinstance(flag, _OffInsideBlocks):
                setattr(owner, name, _OffInsideBlocks(flag, name))
    outer, _depth.has_v2_control_flow = _depth.has_v2_control_flow, v2_control_flow
    _depth.value += 1
    try:
        yield
    finally:
        _depth.value -= 1
        _depth.has_v2_control_flow = outer
        with _lock:
            _open_blocks -= 1
            for owner, name in _FLAGS:
                flag = getattr(owner, name)
                if not _open_blocks and isinstance(flag, _OffInsideBlocks):
                    setattr(owner, name, flag.original)


def is_inside_block() -> bool:
    return _depth.value > 0
