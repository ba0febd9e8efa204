"""Helpers, which choose a `BasicDecoder`'s next input. These ones generate it."""

from __future__ import annotations

import abc
from typing import Any

from tfcompat.backend import tf
from tfcompat.contrib.seq2seq.arguments import embedder, tokens


class Helper(metaclass=abc.ABCMeta):
    """The interface through which a decoder samples."""

    @property
    @abc.abstractmethod
    def batch_size(self) -> Any:
        """The number of rows, as a scalar."""

    @property
    @abc.abstractmethod
    def sample_ids_shape(self) -> Any:
        """The `TensorShape` of one row's sample."""

    @property
    @abc.abstractmethod
    def sample_ids_dtype(self) -> Any:
        """The type of a sample."""

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> Any:
        """`(finished, first_inputs)`."""

    @abc.abstractmethod
    def sample(self, time: Any, outputs: Any, state: Any, name: str | None = None) -> Any:
        """The sample for each row of `outputs`."""

    @abc.abstractmethod
    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: str | None = None
    ) -> Any:
        """`(finished, next_inputs, next_state)`."""


class DescribedHelper(Helper):
    """Answers from its attributes. Unless they say otherwise, a sample is one id."""

    _batch_size: Any = None
    _sample_ids_shape: Any = tf.TensorShape([])
    _sample_ids_dtype: Any = tf.int32

    @property
    def batch_size(self) -> Any:
        if self._batch_size is None:
            raise ValueError("The batch size is unknown until `initialize` has been called.")
        return self._batch_size

    @property
    def sample_ids_shape(self) -> Any:
        return self._sample_ids_shape

    @property
    def sample_ids_dtype(self) -> Any:
        return self._sample_ids_dtype


class CustomHelper(DescribedHelper):
    """A helper made of three functions, which get their arguments by keyword."""

    def __init__(
        self,
        initialize_fn: Any,
        sample_fn: Any,
        next_inputs_fn: Any,
        sample_ids_shape: Any = None,
        sample_ids_dtype: Any = None,
    ) -> None:
        self._initialize_fn = initialize_fn
        self._sample_fn = sample_fn
        self._next_inputs_fn = next_inputs_fn
        self._sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self._sample_ids_dtype = sample_ids_dtype or tf.int32

    def initialize(self, name: str | None = None) -> Any:
        with tf.name_scope(name, f"{type(self).__name__}Initialize"):
            finished, inputs = self._initialize_fn()
            if self._batch_size is None:
                self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Any, outputs: Any, state: Any, name: str | None = None) -> Any:
        with tf.name_scope(name, f"{type(self).__name__}Sample"):
            return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: str | None = None
    ) -> Any:
        with tf.name_scope(name, f"{type(self).__name__}NextInputs"):
            return self._next_inputs_fn(
                time=time, outputs=outputs, state=state, sample_ids=sample_ids
            )


class _GeneratingHelper(DescribedHelper):
    _start_inputs: Any

    def initialize(self, name: str | None = None) -> Any:
        return tf.tile([False], [self._batch_size]), self._start_inputs


class GreedyEmbeddingHelper(_GeneratingHelper):
    """Feeds back the embedding of the likeliest id, until that is `end_token`."""

    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        self._embedding_fn = embedder(embedding)
        self._start_tokens, self._end_token = tokens(start_tokens, end_token)
        self._batch_size = tf.size(self._start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def sample(self, time: Any, outputs: Any, state: Any, name: str | None = None) -> Any:
        return tf.argmax(_logits(outputs), -1, output_type=tf.int32)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: str | None = None
    ) -> Any:
        finished = tf.equal(sample_ids, self._end_token)
        inputs = unless_all(finished, lambda: self._embedding_fn(sample_ids), self._start_inputs)
        return finished, inputs, state


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    """Feeds back the embedding of an id drawn from the softmax of the outputs."""

    def __init__(
        self,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        softmax_temperature: Any = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature = softmax_temperature
        self._seed = seed

    def sample(self, time: Any, outputs: Any, state: Any, name: str | None = None) -> Any:
        logits, temperature = _logits(outputs), self._softmax_temperature
        return draw_ids(logits if temperature is None else logits / temperature, self._seed)


class InferenceHelper(_GeneratingHelper):
    """Feeds back whatever `sample_fn` makes of the outputs, until `end_fn` says to stop."""

    def __init__(
        self,
        sample_fn: Any,
        sample_shape: Any,
        sample_dtype: Any,
        start_inputs: Any,
        end_fn: Any,
        next_inputs_fn: Any = None,
    ) -> None:
        self._sample_fn = sample_fn
        self._sample_ids_shape = self._sample_shape = tf.TensorShape(sample_shape)
        self._sample_ids_dtype = self._sample_dtype = sample_dtype
        self._start_inputs = tf.convert_to_tensor(start_inputs, name="start_inputs")
        self._batch_size = tf.shape(self._start_inputs)[0]
        self._end_fn = end_fn
        self._next_inputs_fn = next_inputs_fn

    def sample(self, time: Any, outputs: Any, state: Any, name: str | None = None) -> Any:
        return self._sample_fn(outputs)

    def next_inputs(
        self, time: Any, outputs: Any, state: Any, sample_ids: Any, name: str | None = None
    ) -> Any:
        inputs = sample_ids if self._next_inputs_fn is None else self._next_inputs_fn(sample_ids)
        return self._end_fn(sample_ids), inputs, state


def unless_all(finished: Any, compute: Any, filler: Any) -> Any:
    """The next inputs. After the last step they are never used, and may not exist."""
    return tf.cond(tf.reduce_all(finished), lambda: filler, compute)


def draw_ids(logits: Any, seed: int | None) -> Any:
    """One id for each vector of logits."""
    rows = tf.reshape(logits, [-1, tf.shape(logits)[-1]])
    ids = tf.reshape(tf.random.categorical(rows, 1, tf.int32, seed), tf.shape(logits)[:-1])
    ids.set_shape(logits.shape[:-1])
    return ids


def _logits(outputs: Any) -> Any:
    if not tf.is_tensor(outputs):
        raise TypeError(f"The outputs must be one tensor of logits, not {type(outputs).__name__}.")
    return outputs
