"""What today's definition of an op says about a node, and how it differs from 1.13.1's."""

from __future__ import annotations

import contextlib
import functools
from typing import Iterator

from tfcompat.backend import private, tf
from tfcompat.names.old_ops import HINTS, LATER_FIELDS, is_old, old_op
from tfcompat.types import Message

_definitions: dict[str, Message] = {}


def definition(op: str) -> Message:
    # The program may have loaded a library of ops since the last call.
    if op not in _definitions:
        buffer = private.TF_GetAllOpList()
        listed = private.OpList.FromString(private.TF_GetBuffer(buffer))
        private.TF_DeleteBuffer(buffer)
        _definitions.update((each.name, each) for each in listed.op)
    return _definitions[op]


@functools.lru_cache(maxsize=None)
def attributes(op: str) -> dict[str, Message]:
    return {each.name: each for each in definition(op).attr}


def attribute(node: Message, key: str) -> Message:
    """Reading `node.attr` would add a key that is missing."""
    return node.attr[key] if key in node.attr else attributes(node.op)[key].default_value


def is_list(argument: Message) -> bool:
    return bool(argument.number_attr or argument.type_list_attr)


def dtypes_of(node: Message, argument: Message) -> list[int]:
    """Those of the tensors that make up one input or output of the op."""
    if argument.type_list_attr:
        return list(attribute(node, argument.type_list_attr).list.type)
    count = attribute(node, argument.number_attr).i if argument.number_attr else 1
    return [argument.type or attribute(node, argument.type_attr).type] * count


def is_needless(node: Message, key: str) -> bool:
    return key in HINTS or attribute(node, key) == attributes(node.op)[key].default_value


def drop_later_attributes(node: Message) -> None:
    """Those that make a difference stay."""
    for key in _later_attributes(node.op):
        if key in node.attr and is_needless(node, key):
            del node.attr[key]


@contextlib.contextmanager
def gaining_no_later_attributes(definition: Message) -> Iterator[None]:
    missing = [
        (node, key)
        for node in definition.node
        for key in _later_attributes(node.op)
        if key not in node.attr
    ]
    yield
    for node, key in missing:
        if key in node.attr:
            del node.attr[key]


def objections(node: Message) -> Iterator[str]:
    """What 1.13.1 would not accept of this node."""
    if not is_old(node.op) or _has_other_inputs(node.op):
        yield f"the op {node.op}"
        return
    for key in _later_attributes(node.op):
        if key in node.attr:
            yield f"{node.op} with `{key}`"
    for key, allowed in old_op(node.op).dtypes.items():
        if key in node.attr and node.attr[key].type not in allowed:
            yield f"{node.op} for {tf.as_dtype(node.attr[key].type).name}"


@functools.lru_cache(maxsize=None)
def is_tensorflows(op: str) -> bool:
    """False for a function, and for an op of a library that the program has loaded."""
    return hasattr(tf.raw_ops, op)


@functools.lru_cache(maxsize=None)
def _later_attributes(op: str) -> list[str]:
    if not (is_old(op) and is_tensorflows(op)):
        return []
    return [key for key in attributes(op) if key not in old_op(op).attributes]


@functools.lru_cache(maxsize=None)
def _has_other_inputs(op: str) -> bool:
    return len(definition(op).input_arg) != old_op(op).inputs


def drop_later_fields(message: Message) -> None:
    for name in _later_fields(message.DESCRIPTOR):
        message.ClearField(name)


@functools.lru_cache(maxsize=None)
def _later_fields(descriptor: Message) -> list[str]:
    return [name for name in LATER_FIELDS[descriptor.name] if name in descriptor.fields_by_name]
