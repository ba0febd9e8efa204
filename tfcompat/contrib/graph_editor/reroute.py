"""Changes the inputs of existing ops."""

from __future__ import annotations

from typing import Any

from tfcompat.contrib.graph_editor.util import make_list_of_op, make_list_of_t, unique


def _reroute(pairs: list[tuple[Any, Any]], can_modify: Any, cannot_modify: Any) -> int:
    allowed = None if can_modify is None else set(make_list_of_op(can_modify))
    barred = set(make_list_of_op(() if cannot_modify is None else cannot_modify))
    for new, old in pairs:
        if not (
            new.dtype.is_compatible_with(old.dtype) and new.shape.is_compatible_with(old.shape)
        ):
            raise ValueError(f"{new} cannot take the place of {old}.")
    # All are found first, or a swap would undo itself.
    changes = [
        (op, at, new)
        for new, old in pairs
        if new is not old
        for op in unique(old.consumers())
        if op not in barred and (allowed is None or op in allowed)
        for at, each in enumerate(op.inputs)
        if each is old
    ]
    for op, at, new in changes:
        op._update_input(at, new)
    return len(changes)


def _paired(ts0: Any, ts1: Any) -> list[tuple[Any, Any]]:
    first, second = make_list_of_t(ts0), make_list_of_t(ts1)
    if len(first) != len(second):
        raise ValueError(f"{len(first)} tensors cannot be paired with {len(second)}.")
    return list(zip(first, second))


def reroute_ts(ts0: Any, ts1: Any, can_modify: Any = None, cannot_modify: Any = None) -> int:
    """Have the users of `ts1` read `ts0` instead. Returns how many inputs changed."""
    return _reroute(_paired(ts0, ts1), can_modify, cannot_modify)


def swap_ts(ts0: Any, ts1: Any, can_modify: Any = None, cannot_modify: Any = None) -> int:
    """Have the users of each read the other. Returns how many inputs changed."""
    return _reroute(_paired(ts0, ts1) + _paired(ts1, ts0), can_modify, cannot_modify)


def add_control_inputs(op: Any, cops: Any) -> None:
    """Have `op` wait for `cops`."""
    cops = make_list_of_op(cops, allow_graph=False)
    if set(cops) & set(op.control_inputs):
        raise ValueError(f"{op.name} already waits for one of these ops.")
    op._add_control_inputs(cops)


def remove_control_inputs(op: Any, cops: Any) -> None:
    """Have `op` no longer wait for `cops`."""
    unwanted, present = set(make_list_of_op(cops, allow_graph=False)), op.control_inputs
    if unwanted - set(present):
        raise ValueError(f"{op.name} does not wait for all of these ops.")
    op._remove_all_control_inputs()
    op._add_control_inputs([each for each in present if each not in unwanted])
