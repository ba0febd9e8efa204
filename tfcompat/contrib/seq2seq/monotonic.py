"""Attention that only moves forward through the memory (Raffel and others, 2017)."""

from __future__ import annotations

import functools
from typing import Callable

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.contrib.seq2seq.attention import (
    BaseAttentionMechanism,
    bahdanau_score,
    luong_score,
    projection,
)
from tfcompat.types import DType, Structure, Tensor, TensorLike

_LEAST_DIVISOR = 1e-10


def safe_cumprod(x: TensorLike, *args: object, **kwargs: object) -> Tensor:
    """`tf.cumprod` of probabilities, taken in logs so that its gradient stays finite."""
    with tf.name_scope(None, "SafeCumprod", [x]):
        x = tf.convert_to_tensor(x, name="x")
        positive = tf.clip_by_value(x, np.finfo(x.dtype.as_numpy_dtype).tiny, 1)
        return tf.exp(tf.cumsum(tf.log(positive), *args, **kwargs))


def monotonic_attention(
    p_choose_i: TensorLike, previous_attention: TensorLike, mode: str
) -> Tensor:
    """Where attention stops, given where it was and its chance of stopping at each place.

    "recursive" is exact, "parallel" is its closed form, and "hard" is for chances of 0 or 1.
    """
    stop = tf.convert_to_tensor(p_choose_i, name="p_choose_i")
    before = tf.convert_to_tensor(previous_attention, name="previous_attention")
    if mode == "hard":
        stop *= tf.cumsum(before, 1)
        return stop * tf.cumprod(1 - stop, 1, exclusive=True)
    if mode == "parallel":
        passed = safe_cumprod(1 - stop, axis=1, exclusive=True)
        return stop * passed * tf.cumsum(before / tf.clip_by_value(passed, _LEAST_DIVISOR, 1), 1)
    if mode == "recursive":
        moved_on = tf.pad(1 - stop[:, :-1], [[0, 0], [1, 0]])
        nowhere = tf.zeros_like(stop[:, 0])

        def reach(reached: Tensor, place: tuple[Tensor, Tensor]) -> Tensor:
            return shaped(reached * place[0] + place[1], nowhere.shape)

        places = tf.transpose(moved_on), tf.transpose(before)
        return stop * tf.transpose(tf.scan(reach, places, nowhere))
    raise ValueError(f"There is no mode {mode!r}. Choose 'hard', 'parallel' or 'recursive'.")


def monotonic_probability(
    score: Tensor,
    previous_alignments: Tensor,
    sigmoid_noise: float,
    mode: str,
    seed: int | None = None,
) -> Tensor:
    """Turns scores into alignments. Noise pushes training towards clear choices."""
    if sigmoid_noise > 0:
        score += sigmoid_noise * tf.random_normal(tf.shape(score), dtype=score.dtype, seed=seed)
    stop = tf.cast(score > 0, score.dtype) if mode == "hard" else tf.sigmoid(score)
    return monotonic_attention(stop, previous_alignments, mode)


class BaseMonotonicAttentionMechanism(BaseAttentionMechanism):
    """Starts with all its attention on the first place."""

    _score_bias_init: TensorLike

    def initial_alignments(self, batch_size: TensorLike, dtype: DType) -> Tensor:
        return tf.one_hot(tf.zeros([batch_size], tf.int32), self._alignments_size, dtype=dtype)

    def _biased(self, score: Tensor) -> Tensor:
        start = self._score_bias_init
        return score + tf.get_variable("attention_score_bias", dtype=score.dtype, initializer=start)


def _probability_fn(
    noise: float, seed: int | None, mode: str
) -> Callable[[Tensor, Tensor], Tensor]:
    return functools.partial(monotonic_probability, sigmoid_noise=noise, mode=mode, seed=seed)


class BahdanauMonotonicAttention(BaseMonotonicAttentionMechanism):
    """Monotonic attention with an additive score."""

    def __init__(
        self,
        num_units: int,
        memory: Structure,
        memory_sequence_length: TensorLike | None = None,
        normalize: bool = False,
        score_mask_value: TensorLike | None = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: TensorLike = 0.0,
        mode: str = "parallel",
        dtype: DType | None = None,
        name: str = "BahdanauMonotonicAttention",
    ) -> None:
        super().__init__(
            projection(num_units, "query_layer", dtype),
            memory,
            _probability_fn(sigmoid_noise, sigmoid_noise_seed, mode),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._normalize = normalize
        self._score_bias_init = score_bias_init
        self._name = name

    def __call__(self, query: Tensor, state: Structure) -> tuple[Tensor, Tensor]:
        with tf.variable_scope(None, "bahdanau_monotonic_attention", [query]):
            score = bahdanau_score(self._projected(query), self._keys, self._normalize)
            score = self._biased(score)
        return self._aligned(score, state)


class LuongMonotonicAttention(BaseMonotonicAttentionMechanism):
    """Monotonic attention with a multiplicative score."""

    def __init__(
        self,
        num_units: int,
        memory: Structure,
        memory_sequence_length: TensorLike | None = None,
        scale: bool = False,
        score_mask_value: TensorLike | None = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: TensorLike = 0.0,
        mode: str = "parallel",
        dtype: DType | None = None,
        name: str = "LuongMonotonicAttention",
    ) -> None:
        super().__init__(
            None,
            memory,
            _probability_fn(sigmoid_noise, sigmoid_noise_seed, mode),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._scale = scale
        self._score_bias_init = score_bias_init
        self._name = name

    def __call__(self, query: Tensor, state: Structure) -> tuple[Tensor, Tensor]:
        with tf.variable_scope(None, "luong_monotonic_attention", [query]):
            score = self._biased(luong_score(query, self._keys, self._scale))
        return self._aligned(score, state)
