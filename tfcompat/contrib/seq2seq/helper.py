"""Helpers, which choose a `BasicDecoder`'s next input. These ones generate it."""

from __future__ import annotations

import abc
from typing import Callable

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.seq2seq.arguments import embedder, tokens
from tfcompat.types import DType, Shape, Structure, Tensor, TensorFn, TensorLike


class Helper(metaclass=abc.ABCMeta):
    """The interface through which a decoder samples."""

    @property
    @abc.abstractmethod
    def batch_size(self) -> int | Tensor:
        """The number of rows, as a scalar."""

    @property
    @abc.abstractmethod
    def sample_ids_shape(self) -> tf.TensorShape:
        """The `TensorShape` of one row's sample."""

    @property
    @abc.abstractmethod
    def sample_ids_dtype(self) -> DType:
        """The type of a sample."""

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure]:
        """`(finished, first_inputs)`."""

    @abc.abstractmethod
    def sample(
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        """The sample for each row of `outputs`."""

    @abc.abstractmethod
    def next_inputs(
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        sample_ids: Tensor,
        name: str | None = None,
    ) -> tuple[Tensor, Structure, Structure]:
        """`(finished, next_inputs, next_state)`."""


class DescribedHelper(Helper):
    """A helper whose properties read attributes. By default, a sample is one int32 id."""

    _batch_size: Tensor = None
    _sample_ids_shape: tf.TensorShape = tf.TensorShape([])
    _sample_ids_dtype: DType = tf.int32

    @property
    def batch_size(self) -> int | Tensor:
        if self._batch_size is None:
            raise ValueError("The batch size is unknown until `initialize` has been called.")
        return self._batch_size

    sample_ids_shape = field("sample_ids_shape")
    sample_ids_dtype = field("sample_ids_dtype")


class CustomHelper(DescribedHelper):
    """A helper made of three functions, which get their arguments by keyword."""

    def __init__(
        self,
        initialize_fn: Callable[[], tuple[Tensor, Structure]],
        sample_fn: Callable[..., Tensor],
        next_inputs_fn: Callable[..., tuple[Tensor, Structure, Structure]],
        sample_ids_shape: Shape | None = None,
        sample_ids_dtype: DType | None = None,
    ) -> None:
        self._initialize_fn = initialize_fn
        self._sample_fn = sample_fn
        self._next_inputs_fn = next_inputs_fn
        self._sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self._sample_ids_dtype = sample_ids_dtype or tf.int32

    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure]:
        with tf.name_scope(name, f"{type(self).__name__}Initialize"):
            finished, inputs = self._initialize_fn()
            if self._batch_size is None:
                self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        with tf.name_scope(name, f"{type(self).__name__}Sample"):
            return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        sample_ids: Tensor,
        name: str | None = None,
    ) -> tuple[Tensor, Structure, Structure]:
        with tf.name_scope(name, f"{type(self).__name__}NextInputs"):
            return self._next_inputs_fn(
                time=time, outputs=outputs, state=state, sample_ids=sample_ids
            )


class _GeneratingHelper(DescribedHelper):
    _start_inputs: Structure

    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure]:
        return tf.tile([False], [self._batch_size]), self._start_inputs


class GreedyEmbeddingHelper(_GeneratingHelper):
    """Feeds back the embedding of the likeliest id, until that is `end_token`."""

    def __init__(
        self, embedding: TensorLike | TensorFn, start_tokens: TensorLike, end_token: TensorLike
    ) -> None:
        self._embedding_fn = embedder(embedding)
        self._start_tokens, self._end_token = tokens(start_tokens, end_token)
        self._batch_size = tf.size(self._start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def sample(
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        return tf.argmax(_logits(outputs), -1, output_type=tf.int32)

    def next_inputs(
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        sample_ids: Tensor,
        name: str | None = None,
    ) -> tuple[Tensor, Structure, Structure]:
        finished = tf.equal(sample_ids, self._end_token)
        inputs = unless_all(finished, lambda: self._embedding_fn(sample_ids), self._start_inputs)
        return finished, inputs, state


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    """Feeds back the embedding of an id drawn from the softmax of the outputs."""

    def __init__(
        self,
        embedding: TensorLike | TensorFn,
        start_tokens: TensorLike,
        end_token: TensorLike,
        softmax_temperature: TensorLike | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature = softmax_temperature
        self._seed = seed

    def sample(
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        logits, temperature = _logits(outputs), self._softmax_temperature
        return draw_ids(logits if temperature is None else logits / temperature, self._seed)


class InferenceHelper(_GeneratingHelper):
    """Feeds back whatever `sample_fn` makes of the outputs, until `end_fn` says to stop."""

    def __init__(
        self,
        sample_fn: TensorFn,
        sample_shape: Shape,
        sample_dtype: DType,
        start_inputs: TensorLike,
        end_fn: TensorFn,
        next_inputs_fn: TensorFn | None = None,
    ) -> None:
        self._sample_fn = sample_fn
        self._sample_ids_shape = self._sample_shape = tf.TensorShape(sample_shape)
        self._sample_ids_dtype = self._sample_dtype = sample_dtype
        self._start_inputs = tf.convert_to_tensor(start_inputs, name="start_inputs")
        self._batch_size = tf.shape(self._start_inputs)[0]
        self._end_fn = end_fn
        self._next_inputs_fn = next_inputs_fn

    def sample(
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        return self._sample_fn(outputs)

    def next_inputs(
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        sample_ids: Tensor,
        name: str | None = None,
    ) -> tuple[Tensor, Structure, Structure]:
        inputs = sample_ids if self._next_inputs_fn is None else self._next_inputs_fn(sample_ids)
        return self._end_fn(sample_ids), inputs, state


def unless_all(finished: Tensor, compute: Callable[[], Structure], filler: Structure) -> Structure:
    """The next inputs. After the last step they are never used, and may not exist."""
    return tf.cond(tf.reduce_all(finished), lambda: filler, compute)


def draw_ids(logits: Tensor, seed: int | None) -> Tensor:
    """One id for each vector of logits."""
    rows = tf.reshape(logits, [-1, tf.shape(logits)[-1]])
    ids = tf.reshape(tf.random.categorical(rows, 1, tf.int32, seed), tf.shape(logits)[:-1])
    return shaped(ids, logits.shape[:-1])


def _logits(outputs: Structure) -> Tensor:
    if not tf.is_tensor(outputs):
        raise TypeError(f"The outputs must be one tensor of logits, not {type(outputs).__name__}.")
    return outputs
