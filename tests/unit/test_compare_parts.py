"""The parts of `tfcompat compare` that need no reference."""

import ast
import os
from pathlib import Path

import numpy as np
import pytest

from tfcompat.compare import inside, lowering
from tfcompat.compare.closeness import Tolerance, difference, pairs
from tfcompat.compare.inside.sets import in_order
from tfcompat.compare.inside.wire import Wire


@pytest.mark.parametrize(
    "theirs, ours, agree",
    [
        ([100.0, 0.0], [100.001, 0.001], True),
        ([1.0], [1.001], False),
        ([-1e9, 1.0, 1.0], [-1e9, 1.0, 2.0], False),
        ([np.nan, np.inf], [np.nan, np.inf], True),
        ([1.0], [np.nan], False),
        ([np.inf], [1.0], False),
        ([10**6], [10**6 + 1], False),
        ([1.0], [[1.0]], False),
    ],
)
def test_what_counts_as_close(theirs, ours, agree):
    assert Tolerance(1e-4, 1e-5).allows(np.array(theirs), np.array(ours)) is agree


def test_text_is_shown_as_text():
    theirs, ours = (np.array([b"a", each.encode()], object) for each in ("né", "no\n"))
    found = difference("words", "", theirs, ours).found
    assert (found["theirs"], found["ours"]) == ("'né'", "'no\\n'")


def test_tensors_pair_by_line_then_name_then_order():
    theirs = [("w", "a:1", "f", ""), ("Variable", "a:1", "f", ""), ("x", "a:2", "f", "")]
    ours = [("m", "a:1", "f", ""), ("w", "a:1", "f", ""), ("x", "a:3", "f", "")]
    by_name, in_turn = pairs(theirs, ours, are_named=True), pairs(theirs, ours)
    assert [(a[0], b[0]) for a, b in by_name] == [("w", "w"), ("Variable", "m")]
    assert [(a[0], b[0]) for a, b in in_turn] == [("w", "m"), ("Variable", "w")]


def test_a_set_of_words_keeps_one_order():
    assert list(in_order(set("hgfedcb")) - {"c"} | {"a"}) == list("abdefgh")


def test_arrays_cross_the_wire():
    wire = Wire(*os.pipe())
    sent = [np.float32(2), np.zeros((0, 3)), np.array([[b"a\0"]], object), np.eye(2)[::-1] > 0]
    wire.send({"values": sent})
    for before, after in zip(sent, wire.receive()["values"]):
        assert (after.dtype, after.shape) == (before.dtype, before.shape)
        assert after.tolist() == before.tolist()


def only_python_3(source):
    """The lines with syntax that Python 2.7 lacks."""
    for node in ast.walk(ast.parse(source)):
        fields = vars(node)
        is_new = isinstance(node, (ast.AnnAssign, ast.JoinedStr, ast.Nonlocal, ast.YieldFrom))
        is_new |= any(map(fields.get, ["annotation", "returns", "kwonlyargs", "cause"]))
        is_new |= isinstance(node, ast.ClassDef) and bool(node.keywords)
        is_new |= None in fields.get("keys", ()) or isinstance(fields.get("op"), ast.MatMult)
        early = fields.get("elts", [])
        if isinstance(node, ast.Call):
            early = node.args[:-1]
            is_new |= any(each.arg is None for each in node.keywords[:-1])
            is_new |= getattr(node.func, "id", "") == "super" and not node.args
        if is_new or any(isinstance(each, ast.Starred) for each in early):
            yield fields.get("lineno", 0)


def test_what_the_reference_loads_is_python_2_once_lowered():
    for file in Path(inside.__file__).parent.glob("*.py"):
        assert list(only_python_3(lowering.lowered(file.read_text("utf-8")))) == [], file


@pytest.mark.parametrize("source", ["[*a]", "{**a}", "f(*a, b)", "super().f()", "a: int = 1"])
def test_syntax_of_python_3_is_noticed(source):
    assert list(only_python_3(source)) == [1]


def test_lowered_code_means_the_same():
    source = """
def f(a: int, *b: str, **c: "x",) -> list:
    d: dict = {"k": [a]}
    yield from [f"{{{d['k'][0:1]}}} {b[0]!r:>5}'"]
"""
    spaces = {}, {}
    exec(source, spaces[0])
    exec(lowering.lowered(source), spaces[1])
    assert [list(each["f"](1, "x")) for each in spaces] == [["{[1]}   'x''"]] * 2
    assert list(only_python_3(lowering.lowered(source))) == []
