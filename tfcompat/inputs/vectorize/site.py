"""What a rule is given, and the table of rules."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any, Callable, Sequence, TypeVar

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import members, tf
from tfcompat.core.patching import Function
from tfcompat.inputs.vectorize.values import (
    Stacked,
    Value,
    is_shared,
    prepend,
    record_shape,
    require,
)
from tfcompat.types import DType, Operation, Tensor, TensorLike

if TYPE_CHECKING:
    from tfcompat.inputs.vectorize.rules.python import Calls

_Rule = TypeVar("_Rule", bound=Callable[..., Any])
# By op type: takes a `Site` and the values of the op's inputs, and gives those of its outputs.
RULES: dict[str, Function] = {}
# Tried before those, and quicker where they apply.
SHORTCUTS: dict[str, Function] = {}
# For ops with a `Deferred` input. The one under "*" is tried last.
DEFERRING: dict[str, Function] = {}


def _register(table: dict[str, Function], op_types: str) -> Callable[[_Rule], _Rule]:
    def register(function: _Rule) -> _Rule:
        table.update(dict.fromkeys(op_types.split(), function))
        return function

    return register


def rule(op_types: str) -> Callable[[_Rule], _Rule]:
    return _register(RULES, op_types)


def shortcut(op_types: str) -> Callable[[_Rule], _Rule]:
    return _register(SHORTCUTS, op_types)


def deferring(op_types: str) -> Callable[[_Rule], _Rule]:
    return _register(DEFERRING, op_types)


@dataclasses.dataclass(eq=False)
class Job:
    """What holds for a whole conversion, and what it finds out."""

    count: Tensor
    to_the_bit: bool = False
    # Whether the source's records all have one length.
    has_even_records: bool = False
    # Whether a failure may be ours alone, or have another message than the record's.
    needs_fallback: bool = False
    # Whether the caller wants parsed lists as sparse batches, which a parser makes fastest.
    gives_sparse: bool = False
    # How many records came before these, as an int64. Ops that have a seed need it.
    first: Tensor = None
    # What such ops drew. The program's own ops must be fed it if they take over.
    draws: dict[tuple[Operation, int], Tensor] = dataclasses.field(default_factory=dict)
    # Ops that have a rule, but still take their time over each record.
    slow: list[Operation] = dataclasses.field(default_factory=list)
    # How many loops each deferred op has been built in.
    built: dict[Operation, int] = dataclasses.field(default_factory=dict)
    # Set if the program has a `py_func`.
    python: Calls | None = None
    checks: list[Tensor | Operation] = dataclasses.field(default_factory=list)


class Site:
    """One op that is being converted."""

    def __init__(self, op: Operation, job: Job, taken: Callable[[], Tensor] | None) -> None:
        self.op, self.job = op, job
        # Inside a branch: gives a vector that says which records take it.
        self.taken = taken

    def attribute(self, name: str) -> Any:
        return self.op.get_attr(name)

    def again(self, *inputs: TensorLike, **changes: int | Sequence[int]) -> Any:
        """The same op on other inputs: its output, or a list if it has several."""
        outputs = copy_op(self.op, inputs, **changes).outputs
        return outputs[0] if len(outputs) == 1 else list(outputs)

    def stack(self, value: Value) -> Tensor:
        """`value` for each record, along a new first axis."""
        if isinstance(value, Stacked):
            return value.tensor
        require(is_shared(value))
        shape = record_shape(value)
        result = tf.broadcast_to(value, prepend(self.job.count, tf.shape(value)))
        return shaped(result, [None, *shape])

    def may_round_otherwise(self, dtype: DType) -> None:
        """TensorFlow's vector instructions and its scalar ones can differ in the last bit."""
        require(not (self.job.to_the_bit and (dtype.is_floating or dtype.is_complex)))

    def may_fail_on_a_value(self, needs_fallback: bool = False) -> None:
        """A branch is often there to keep just those values from the op."""
        require(self.taken is None)
        self.job.needs_fallback |= needs_fallback


def copy_op(
    op: Operation, inputs: Sequence[TensorLike], **changes: int | Sequence[int]
) -> Operation:
    graph = tf.get_default_graph()
    attributes = {key: each for key, each in op.node_def.attr.items() if not key.startswith("_")}
    for key, value in changes.items():
        listed = None if isinstance(value, int) else tf.AttrValue.ListValue(i=value)
        attributes[key] = tf.AttrValue(i=value) if listed is None else tf.AttrValue(list=listed)
    if op.type == "Enter":  # The name may be that of the loop that the copy is in.
        attributes["frame_name"] = tf.AttrValue(s=b"copy/" + op.get_attr("frame_name"))
    if any(each.HasField("func") or each.list.func for each in attributes.values()):
        members.copy_functions(op.graph, graph)
    inputs = [tf.convert_to_tensor(each) for each in inputs]
    return graph.create_op(op.type, inputs, [each.dtype for each in op.outputs], attrs=attributes)
