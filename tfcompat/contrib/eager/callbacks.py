"""Functions that see the outputs of every eager op, such as the checks for NaN and infinity."""

from __future__ import annotations

import contextlib
import enum
import functools
from typing import Any, Callable, Iterator, Sequence

import numpy as np

from tfcompat.backend import private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Array, Graph, Tensor

# The callbacks in force, each with the function that TensorFlow calls for it.
_added: list[tuple[Function, Function]] = []


class ExecutionCallback(enum.Enum):
    """What to do about an output that is not finite."""

    IGNORE, PRINT, RAISE, WARN = "ignore", "print", "raise", "warn"


class InfOrNanError(Exception):
    """An op's output holds NaN or infinity."""

    def __init__(
        self, op_type: str, op_name: str | None, output_index: int, num_outputs: int, value: Array
    ) -> None:
        self.op_type, self.op_name, self.value = op_type, op_name, value
        self.output_index, self.num_outputs = output_index, num_outputs
        super().__init__(
            f"Output {output_index + 1} of {num_outputs} of {op_type} has {np.isinf(value).sum()} "
            f"infinite and {np.isnan(value).sum()} NaN values among its {np.size(value)}."
        )


def add_execution_callback(callback: Function) -> None:
    """Call `callback(op_type, inputs, attrs, outputs, op_name)` after each eager op."""

    def after_op(*details: object, op_name: str | None = None, graph: Graph | None = None) -> None:
        if graph is None:
            callback(*details[:4], details[4] if len(details) > 4 else op_name)

    private.add_op_callback(after_op)
    _added.append((callback, after_op))


def _remove(is_unwanted: Callable[[Function], bool]) -> None:
    for pair in [pair for pair in _added if is_unwanted(pair[0])]:
        _added.remove(pair)
        private.remove_op_callback(pair[1])


def clear_execution_callbacks() -> None:
    _remove(lambda callback: True)


def inf_nan_callback(
    op_type: str,
    inputs: Sequence[Tensor],
    attrs: object,
    outputs: Sequence[Tensor],
    op_name: str | None,
    check_inf: bool = True,
    check_nan: bool = True,
    action: ExecutionCallback | str = ExecutionCallback.RAISE,
) -> None:
    """A callback that takes `action` when an output is infinite or NaN."""
    action = ExecutionCallback(action)
    for at, output in enumerate(outputs):
        if not (output.dtype.is_floating or output.dtype.is_complex):
            continue
        value = output.numpy()
        if (check_inf and np.isinf(value).any()) or (check_nan and np.isnan(value).any()):
            error = InfOrNanError(op_type, op_name, at, len(outputs), value)
            if action is ExecutionCallback.RAISE:
                raise error
            if action is ExecutionCallback.PRINT:
                print(f"Warning: {error}")
            elif action is ExecutionCallback.WARN:
                tf.logging.warning(str(error))


inf_callback = functools.partial(inf_nan_callback, check_nan=False)
nan_callback = functools.partial(inf_nan_callback, check_inf=False)


class _Check:
    def __init__(self, action: ExecutionCallback) -> None:
        self.action = action

    def __call__(self, *details: Any) -> None:
        inf_nan_callback(*details, action=self.action)  # type: ignore[misc]


def seterr(inf_or_nan: ExecutionCallback | str | None = None) -> dict[str, ExecutionCallback]:
    """Choose what happens when an op gives NaN or infinity. Returns the choice so far."""
    checks = [callback for callback, _ in _added if isinstance(callback, _Check)]
    if inf_or_nan is not None:
        action = ExecutionCallback(inf_or_nan)
        _remove(lambda callback: callback in checks)
        if action is not ExecutionCallback.IGNORE:
            add_execution_callback(_Check(action))
    return {"inf_or_nan": checks[0].action if checks else ExecutionCallback.IGNORE}


@contextlib.contextmanager
def errstate(inf_or_nan: ExecutionCallback | str | None = None) -> Iterator[None]:
    """`seterr` for the length of a block. It does nothing in a graph."""
    before = seterr(inf_or_nan) if tf.executing_eagerly() else {}
    try:
        yield
    finally:
        seterr(**before)
