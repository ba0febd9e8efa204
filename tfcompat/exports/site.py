"""What a rule sees of one node, and how it writes the nodes that take its place.

The nodes are written as messages, since building real ops would make each save slow.
"""

from __future__ import annotations

import functools
from typing import Any, Callable, NamedTuple, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.exports import signatures
from tfcompat.exports.bodies import Body, Sizes, node_name
from tfcompat.names.old_ops import old_op
from tfcompat.types import Array, Message

# New nodes are named `<the node that they serve>/v1_13/<op>`.
SCOPE = "/v1_13/"
_FIELDS = {"bool": "b", "float": "f", "int": "i", "string": "s", "type": "type"}
_LITERALS = {"b": tf.bool, "f": tf.float32, "i": tf.int32}


class NoOldForm(Exception):
    """This use of the op cannot be written in 1.13.1's."""


class Value(NamedTuple):
    name: str
    dtype: int


# It returns the node's outputs, or None to leave the node as it is.
Rule = Callable[["Site"], Any]
RULES: dict[str, Rule] = {}


def rule(*ops: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(ops, function))
        return function

    return register


def require(condition: object) -> None:
    if not condition:
        raise NoOldForm


class Site:
    """`site["x"]` is an input of the node, and `site.Mul(x, 2)` adds an op."""

    def __init__(self, body: Body, node: Message) -> None:
        self.body, self.node = body, node
        self.added: list[Message] = []
        # Tensors whose readers must read another.
        self.replaced: dict[str, str] = {}
        self._controls = [name for name in node.input if name.startswith("^")]
        self._gate: list[str] = []
        self._inputs: dict[str, Any] = {}
        self._heeded: set[str] = set()
        names = iter(node.input)
        for each in signatures.definition(node.op).input_arg:
            values = [Value(next(names), dtype) for dtype in signatures.dtypes_of(node, each)]
            self._inputs[each.name] = values if signatures.is_list(each) else values[0]
            self._heeded |= {each.type_attr, each.type_list_attr, each.number_attr}

    def __getitem__(self, name: str) -> Any:
        return self._inputs[name]

    def __getattr__(self, op: str) -> Callable[..., Any]:
        return functools.partial(self._add, op)

    @property
    def inputs(self) -> list[Any]:
        return list(self._inputs.values())

    def attr(self, key: str) -> Message:
        """A rule must read each attribute that makes a difference, or pass it on."""
        self._heeded.add(key)
        return signatures.attribute(self.node, key)

    def has(self, key: str) -> bool:
        return key in signatures.attributes(self.node.op)

    def shape(self, value: Value) -> Sizes:
        return self.body.shape(value.name) if node_name(value.name) not in self._own() else None

    def constant(self, value: Value) -> Array:
        found = self.body.constant(value.name)
        require(found is not None)
        return found

    def cast(self, value: Value, dtype: int) -> Value:
        return value if value.dtype == dtype else self.Cast(value, DstT=dtype)

    def literal(self, value: object, dtype: int = 0) -> Value:
        if isinstance(value, Value):
            return value
        dtype = dtype or _LITERALS.get(np.asarray(value).dtype.kind, tf.string).as_datatype_enum
        tensor = tf.AttrValue(tensor=tf.make_tensor_proto(value, tf.as_dtype(dtype)))
        return self.Const(value=tensor, dtype=dtype)

    def as_op(self, op: str, **changed: object) -> Any:
        """Add `op` with the node's inputs and attributes of the same names, except these."""
        given = {**self._inputs, **changed}
        arguments = signatures.definition(op).input_arg
        inputs = [given[each.name] for each in arguments]
        for at, each in enumerate(arguments):
            if each.type and isinstance(inputs[at], Value):
                inputs[at] = self.cast(inputs[at], each.type)
        kept = {key: self.attr(key) for key in old_op(op).attributes if self.has(key)}
        kept.update((key, changed[key]) for key in old_op(op).attributes & changed.keys())
        return self._add(op, *inputs, **kept)

    def finish(self, results: Value | Sequence[Value]) -> Message | None:
        """The node that takes this one's name. None if its readers can read one of its inputs."""
        for key in signatures.attributes(self.node.op).keys() - self._heeded:
            require(signatures.is_needless(self.node, key))
        results = [results] if isinstance(results, Value) else list(results)
        before = self.body.outputs(self.node)
        if not self.added and not self._controls:
            self.replaced = dict(zip(before, (each.name for each in results)))
            self.replaced[f"^{self.node.name}"] = f"^{node_name(results[0].name)}"
            return None
        names = [each.name for each in results]
        made = self.body.outputs(self.added[-1]) if self.added else []
        if set(names) != set(made) or names[: len(made)] != made:
            self.Identity(*results) if len(results) == 1 else self.IdentityN(results)
            names = made = self.body.outputs(self.added[-1])
        last = self.added.pop()
        last.name = self.node.name
        after = dict(zip(made, self.body.outputs(last)))
        self.replaced = {old: after[new] for old, new in zip(before, names) if old != after[new]}
        for key in self.node.attr:
            if key.startswith("_"):
                last.attr[key].CopyFrom(self.node.attr[key])
        if "_output_shapes" in last.attr:
            del last.attr["_output_shapes"].list.shape[len(made) :]
        return last

    def _own(self) -> list[str]:
        return [node.name for node in self.added]

    def _add(self, op: str, *inputs: Any, **attrs: Any) -> Any:
        node, definition = tf.NodeDef(op=op), signatures.definition(op)
        groups = [
            (each, given if signatures.is_list(each) else [given])
            for each, given in zip(definition.input_arg, inputs)
        ]
        for each, group in groups:
            attrs.update((each.type_attr, x.dtype) for x in group if isinstance(x, Value))
        for each, group in groups:
            dtype = each.type or (each.type_attr and attrs.get(each.type_attr)) or 0
            values = [self.literal(x, dtype) for x in group]
            node.input.extend(x.name for x in values)
            attrs.update((each.type_attr, x.dtype) for x in values)
            attrs[each.number_attr] = len(values)
            attrs[each.type_list_attr] = [x.dtype for x in values]
        node.input.extend(self._frame() if op == "Const" else self._controls)
        for key in old_op(op).attributes:
            known = signatures.attributes(op)[key]
            _set(node.attr[key], known.type, attrs.get(key, known.default_value))
        require(not any(signatures.objections(node)))
        node.name = f"{self.node.name}{SCOPE}{op}_{len(self.added)}"
        node.device = self.node.device
        self.added.append(node)
        dtypes = [x for each in definition.output_arg for x in signatures.dtypes_of(node, each)]
        values = list(map(Value, self.body.outputs(node), dtypes))
        return values[0] if len(values) == 1 else values

    def _frame(self) -> list[str]:
        """What keeps a constant in the node's loop. An input's own op may not run if it is fed."""
        if self.body.has_loops and not self._gate:
            first = self.inputs[0] if isinstance(self.inputs[0], Value) else self.inputs[0][0]
            self._gate = [f"^{node_name(self.Identity(first).name)}"]
        return self._gate


def _set(target: Message, kind: str, value: Any) -> None:
    if isinstance(value, tf.AttrValue):
        target.CopyFrom(value)
    elif kind.startswith("list("):
        target.list.SetInParent()
        getattr(target.list, _FIELDS[kind[len("list(") : -1]]).extend(value)
    else:
        setattr(target, _FIELDS[kind], value)
