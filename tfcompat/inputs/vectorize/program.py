"""The per-record ops, in order, and what may be done with each."""

from __future__ import annotations

from typing import Callable, FrozenSet, Iterable, Mapping, Sequence, Tuple

from tfcompat.backend import private
from tfcompat.inputs.vectorize import python_calls, seeds
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Graph, Operation, Tensor

# Tensors cannot be hashed in a TF2 process.
Key = Tuple[Operation, int]
# The predicates, and their values, under which a tensor of a version 1 `cond` is computed.
Guard = FrozenSet[Tuple[Key, int]]
# A version 1 loop counts as one more predicate, which has this in place of an output's index.
_FRAME = -1

RANDOM_OPS = frozenset(
    """
    Multinomial ParameterizedTruncatedNormal RandomGamma RandomPoissonV2 RandomShuffle
    RandomStandardNormal RandomUniform RandomUniformInt SampleDistortedBoundingBox
    SampleDistortedBoundingBoxV2 TruncatedNormal
    """.split()
)
PY_FUNCS = ("PyFunc", "PyFuncStateless")
CALLS = frozenset(["If", "PartitionedCall", "StatefulPartitionedCall", "StatelessIf"])
READS_VARIABLES = frozenset(["ReadVariableOp", "ResourceGather"])
# TensorFlow calls these stateful, but running one twice or early does no harm.
_REPEATABLE = frozenset(
    ["Assert", "LookupTableFindV2", "LookupTableSizeV2", "ReadFile", *CALLS, *READS_VARIABLES]
).union(RANDOM_OPS)
_WHILES = ("StatelessWhile", "While")
# Where a loop of the program's own begins. It runs once for each record, whatever it is given.
STARTS_A_LOOP = ("Enter", "TensorArrayV3", *_WHILES)


def key(tensor: Tensor) -> Key:
    return tensor.op, tensor.value_index


class Program:
    """The ops that `outputs` and `effects` need, back to the tensors that are `given`.

    `aliases` joins the graphs of several functions: it maps an argument to what is passed for it.
    """

    def __init__(
        self,
        outputs: Sequence[Tensor],
        effects: Sequence[Operation],
        given: Callable[[Tensor], bool],
        aliases: Mapping[Key, Tensor] | None = None,
        ignored: Callable[[Operation], bool] = lambda op: False,
    ) -> None:
        self._aliases, self._ignored = aliases or {}, ignored
        self.outputs = [self._resolved(each) for each in outputs]
        self.effects = list(effects)
        self.given: dict[Key, Tensor] = {}
        self.ops: list[Operation] = []
        self._guards: dict[Operation, Guard] = {}
        self._frames: dict[bytes, Key] = {}
        self._before_loops: dict[Operation, Guard] = {}
        self._collect(given)

    def inputs(self, op: Operation) -> list[Tensor]:
        """Without what a loop's last turn hands to its next."""
        return [self._resolved(each) for each in op.inputs if each.op.type != "NextIteration"]

    def control_inputs(self, op: Operation) -> list[Operation]:
        return [each for each in op.control_inputs if not self._ignored(each)]

    def earlier(self, op: Operation) -> list[Operation]:
        made = [each.op for each in self.inputs(op) if key(each) not in self.given]
        return made + self.control_inputs(op)

    def seeded(self) -> list[Operation]:
        return [op for op in self.ops if op.type in RANDOM_OPS and seeds.of(op)]

    def guard_of_op(self, op: Operation) -> Guard:
        return self._guards.get(op, frozenset())

    def guard(self, tensor: Tensor) -> Guard:
        op = tensor.op
        if op.type != "Switch" or key(tensor) in self.given:
            return self.guard_of_op(op)
        predicate = self.inputs(op)[1]
        while predicate.op.type == "Identity" and key(predicate) not in self.given:
            predicate = self.inputs(predicate.op)[0]
        return self.guard_of_op(op) | {(key(predicate), tensor.value_index)}

    def _resolved(self, tensor: Tensor) -> Tensor:
        while key(tensor) in self._aliases:
            tensor = self._aliases[key(tensor)]
        return tensor

    def _collect(self, given: Callable[[Tensor], bool]) -> None:
        def makers(tensors: Iterable[Tensor]) -> list[Operation]:
            found = []
            for tensor in tensors:
                if given(tensor):
                    self.given[key(tensor)] = tensor
                else:
                    found.append(tensor.op)
            return found

        seen = set()
        pending = [(op, False) for op in reversed([*makers(self.outputs), *self.effects])]
        while pending:
            op, is_ready = pending.pop()
            if is_ready:
                self._append(op)
            elif op not in seen:
                seen.add(op)
                check_repeatable(op)
                earlier = [*makers(self.inputs(op)), *self.control_inputs(op)]
                pending[:0] = [(each, False) for each in back_edges(op)]
                pending += [(op, True), *((each, False) for each in reversed(earlier))]

    def _append(self, op: Operation) -> None:
        guards = [self.guard(each) for each in self.inputs(op)]
        if op.type == "Merge":
            guards = [frozenset.intersection(*guards)]
        guards += map(self.guard_of_op, self.control_inputs(op))
        guard: Guard = frozenset().union(*guards)
        if op.type == "Enter":
            self._before_loops[op] = guard
            guard |= {(self._frames.setdefault(op.get_attr("frame_name"), (op, _FRAME)), 0)}
        elif op.type == "Exit":
            merge = op.inputs[0].op.inputs[0].op
            guard = self._before_loops[merge.inputs[0].op]
        elif any(index == _FRAME for (_, index), _ in guard):
            _check_nested(op)
        self._guards[op] = guard
        self.ops.append(op)


def check_repeatable(op: Operation) -> None:
    """Refuse an op whose result depends on when, how often or in what order it runs."""
    attributes = op.node_def.attr if op.type != "Const" else {}
    if op.type.startswith("TensorArray"):  # Each record has one of its own.
        return
    if op.type == "EagerPyFunc":
        raise Refused("tf.py_function runs eagerly; tf.py_func would be sped up")
    if op.type in PY_FUNCS:
        if not python_calls.is_the_programs(op):
            raise Refused(f"{describe(op)} calls Python")
    elif op.type in CALLS or op.type in _WHILES:
        for inner in ops_within(op):
            if inner.type != "Placeholder":
                check_repeatable(inner)
            if op.type in _WHILES or inner.type in RANDOM_OPS:
                _check_nested(inner)
    elif op.type not in _REPEATABLE and (
        op.op_def.is_stateful
        or op.type.startswith("Placeholder")
        or any(each.is_ref for each in op.op_def.input_arg)
        or any(each.HasField("func") or each.list.func for each in attributes.values())
    ):
        raise Refused(f"{describe(op)} keeps state")


def _check_nested(op: Operation) -> None:
    """These can be converted only where they are known to run once for each record."""
    for each in (op, *ops_within(op)):
        if each.type in RANDOM_OPS and seeds.of(each):
            raise seeds.refusal(each)
        if each.type in PY_FUNCS:
            raise Refused(f"{describe(each)} is inside a loop")


def ops_within(op: Operation) -> list[Operation]:
    """Those of the functions that it calls, however deeply."""
    graphs = called_graphs(op) if op.type in CALLS or op.type in _WHILES else []
    inner = [each for graph in graphs for each in graph.get_operations()]
    return [found for each in inner for found in (each, *ops_within(each))]


def back_edges(op: Operation) -> list[Operation]:
    return [each.op for each in op.inputs if each.op.type == "NextIteration"]


def called_graphs(op: Operation) -> list[Graph]:
    """The graph that a call runs, the true and the false one of an `If`, or those of a loop."""
    if op.type.endswith("If"):
        return list(private.get_func_graphs(op))
    shapes = [each.shape for each in op.inputs]
    names = ("cond", "body") if op.type in _WHILES else ("f",)
    return [private.get_func_graph(op, shapes, op.get_attr(each).name) for each in names]
