"""The parts of `tfcompat compare` that need no reference."""

import os

import numpy as np
import pytest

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
