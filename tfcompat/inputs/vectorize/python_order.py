"""Which `py_func`s of a program can be called for a whole chunk, and which must be in the loop."""

from __future__ import annotations

from typing import Collection

from tfcompat.inputs.vectorize.program import (
    CALLS,
    PY_FUNCS,
    RANDOM_OPS,
    READS_VARIABLES,
    Key,
    Program,
    key,
    ops_within,
)
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Operation


def callers(program: Program) -> list[Operation]:
    """The `py_func`s, and the ops that have one in a branch."""
    return [op for op in program.ops if _within(op, PY_FUNCS)]


def taking_turns(program: Program, threads: int) -> list[Operation]:
    """Functions may share state, and with one thread the program can see their order."""
    stateful = [op for op in program.ops if _within(op, ["PyFunc"])]
    if stateful:
        _refuse_what_cannot_be_replayed(program, stateful)
    count = sum(len(_within(op, ["PyFunc"])) for op in stateful)
    return stateful if threads == 1 and count > 1 else []


def drawn_into(program: Program, looped: Collection[Operation]) -> list[Operation]:
    """Those that give the loop something of unknown rank, whose shape may vary."""
    feeding = set(looped)
    for op in reversed(program.ops):
        if op in feeding:
            feeding.update(each.op for each in program.inputs(op) if each.shape.ndims is None)
    for op in callers(program):
        if op in looped and op.type in CALLS:
            inner = describe(_within(op, PY_FUNCS)[0])
            raise Refused(f"{inner} is in a branch that must run once for each record")
    return [op for op in feeding if op.type in PY_FUNCS and op not in looped]


def origins(program: Program, outputs: Collection[Key]) -> set[Key]:
    """`outputs`, and the tensors of which they are plain copies."""
    found = set(outputs)
    for op in reversed(program.ops):
        if op.type == "Identity" and (op, 0) in found:
            found.add(key(program.inputs(op)[0]))
    return found


def _refuse_what_cannot_be_replayed(program: Program, stateful: list[Operation]) -> None:
    """A call is found again by its arguments, so a second run must give it the same ones."""
    changing = RANDOM_OPS | READS_VARIABLES
    causes: dict[Operation, Operation] = {}
    for op in program.ops:
        found = [causes[each] for each in program.earlier(op) if each in causes]
        found += [each.op for each in program.inputs(op) if _reads_a_reference(each.op)]
        found += _within(op, changing)
        if found and op in stateful:
            raise Refused(
                f"{describe(_within(op, PY_FUNCS)[0])} depends on {describe(found[0])}; "
                "with stateful=False it would be sped up"
            )
        causes.update({op: found[0]} if found else {})


def _reads_a_reference(op: Operation) -> bool:
    return bool(op.type == "Identity" and op.inputs[0].op.type == "VariableV2")


def _within(op: Operation, types: Collection[str]) -> list[Operation]:
    return [each for each in (op, *ops_within(op)) if each.type in types]
