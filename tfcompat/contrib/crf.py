"""Linear-chain conditional random fields.

Unary scores are `[batch, time, tags]`, and `transition_params[i, j]` scores tag j after tag i.
"""

from __future__ import annotations

from typing import Callable

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.companions.cells import RNNCell
from tfcompat.contrib.attributes import field
from tfcompat.contrib.rnn.shapes import static_size
from tfcompat.types import Array, Scope, Structure, Tensor, TensorLike


class _TransitionCell(RNNCell):
    """Its state has one score for each tag."""

    def __init__(self, transition_params: TensorLike) -> None:
        super().__init__()
        self._transition_params = tf.expand_dims(transition_params, 0)
        self._num_tags = static_size(self._transition_params, 1)

    state_size = field("num_tags")
    output_size = field("num_tags")

    def _moves(self, state: Tensor) -> Tensor:
        """The score of each move, as `[batch, from, to]`."""
        return tf.expand_dims(state, 2) + self._transition_params


class CrfForwardRnnCell(_TransitionCell):
    """One step of the forward algorithm."""

    def __call__(
        self, inputs: Tensor, state: Tensor, scope: Scope | None = None
    ) -> tuple[Tensor, Tensor]:
        alphas = inputs + tf.reduce_logsumexp(self._moves(state), 1)
        return alphas, alphas


class CrfDecodeForwardRnnCell(_TransitionCell):
    """One step of Viterbi's algorithm. It outputs the best predecessor of each tag."""

    def __call__(
        self, inputs: Tensor, state: Tensor, scope: Scope | None = None
    ) -> tuple[Tensor, Tensor]:
        moves = self._moves(state)
        return tf.argmax(moves, 1, output_type=tf.int32), inputs + tf.reduce_max(moves, 1)


class CrfDecodeBackwardRnnCell(RNNCell):
    """Follows one step of back pointers from the tag in its state."""

    def __init__(self, num_tags: int) -> None:
        super().__init__()
        self._num_tags = num_tags

    @property
    def state_size(self) -> int:
        return 1

    @property
    def output_size(self) -> int:
        return 1

    def __call__(
        self, inputs: Tensor, state: Tensor, scope: Scope | None = None
    ) -> tuple[Tensor, Tensor]:
        rows = tf.range(tf.shape(inputs)[0])
        tags = tf.gather_nd(inputs, tf.stack([rows, state[:, 0]], 1))[:, None]
        return tags, tags


def crf_unary_score(
    tag_indices: TensorLike, sequence_lengths: TensorLike, inputs: TensorLike
) -> Tensor:
    """The sum of each sequence's scores for its own tags."""
    shape = tf.shape(inputs)
    starts = tf.reshape(tf.range(shape[0] * shape[1]) * shape[2], shape[:2])
    scores = tf.gather(tf.reshape(inputs, [-1]), starts + tf.cast(tag_indices, tf.int32))
    return _sum_of_first(scores, sequence_lengths)


def crf_binary_score(
    tag_indices: TensorLike, sequence_lengths: TensorLike, transition_params: TensorLike
) -> Tensor:
    """The sum of each sequence's scores for its own transitions."""
    tags = tf.cast(tag_indices, tf.int32)
    moves = tags[:, :-1] * tf.shape(transition_params)[0] + tags[:, 1:]
    scores = tf.gather(tf.reshape(transition_params, [-1]), moves)
    return _sum_of_first(scores, _moves_in(sequence_lengths))


def crf_sequence_score(
    inputs: TensorLike,
    tag_indices: TensorLike,
    sequence_lengths: TensorLike,
    transition_params: TensorLike,
) -> Tensor:
    """The unnormalised score of each sequence of tags."""
    inputs = tf.convert_to_tensor(inputs)
    unary = crf_unary_score(tag_indices, sequence_lengths, inputs)
    if static_size(inputs, 1) == 1:
        return unary
    return unary + crf_binary_score(tag_indices, sequence_lengths, transition_params)


def crf_multitag_sequence_score(
    inputs: TensorLike,
    tag_bitmap: TensorLike,
    sequence_lengths: TensorLike,
    transition_params: TensorLike,
) -> Tensor:
    """The unnormalised score of all the sequences whose tags `tag_bitmap` allows."""
    inputs = tf.convert_to_tensor(inputs)
    allowed = tf.where(tag_bitmap, inputs, tf.zeros_like(inputs) - np.inf)
    return _by_length(
        inputs,
        lambda: tf.reduce_logsumexp(allowed, [1, 2]),
        lambda: crf_log_norm(allowed, sequence_lengths, transition_params),
    )


def crf_log_norm(
    inputs: TensorLike, sequence_lengths: TensorLike, transition_params: TensorLike
) -> Tensor:
    """The log of the partition function. That of an empty sequence is 0."""
    inputs = tf.convert_to_tensor(inputs)
    first = inputs[:, 0]

    def last_alphas() -> Tensor:
        cell = CrfForwardRnnCell(transition_params)
        return tf.nn.dynamic_rnn(cell, inputs[:, 1:], _moves_in(sequence_lengths), first)[1]

    norm = tf.reduce_logsumexp(_by_length(inputs, lambda: first, last_alphas), 1)
    return tf.where(tf.greater(sequence_lengths, 0), norm, tf.zeros_like(norm))


def crf_log_likelihood(
    inputs: TensorLike,
    tag_indices: TensorLike,
    sequence_lengths: TensorLike,
    transition_params: TensorLike | None = None,
) -> tuple[Tensor, Tensor]:
    """The log-likelihood of each sequence, and the transitions: by default, a new variable."""
    inputs = tf.convert_to_tensor(inputs)
    if transition_params is None:
        transition_params = tf.get_variable("transitions", [static_size(inputs, 2)] * 2)
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


def crf_decode(
    potentials: TensorLike, transition_params: TensorLike, sequence_length: TensorLike
) -> tuple[Tensor, Tensor]:
    """The best tags for each sequence, and their score."""
    potentials = tf.convert_to_tensor(potentials)
    first = potentials[:, 0]

    def best_last(scores: Tensor) -> tuple[Tensor, Tensor]:
        return tf.argmax(scores, 1, output_type=tf.int32)[:, None], tf.reduce_max(scores, 1)

    def best_path() -> tuple[Tensor, Tensor]:
        moves = _moves_in(sequence_length)
        forward = CrfDecodeForwardRnnCell(transition_params)
        pointers, scores = tf.nn.dynamic_rnn(forward, potentials[:, 1:], moves, first, tf.int32)
        last, score = best_last(scores)
        backward = CrfDecodeBackwardRnnCell(static_size(potentials, 2))
        pointers = tf.reverse_sequence(pointers, moves, seq_axis=1)
        earlier, _ = tf.nn.dynamic_rnn(backward, pointers, moves, last, tf.int32)
        backwards = tf.concat([last, earlier[:, :, 0]], 1)
        return tf.reverse_sequence(backwards, sequence_length, seq_axis=1), score

    return _by_length(potentials, lambda: best_last(first), best_path)


def viterbi_decode(score: Array, transition_params: Array) -> tuple[list[int], Array]:
    """The best tags for one `[time, tags]` NumPy array, and their score."""
    score = np.asarray(score)
    best, pointers = score[0], []
    for unary in score[1:]:
        moves = best[:, None] + np.asarray(transition_params)
        pointers.append(moves.argmax(0))
        best = (unary + moves.max(0)).astype(score.dtype)
    # Python's integers print as NumPy's did before NumPy 2.
    tags = [int(best.argmax())]
    for step in reversed(pointers):
        tags.append(int(step[tags[-1]]))
    return tags[::-1], best.max()


def _moves_in(lengths: TensorLike) -> Tensor:
    return tf.maximum(tf.convert_to_tensor(lengths) - 1, 0)


def _sum_of_first(scores: Tensor, counts: TensorLike) -> Tensor:
    mask = tf.sequence_mask(counts, tf.shape(scores)[1], scores.dtype)
    sums = tf.reduce_sum(scores * mask, 1)
    # Set the rank, because tags often come from a placeholder without a shape.
    return shaped(sums, [None])


def _by_length(
    inputs: Tensor, one_step: Callable[[], Structure], longer: Callable[[], Structure]
) -> Structure:
    """`one_step()` for one time step, or else `longer()`: `dynamic_rnn` cannot run zero steps."""
    steps = static_size(inputs, 1)
    if steps is None:
        return tf.cond(tf.equal(tf.shape(inputs)[1], 1), one_step, longer)
    return one_step() if steps == 1 else longer()
