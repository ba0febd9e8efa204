"""Tests whether an op and its neighbours have a given form."""

from __future__ import annotations

import re
from typing import Callable, Container, Pattern, Sequence, Union

from tfcompat.backend import tf
from tfcompat.contrib.graph_editor.select import can_be_regex
from tfcompat.types import Operation

_Test = Callable[[Operation], object]
# A pattern for the name, the op itself or a test. True and None match any op.
_Form = Union[str, Pattern[str], Operation, _Test, bool, None]


def op_type(op_types: str | Container[str], op: Operation | None = None) -> bool | _Test:
    """Whether `op` has one of these types. Without an op, the test for that."""
    types = [op_types] if isinstance(op_types, str) else op_types
    return (lambda each: each.type in types) if op is None else op.type in types


def _as_test(form: _Form) -> _Test:
    if form is True or form is None:
        return lambda op: True
    if can_be_regex(form):
        return lambda op: re.search(form, op.name)  # type: ignore[arg-type]
    if isinstance(form, tf.Operation):
        return lambda op: op is form
    if not callable(form):
        raise ValueError(f"An op cannot be matched against {form!r}.")
    return form


def _each_fits(forms: Sequence[_Form], ops: Sequence[Operation]) -> bool:
    return len(forms) == len(ops) and all(_as_test(form)(op) for form, op in zip(forms, ops))


class OpMatcher:
    """A test of an op, to which each method adds one of its neighbours on a side, in order."""

    def __init__(self, positive_filter: _Form) -> None:
        self._tests = {"op": _as_test(positive_filter)}

    def __call__(self, op: Operation) -> bool:
        if not isinstance(op, tf.Operation):
            raise TypeError(f"Expected a tf.Operation, not {type(op)}.")
        return all(test(op) for test in self._tests.values())

    def _also(self, side: str, test: _Test) -> OpMatcher:
        if self._tests.setdefault(side, test) is not test:
            raise ValueError(f"The {side} have a form already.")
        return self

    def input_ops(self, *args: _Form) -> OpMatcher:
        return self._also("inputs", lambda op: _each_fits(args, [each.op for each in op.inputs]))

    def control_input_ops(self, *args: _Form) -> OpMatcher:
        return self._also("control inputs", lambda op: _each_fits(args, op.control_inputs))

    def output_ops(self, *args: _Form | list[_Form]) -> OpMatcher:
        """Each argument is for the users of one output."""

        def fits(op: Operation) -> bool:
            return len(args) == len(op.outputs) and all(
                _each_fits(forms if isinstance(forms, list) else [forms], tensor.consumers())
                for forms, tensor in zip(args, op.outputs)
                if forms is not None
            )

        return self._also("outputs", fits)
