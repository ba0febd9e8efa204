"""One step of a beam search: score every continuation, and keep the best.

Tensors here are `[batch, beam, ...]`.
"""

from __future__ import annotations

import collections

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import constant_value, nest, tf
from tfcompat.contrib.rnn.shapes import size, with_rank
from tfcompat.contrib.seq2seq.attention_wrapper import AttentionWrapperState
from tfcompat.types import Structure, Tensor, TensorLike


class BeamSearchDecoderState(
    collections.namedtuple(
        "BeamSearchDecoderState",
        "cell_state log_probs finished lengths accumulated_attention_probs",
    )
):
    """The last field is `()` unless there is a coverage penalty."""


class BeamSearchDecoderOutput(
    collections.namedtuple("BeamSearchDecoderOutput", "scores predicted_ids parent_ids")
):
    """Each beam's score and newest id, and its place at the step before."""


def beam_search_step(
    time: Tensor,
    logits: Tensor,
    next_cell_state: Structure,
    beam_state: BeamSearchDecoderState,
    batch_size: TensorLike,
    beam_width: int,
    end_token: TensorLike,
    length_penalty_weight: TensorLike,
    coverage_penalty_weight: TensorLike,
) -> tuple[BeamSearchDecoderOutput, BeamSearchDecoderState]:
    """The output and the next state, given each beam's logits and cell state."""
    finished, words = beam_state.finished, size(logits, -1)
    running = tf.logical_not(finished)
    step = mask_probs(tf.nn.log_softmax(logits), end_token, finished)
    log_probs = beam_state.log_probs[:, :, None] + step

    # The penalty does not count the end token in a length, although the state does.
    growth = tf.cast(running, tf.int64)
    counted = 1 - tf.one_hot(end_token, words, dtype=tf.int64)
    lengths = beam_state.lengths[:, :, None] + growth[:, :, None] * counted
    covered = get_attention_probs(next_cell_state, coverage_penalty_weight)
    if covered is not None:
        covered *= tf.cast(running, covered.dtype)[:, :, None]
        covered += beam_state.accumulated_attention_probs
    scores = penalised_scores(
        log_probs, lengths, length_penalty_weight, coverage_penalty_weight, finished, covered
    )

    best, choices = tf.nn.top_k(tf.reshape(scores, [batch_size, -1]), beam_width)
    for each in (best, choices):
        each.set_shape([_static(batch_size), beam_width])
    ids, parents = choices % words, choices // words

    def inherited(value: Tensor | tf.TensorArray, *shape: TensorLike) -> Tensor | tf.TensorArray:
        return gather_if_beamed(parents, value, batch_size, beam_width, [*shape, -1])

    rows = batch_size * beam_width
    state = BeamSearchDecoderState(
        nest.map_structure(lambda part: inherited(part, rows), next_cell_state),
        gather_beams(choices, log_probs, batch_size, beam_width * words, [-1]),
        tf.logical_or(inherited(finished), tf.equal(ids, end_token)),
        inherited(beam_state.lengths + growth),
        () if covered is None else inherited(covered, rows),
    )
    return BeamSearchDecoderOutput(best, ids, parents), state


def mask_probs(probs: Tensor, eos_token: TensorLike, finished: Tensor) -> Tensor:
    """Log-probabilities in which a finished beam gives the end token a probability of 1."""
    zero, least = (tf.constant(value, probs.dtype) for value in (0, probs.dtype.min))
    only_end = tf.one_hot(eos_token, tf.shape(probs)[2], zero, least)
    return shaped(tf.where_v2(tf.expand_dims(finished, 2), only_end, probs), probs.shape)


def length_penalty(sequence_lengths: TensorLike, penalty_factor: TensorLike) -> TensorLike:
    """The length penalty of Wu and others (2016), which divides the log-probabilities."""
    factor = shaped(tf.convert_to_tensor(penalty_factor, tf.float32, "penalty_factor"), ())
    if constant_value(factor) == 0:
        return 1.0
    return (5.0 + tf.cast(sequence_lengths, tf.float32)) ** factor / 6.0**factor


def penalised_scores(
    log_probs: Tensor,
    sequence_lengths: TensorLike,
    length_penalty_weight: TensorLike,
    coverage_penalty_weight: TensorLike,
    finished: Tensor,
    accumulated_attention_probs: Tensor | None,
) -> Tensor:
    """The scores by which beams are ranked. Only finished beams pay for poor coverage."""
    dtype = log_probs.dtype
    scores = log_probs / tf.cast(length_penalty(sequence_lengths, length_penalty_weight), dtype)
    weight = with_rank(coverage_penalty_weight, (0,), "coverage_penalty_weight")
    if constant_value(weight) == 0:
        return scores
    covered = accumulated_attention_probs
    if covered is None:
        raise ValueError("A coverage penalty needs `accumulated_attention_probs`.")
    # Padding gets no attention at all, and must not add to the penalty.
    covered = tf.where(tf.equal(covered, 0), tf.ones_like(covered), tf.minimum(covered, 1))
    penalty = tf.reduce_sum(tf.log(covered), 2) * tf.cast(finished, dtype)
    return scores + (tf.cast(weight, dtype) * penalty)[:, :, None]


def get_attention_probs(
    next_cell_state: Structure, coverage_penalty_weight: TensorLike
) -> Tensor | None:
    """The mean alignments of the attentional layers, or None if no penalty needs them."""
    if not tf.is_tensor(coverage_penalty_weight) and coverage_penalty_weight == 0:
        return None
    layers = [next_cell_state]
    if isinstance(next_cell_state, tuple) and not _attends(next_cell_state):
        layers = list(next_cell_state)
    found = [attention_probs_from_attn_state(each) for each in layers if _attends(each)]
    if not found:
        raise ValueError("A `coverage_penalty_weight` needs a cell with an AttentionWrapper.")
    return _mean(found)


def attention_probs_from_attn_state(attention_state: AttentionWrapperState) -> Tensor:
    """The mean alignments of one layer's mechanisms."""
    return _mean(nest.flatten(attention_state.alignments))


def _attends(state: Structure) -> bool:
    return isinstance(state, AttentionWrapperState)


def _mean(tensors: list[Tensor]) -> Tensor:
    return tensors[0] if len(tensors) == 1 else tf.add_n(tensors) / len(tensors)


def _static(count: TensorLike) -> int | None:
    return constant_value(count) if tf.is_tensor(count) else count


def known_rank(t: Tensor) -> int:
    if t.shape.ndims is None:
        raise ValueError(f"A beam search needs to know the rank of {t}.")
    return t.shape.ndims


def gather_beams(
    gather_indices: Tensor,
    gather_from: Tensor,
    batch_size: TensorLike,
    range_size: TensorLike,
    gather_shape: list[TensorLike],
    name: str | None = None,
) -> Tensor:
    """Picks within each row's `range_size` entries, once `gather_from` has `gather_shape`."""
    with tf.name_scope(name, "tensor_gather_helper"):
        places = gather_indices + range_size * tf.range(batch_size)[:, None]
        picked = tf.gather(tf.reshape(gather_from, gather_shape), tf.reshape(places, [-1]))
        # A flat gather leaves one number a beam. Any other keeps the whole of each beam's value.
        kept = slice(2 if len(gather_shape) == 1 else None)
        picked = tf.reshape(picked, tf.shape(gather_from)[kept])
        return shaped(picked, [_static(batch_size), *gather_from.shape.as_list()[kept][1:]])


def gather_if_beamed(
    gather_indices: Tensor,
    gather_from: Tensor | tf.TensorArray,
    batch_size: TensorLike,
    range_size: TensorLike,
    gather_shape: list[TensorLike],
) -> Tensor | tf.TensorArray:
    """`gather_beams`, except for arrays and for values that all the beams share."""
    if isinstance(gather_from, tf.TensorArray) or known_rank(gather_from) < len(gather_shape):
        return gather_from
    return gather_beams(gather_indices, gather_from, batch_size, range_size, gather_shape)
