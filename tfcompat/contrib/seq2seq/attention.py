"""Attention mechanisms, which score a query against a `[batch, time, depth]` memory."""

from __future__ import annotations

import math
from typing import Callable

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import nest, tf
from tfcompat.companions.cells import zero_state_tensors
from tfcompat.companions.keras import layers
from tfcompat.contrib.attributes import field
from tfcompat.contrib.rnn.shapes import size, static_size
from tfcompat.contrib.seq2seq.arguments import optional_layer
from tfcompat.types import DType, Layer, Sizes, Structure, Tensor, TensorFn, TensorLike


class AttentionMechanism:
    """Called with a query and a state, it returns alignments and the next state."""

    @property
    def alignments_size(self) -> int | Tensor:
        raise NotImplementedError

    @property
    def state_size(self) -> Sizes:
        raise NotImplementedError


class BaseAttentionMechanism(AttentionMechanism):
    """Holds the masked memory as `values`, and its projection as `keys`."""

    def __init__(
        self,
        query_layer: Layer | None,
        memory: Structure,
        probability_fn: Callable[[Tensor, Tensor], Tensor],
        memory_sequence_length: TensorLike | None = None,
        memory_layer: Layer | None = None,
        check_inner_dims_defined: bool = True,
        score_mask_value: TensorLike | None = None,
        name: str | None = None,
    ) -> None:
        self._query_layer = optional_layer(query_layer, "query_layer")
        self._memory_layer = optional_layer(memory_layer, "memory_layer")
        if not callable(probability_fn):
            raise TypeError(f"`probability_fn` must be callable, not {probability_fn!r}.")
        padding = -np.inf if score_mask_value is None else score_mask_value
        self._probability_fn: Callable[[Tensor, Tensor], Tensor] = lambda score, prev: (
            probability_fn(mask_score(score, memory_sequence_length, padding), prev)
        )
        with tf.name_scope(name, "BaseAttentionMechanismInit", nest.flatten(memory)):
            self._values = prepare_memory(memory, memory_sequence_length, check_inner_dims_defined)
            self._keys = self.memory_layer(self._values) if self.memory_layer else self._values
            self._batch_size = size(self._keys, 0)
            self._alignments_size = size(self._keys, 1)
        self.dtype = self._keys.dtype.name

    query_layer = field("query_layer")
    memory_layer = field("memory_layer")
    values = field("values")
    keys = field("keys")
    batch_size = field("batch_size")
    alignments_size = field("alignments_size")
    state_size = field("alignments_size")

    def initial_alignments(self, batch_size: TensorLike, dtype: DType) -> Tensor:
        return zero_state_tensors(self._alignments_size, batch_size, dtype)

    def initial_state(self, batch_size: TensorLike, dtype: DType) -> Tensor:
        return self.initial_alignments(batch_size, dtype)

    def _projected(self, query: Tensor) -> Tensor:
        return self.query_layer(query) if self.query_layer else query

    def _aligned(self, score: Tensor, state: Structure) -> tuple[Tensor, Tensor]:
        alignments = self._probability_fn(score, state)
        return alignments, alignments


class LuongAttention(BaseAttentionMechanism):
    """Multiplicative attention. The query must be `num_units` deep."""

    def __init__(
        self,
        num_units: int,
        memory: Structure,
        memory_sequence_length: TensorLike | None = None,
        scale: bool = False,
        probability_fn: TensorFn | None = None,
        score_mask_value: TensorLike | None = None,
        dtype: DType | None = None,
        name: str = "LuongAttention",
    ) -> None:
        super().__init__(
            None,
            memory,
            _stateless(probability_fn),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._scale = scale
        self._name = name

    def __call__(self, query: Tensor, state: Structure) -> tuple[Tensor, Tensor]:
        with tf.variable_scope(None, "luong_attention", [query]):
            score = luong_score(query, self._keys, self._scale)
        return self._aligned(score, state)


class BahdanauAttention(BaseAttentionMechanism):
    """Additive attention, with weight normalisation if `normalize` is set."""

    def __init__(
        self,
        num_units: int,
        memory: Structure,
        memory_sequence_length: TensorLike | None = None,
        normalize: bool = False,
        probability_fn: TensorFn | None = None,
        score_mask_value: TensorLike | None = None,
        dtype: DType | None = None,
        name: str = "BahdanauAttention",
    ) -> None:
        super().__init__(
            projection(num_units, "query_layer", dtype),
            memory,
            _stateless(probability_fn),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._normalize = normalize
        self._name = name

    def __call__(self, query: Tensor, state: Structure) -> tuple[Tensor, Tensor]:
        with tf.variable_scope(None, "bahdanau_attention", [query]):
            score = bahdanau_score(self._projected(query), self._keys, self._normalize)
        return self._aligned(score, state)


def projection(units: int, name: str, dtype: DType) -> Layer:
    return layers.Dense(units, use_bias=False, name=name, dtype=dtype or tf.float32)


def _stateless(probability_fn: TensorFn | None) -> Callable[[Tensor, Tensor], Tensor]:
    chosen = tf.nn.softmax if probability_fn is None else probability_fn
    return lambda score, state: chosen(score)


def prepare_memory(
    memory: Structure, memory_sequence_length: TensorLike, check_inner_dims_defined: bool
) -> Structure:
    """Each tensor in `memory`, with zeros past the end of each sequence."""

    def prepare(part: TensorLike) -> Tensor:
        part = tf.convert_to_tensor(part, name="memory")
        if check_inner_dims_defined and not part.shape[2:].is_fully_defined():
            raise ValueError(f"Only a memory's batch and time may be unknown, unlike {part.shape}.")
        if memory_sequence_length is None:
            return part
        lengths = tf.convert_to_tensor(memory_sequence_length, name="memory_sequence_length")
        message = "`memory` and `memory_sequence_length` have different batch sizes."
        same_rows = tf.assert_equal(size(lengths, 0), size(part, 0), message=message)
        with tf.control_dependencies([same_rows]):
            mask = tf.sequence_mask(lengths, tf.shape(part)[1], part.dtype)
            ones = tf.ones([tf.rank(part) - 2], tf.int32)
            masked = part * tf.reshape(mask, tf.concat([tf.shape(mask), ones], 0))
        return shaped(masked, part.shape)

    return nest.map_structure(prepare, memory)


def mask_score(
    score: Tensor, memory_sequence_length: TensorLike, score_mask_value: TensorLike
) -> Tensor:
    """`score`, with `score_mask_value` past the end of each sequence."""
    if memory_sequence_length is None:
        return score
    message = "Attention needs every `memory_sequence_length` to be at least 1."
    with tf.control_dependencies([tf.assert_positive(memory_sequence_length, message=message)]):
        within = tf.sequence_mask(memory_sequence_length, tf.shape(score)[1])
        return tf.where(within, score, tf.ones_like(score) * score_mask_value)


def luong_score(query: Tensor, keys: Tensor, scale: bool) -> Tensor:
    """The dot product of the query with each key, times a learned scalar if `scale` is set."""
    depths = static_size(query, -1), static_size(keys, -1)
    if None not in depths and depths[0] != depths[1]:
        raise ValueError(
            f"The query is {depths[0]} deep and the keys {depths[1]}. "
            "Give the attention as many units as the cell outputs."
        )
    score = tf.matmul(tf.expand_dims(query, 1), keys, transpose_b=True)[:, 0]
    if scale:
        score *= tf.get_variable("attention_g", (), query.dtype, tf.ones_initializer())
    return score


def bahdanau_score(processed_query: Tensor, keys: Tensor, normalize: bool) -> Tensor:
    """A learned vector's dot product with `tanh(query + key)`, for each key."""
    units, dtype = size(keys, 2), processed_query.dtype
    summed = keys + tf.expand_dims(processed_query, 1)
    vector = tf.get_variable("attention_v", [units], dtype)
    if normalize:
        start = tf.constant_initializer(math.sqrt(1 / units))
        length = tf.get_variable("attention_g", (), dtype, start)
        summed += tf.get_variable("attention_b", [units], dtype, tf.zeros_initializer())
        vector = length * vector * tf.rsqrt(tf.reduce_sum(tf.square(vector)))
    return tf.reduce_sum(vector * tf.tanh(summed), 2)


def hardmax(logits: TensorLike, name: str | None = None) -> Tensor:
    """A one at the first greatest logit of each vector, and zeros elsewhere."""
    with tf.name_scope(name, "Hardmax", [logits]):
        logits = tf.convert_to_tensor(logits, name="logits")
        return tf.one_hot(tf.argmax(logits, -1), size(logits, -1), dtype=logits.dtype)
