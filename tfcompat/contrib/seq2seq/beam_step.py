"""One step of a beam search: score every continuation, and keep the best.

Tensors here are `[batch, beam, ...]`.
"""

from __future__ import annotations

import collections
from typing import Any

from tfcompat.backend import constant_value, nest, tf
from tfcompat.contrib.rnn.shapes import size, with_rank
from tfcompat.contrib.seq2seq.attention_wrapper import AttentionWrapperState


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
    time: Any,
    logits: Any,
    next_cell_state: Any,
    beam_state: Any,
    batch_size: Any,
    beam_width: Any,
    end_token: Any,
    length_penalty_weight: Any,
    coverage_penalty_weight: Any,
) -> tuple[Any, Any]:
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

    def inherited(value: Any, *shape: Any) -> Any:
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


def mask_probs(probs: Any, eos_token: Any, finished: Any) -> Any:
    """Log-probabilities under which a finished beam can only repeat the end token, for free."""
    zero, least = (tf.constant(value, probs.dtype) for value in (0, probs.dtype.min))
    only_end = tf.one_hot(eos_token, tf.shape(probs)[2], zero, least)
    masked = tf.where_v2(tf.expand_dims(finished, 2), only_end, probs)
    masked.set_shape(probs.shape)
    return masked


def length_penalty(sequence_lengths: Any, penalty_factor: Any) -> Any:
    """The divisor of Wu and others (2016)."""
    factor = tf.convert_to_tensor(penalty_factor, tf.float32, "penalty_factor")
    factor.set_shape(())
    if constant_value(factor) == 0:
        return 1.0
    return (5.0 + tf.cast(sequence_lengths, tf.float32)) ** factor / 6.0**factor


def penalised_scores(
    log_probs: Any,
    sequence_lengths: Any,
    length_penalty_weight: Any,
    coverage_penalty_weight: Any,
    finished: Any,
    accumulated_attention_probs: Any,
) -> Any:
    """The scores by which beams are ranked. Only finished beams pay for poor coverage."""
    dtype = log_probs.dtype
    scores = log_probs / tf.cast(length_penalty(sequence_lengths, length_penalty_weight), dtype)
    weight = with_rank(coverage_penalty_weight, (0,), "coverage_penalty_weight")
    if constant_value(weight) == 0:
        return scores
    covered = accumulated_attention_probs
    if covered is None:
        raise ValueError("A coverage penalty needs `accumulated_attention_probs`.")
    # Padding gets no attention at all, and costs nothing.
    covered = tf.where(tf.equal(covered, 0), tf.ones_like(covered), tf.minimum(covered, 1))
    penalty = tf.reduce_sum(tf.log(covered), 2) * tf.cast(finished, dtype)
    return scores + (tf.cast(weight, dtype) * penalty)[:, :, None]


def get_attention_probs(next_cell_state: Any, coverage_penalty_weight: Any) -> Any:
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


def attention_probs_from_attn_state(attention_state: Any) -> Any:
    """The mean alignments of one layer's mechanisms."""
    return _mean(nest.flatten(attention_state.alignments))


def _attends(state: Any) -> bool:
    return isinstance(state, AttentionWrapperState)


def _mean(tensors: list[Any]) -> Any:
    return tensors[0] if len(tensors) == 1 else tf.add_n(tensors) / len(tensors)


def _static(count: Any) -> Any:
    return constant_value(count) if tf.is_tensor(count) else count


def known_rank(t: Any) -> int:
    if t.shape.ndims is None:
        raise ValueError(f"A beam search needs to know the rank of {t}.")
    return t.shape.ndims


def gather_beams(
    gather_indices: Any,
    gather_from: Any,
    batch_size: Any,
    range_size: Any,
    gather_shape: list[Any],
    name: str | None = None,
) -> Any:
    """Picks within each row's `range_size` entries, once `gather_from` has `gather_shape`."""
    with tf.name_scope(name, "tensor_gather_helper"):
        places = gather_indices + range_size * tf.range(batch_size)[:, None]
        picked = tf.gather(tf.reshape(gather_from, gather_shape), tf.reshape(places, [-1]))
        # A flat gather leaves one number a beam. Any other keeps the whole of each beam's value.
        kept = slice(2 if len(gather_shape) == 1 else None)
        picked = tf.reshape(picked, tf.shape(gather_from)[kept])
        picked.set_shape([_static(batch_size), *gather_from.shape.as_list()[kept][1:]])
        return picked


def gather_if_beamed(
    gather_indices: Any, gather_from: Any, batch_size: Any, range_size: Any, gather_shape: list[Any]
) -> Any:
    """`gather_beams`, except for arrays and for values that all the beams share."""
    if isinstance(gather_from, tf.TensorArray) or known_rank(gather_from) < len(gather_shape):
        return gather_from
    return gather_beams(gather_indices, gather_from, batch_size, range_size, gather_shape)
