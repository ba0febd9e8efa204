"""Pairs rows with columns, nearest first."""

from __future__ import annotations

import heapq
from typing import NamedTuple

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Array, Tensor, TensorLike


class BipartiteMatch(NamedTuple):
    row_to_col_match_indices: Tensor
    col_to_row_match_indices: Tensor


class _Distance(float):
    """Compares by value alone. A heap then breaks ties as the one in 1.13.1's kernel did."""

    place: tuple[int, ...]


def _greedy(distances: Array, valid_rows: int, top_k: int) -> tuple[Array, Array]:
    heap: list[_Distance] = []
    for place, value in np.ndenumerate(distances[:valid_rows]):
        distance = _Distance(value)
        distance.place = place
        heapq.heappush(heap, distance)
    column_of, row_of = (np.full(size, -1, np.int32) for size in distances.shape)
    wanted = min(valid_rows, len(row_of), top_k if top_k > 0 else valid_rows)
    while wanted:
        row, column = heapq.heappop(heap).place
        if column_of[row] < 0 and row_of[column] < 0:
            column_of[row], row_of[column] = column, row
            wanted -= 1
    return column_of, row_of


def bipartite_match(
    distance_mat: TensorLike,
    num_valid_rows: TensorLike,
    top_k: int = -1,
    name: str = "bipartite_match",
) -> BipartiteMatch:
    """The column of each row and the row of each column, or -1. A negative limit is no limit."""
    with tf.name_scope(name):
        distances = tf.convert_to_tensor(distance_mat, tf.float32)
        distances.shape.assert_has_rank(2)
        limit = tf.reshape(tf.convert_to_tensor(num_valid_rows, tf.float32), [])
        rows = tf.shape(distances)[0]
        valid = tf.where(limit < 0, rows, tf.cast(limit + 0.1, tf.int32))
        is_sound = tf.equal(tf.rank(distances), 2) & (valid <= rows)
        problem = "distance_mat must be a matrix with at least num_valid_rows rows."
        with tf.control_dependencies([tf.Assert(is_sound, [problem, tf.shape(distances), valid])]):
            found = tf.py_func(
                lambda matrix, count: _greedy(matrix, int(count), top_k),
                [tf.stop_gradient(distances), valid],
                [tf.int32, tf.int32],
            )
        return BipartiteMatch(*(tf.reshape(each, [-1]) for each in found))
