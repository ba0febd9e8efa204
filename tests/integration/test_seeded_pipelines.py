"""Sped-up pipelines keep the numbers of an op's own seed, and repeat under the graph's seed."""

from unittest import mock

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record
from tests.support.per_record import assert_same, both_ways, examples, read, write
from tfcompat.inputs.queues.chunk_worker import ChunkWorker

pytestmark = per_record.needs_the_engine


def number(record):
    return tf.parse_single_example(record, {"n": tf.FixedLenFeature([], tf.int64)})["n"]


def draws(seed=None):
    return [
        tf.random_uniform([], seed=seed),
        tf.random_uniform([2, 3], dtype=tf.float64, seed=seed),
        tf.random_uniform([3], 0, 2**30, tf.int32, seed=seed),
        tf.random_uniform([3], 0, 2**30, tf.int64, seed=seed),
        tf.random_normal([5], seed=seed),
        tf.truncated_normal([5], seed=seed),
        tf.truncated_normal([3], dtype=tf.float64, seed=seed),
    ]


def batched(row, capacity=20):
    return tf.train.batch(row, 4, capacity=capacity, allow_smaller_final_batch=True)


@pytest.mark.parametrize("graph_seed, eagerly", [(None, False), (7, False), (None, True)])
@pytest.mark.parametrize("bad", [None, 37])
def test_an_ops_own_seed_gives_the_same_numbers(graph_seed, eagerly, bad, tmp_path):
    path = write(tmp_path / "rows.tfr", examples(60, bad=bad))

    def build():
        tf.set_random_seed(graph_seed)
        row = [number(read(path)), *draws(1), *draws(1)]
        return lambda: batched(row)

    got, want, said = both_ways(build, eagerly)
    assert said == ["sped up"]
    assert_same(got, want)


def test_records_that_fail_only_together_keep_their_numbers(tmp_path):
    path = write(tmp_path / "rows.tfr", [bytes(range(n % 3 + 4)) for n in range(200)])

    def build():
        head = tf.reshape(tf.decode_raw(read(path), tf.uint8)[:4], [2, 2])
        return lambda: batched([head, *draws(5)])

    got, want, _ = both_ways(build)
    assert len(want) == 50
    assert_same(got, want)


def test_a_seeded_op_in_a_branch_is_left_alone(tmp_path):
    path = write(tmp_path / "rows.tfr", examples(30))

    def build():
        is_odd = number(read(path)) % 2 > 0
        row = tf.cond(is_odd, lambda: tf.random_uniform([], seed=2), lambda: 0.0)
        return lambda: batched([row])

    got, want, (said,) = both_ways(build)
    assert said.startswith("not sped up: tf.random_uniform at test_seeded_pipelines.py:")
    assert_same(got, want)


def test_a_graph_seed_repeats_whatever_the_size_of_the_chunks(tmp_path):
    path = write(tmp_path / "rows.tfr", examples(60))

    def run(seed, size):
        with per_record.engine() as said, tfcompat.graph():
            tf.set_random_seed(seed)
            n = tf.to_int32(number(read(path)))
            row = [*draws(), tf.random_uniform([], n, n + 2**30, tf.int32)]
            row.append(tf.cond(n % 2 > 0, lambda: tf.random_normal([]), lambda: tf.to_float(n)))
            row.append(tf.reduce_max(tf.random_uniform([n % 3 + 1])))
            with mock.patch.object(ChunkWorker, "_allowance", lambda _: size):
                batches = per_record.drain(batched(row))
        assert "not sped up" not in said[0]
        return [np.concatenate(each) for each in zip(*batches)]

    first = run(1, 3)
    assert_same(run(1, 16), first)
    for ours, other in zip(first, run(2, 3)):
        assert len(np.unique(ours)) == ours.size
        assert not np.array_equal(ours, other)
