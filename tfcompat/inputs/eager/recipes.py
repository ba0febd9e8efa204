"""Finds out whether ops that a loop has built anew compute what the earlier ones do."""

from __future__ import annotations

import functools
import types
from typing import Any, Iterable

import numpy as np

from tfcompat.backend import EagerTensor, private, tf
from tfcompat.inputs.vectorize.python_calls import function_of
from tfcompat.types import Operation, Tensor

# Attributes that differ between two copies of an op only because one was built later.
_BY_POSITION = ("_class", "frame_name", "seed2", "shared_name", "token")
_FILLS_A_TABLE = ("InitializeTable", "LookupTableImport")
_PLAIN = (bool, bytes, complex, float, int, range, str, np.dtype, np.generic, tf.DType)


def counterparts(pairs: Iterable[tuple[Tensor, Tensor]]) -> dict[Operation, Operation] | None:
    """For each op behind the first tensor of a pair, its like behind the second.

    None unless each pair is computed by like ops from the very same readers, queues and variables.
    """
    pairs = list(pairs)
    if any(a.value_index != b.value_index for a, b in pairs):
        return None
    matches: dict[Operation, Operation] = {}
    pending = [(a.op, b.op) for a, b in pairs]
    while pending:
        a, b = pending.pop()
        if a in matches:
            if matches[a] is not b:
                return None
            continue
        matches[a] = b
        if a is b:
            continue
        if _holds_state(a) or _recipe(a) != _recipe(b) or not _call_the_same(a, b):
            return None
        pending += zip(_earlier(a), _earlier(b))
    return matches if len(set(matches.values())) == len(matches) else None


def _holds_state(op: Operation) -> bool:
    is_a_resource = not op.inputs and any(each.dtype == tf.resource for each in op.outputs)
    return is_a_resource and op.type != "HashTableV2"


def _earlier(op: Operation) -> list[Operation]:
    """A constant table is whatever its initializer makes it."""
    users = op.outputs[0].consumers() if op.type == "HashTableV2" else ()
    fillers = [each for each in users if each.type.startswith(_FILLS_A_TABLE)]
    return [*(each.op for each in op.inputs), *op.control_inputs, *fillers]


def _recipe(op: Operation) -> tuple[object, ...]:
    attributes = {key: value for key, value in op.node_def.attr.items() if key not in _BY_POSITION}
    return op.type, attributes, [each.value_index for each in op.inputs], len(_earlier(op))


def _call_the_same(a: Operation, b: Operation) -> bool:
    if "PyFunc" not in a.type:
        return True
    return acts_alike(function_of(a), function_of(b))


def acts_alike(a: Any, b: Any, seen: set[tuple[int, int]] | None = None) -> bool:
    """Whether two values are equal, or are functions with the same code and equal captures."""
    seen = set() if seen is None else seen
    if a is b or (id(a), id(b)) in seen:
        return True
    if type(a) is not type(b):
        return False
    if isinstance(a, _PLAIN):
        return bool(a == b)
    is_a_tensor = isinstance(a, EagerTensor) and a.dtype not in (tf.resource, tf.variant)
    if is_a_tensor or isinstance(a, np.ndarray):
        return bool(a.dtype == b.dtype and np.array_equal(a, b))
    if isinstance(a, types.FunctionType):
        if a.__code__ is not b.__code__ or a.__globals__ is not b.__globals__:
            return False
        seen.add((id(a), id(b)))
    first, second = _contents(a), _contents(b)
    if first is None or second is None or len(first) != len(second):
        return False
    return all(acts_alike(*pair, seen) for pair in zip(first, second))


def _contents(value: object) -> list[object] | None:
    if isinstance(value, (list, tuple)):
        return list(value)
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, types.MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, types.FunctionType):
        cells = map(_cell_contents, value.__closure__ or ())
        return [value.__defaults__, value.__kwdefaults__, *cells]
    if isinstance(value, (private.EagerFunc, tf.python_io.TFRecordOptions)):
        return [vars(value)]
    return None


def _cell_contents(cell: types.CellType) -> list[object]:
    try:
        return [cell.cell_contents]
    except ValueError:  # The variable has no value yet.
        return []
