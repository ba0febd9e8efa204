"""A column queue's buffers give back each row once and whole, in order or evenly at random."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfcompat.inputs.queues import buffers
from tfcompat.inputs.queues.rows import Column


def length_of(n):
    return 60 if n % 31 == 0 else n % 4


def rows_for(numbers):
    numbers = np.array(numbers)
    lengths = np.array([length_of(n) for n in numbers])
    repeated = numbers.repeat(lengths)
    return [
        Column(numbers),
        Column(np.stack([repeated, -repeated], 1).astype("f"), lengths),
        Column(np.array([b"%d" % n for n in repeated], object), lengths),
        Column(np.tile(numbers[:, None], 1000)),
    ]


@pytest.mark.parametrize("is_shuffled", [False, True])
@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(steps=st.lists(st.tuples(st.integers(1, 50), st.integers(1, 50)), min_size=1, max_size=30))
def test_each_row_comes_back_once_and_whole(is_shuffled, steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(buffers, "_LEAST_SPARE_BYTES", 0)
        patch.setattr(buffers, "_REPACKED_AT_ONCE", 7)
        store, made, taken = buffers.AtRandom(10_000) if is_shuffled else buffers.InOrder(), 0, []
        for more, fewer in [*steps, (1, 10_000)]:
            store.put(rows_for(range(made, made + more)))
            made += more
            taken.append(store.take(min(fewer, store.size)))
    order = [n for rows in taken for n in rows[0].values.tolist()]
    assert (sorted(order) if is_shuffled else order) == list(range(made))
    for rows in taken:
        for got, want in zip(rows, rows_for(rows[0].values)):
            np.testing.assert_array_equal(got.values, want.values)
            np.testing.assert_array_equal(got.lengths, want.lengths)


def test_every_row_is_as_likely_to_come_first_whenever_it_was_put():
    counts = np.zeros((2, 6))
    for seed in range(3000):
        store = buffers.AtRandom(6)
        store._random = np.random.default_rng(seed)
        for part in ([0, 1, 2], [3], [4, 5]):
            store.put([Column(np.array(part))])
        counts[[0, 1], store.take(2)[0].values] += 1
    assert np.abs(counts - 500).max() < 80
