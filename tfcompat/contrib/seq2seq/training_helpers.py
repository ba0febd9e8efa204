"""Helpers that feed the true inputs, always or some of the time."""

from __future__ import annotations

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.rnn.shapes import transpose_batch_time, with_rank
from tfcompat.contrib.seq2seq.arguments import embedder
from tfcompat.contrib.seq2seq.helper import DescribedHelper, draw_ids, unless_all
from tfcompat.types import Structure, Tensor, TensorFn, TensorLike

_NOT_SAMPLED = -1


def unstacked(inp: Tensor) -> tf.TensorArray:
    """A `TensorArray` of the steps of a time-major tensor."""
    return tf.TensorArray(inp.dtype, tf.shape(inp)[0], element_shape=inp.shape[1:]).unstack(inp)


class TrainingHelper(DescribedHelper):
    """Teacher forcing. Its samples are the likeliest ids, and are not fed back."""

    def __init__(
        self,
        inputs: TensorLike,
        sequence_length: TensorLike,
        time_major: bool = False,
        name: str | None = None,
    ) -> None:
        with tf.name_scope(name, "TrainingHelper", [inputs, sequence_length]):
            self._inputs = tf.convert_to_tensor(inputs, name="inputs")
            self._sequence_length = with_rank(sequence_length, (1,), "sequence_length")
            steps = self._inputs if time_major else transpose_batch_time(self._inputs)
            self._input_tas = unstacked(steps)
            self._zero_inputs = tf.zeros_like(steps[0])
            self._batch_size = tf.size(self._sequence_length)

    inputs = field("inputs")
    sequence_length = field("sequence_length")

    def _read(self, time: TensorLike) -> tuple[Tensor, Tensor]:
        finished = self._sequence_length <= tf.cast(time, self._sequence_length.dtype)
        return finished, unless_all(finished, lambda: self._input_tas.read(time), self._zero_inputs)

    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure]:
        with tf.name_scope(name, "TrainingHelperInitialize"):
            return self._read(0)

    def sample(  # type: ignore[override]
        self, time: Tensor, outputs: Structure, name: str | None = None, **unused_kwargs: object
    ) -> Tensor:
        with tf.name_scope(name, "TrainingHelperSample"):
            return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(  # type: ignore[override]
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        name: str | None = None,
        **unused_kwargs: object,
    ) -> tuple[Tensor, Structure, Structure]:
        with tf.name_scope(name, "TrainingHelperNextInputs"):
            return (*self._read(time + 1), state)


class _ScheduledHelper(TrainingHelper):
    def _schedule(self, probability: TensorLike) -> None:
        self._sampling_probability = with_rank(probability, (0, 1), "sampling_probability")

    def _toss(self, seed: int | None) -> Tensor:
        """Which rows take their own output at this step."""
        probability = self._sampling_probability
        draws = tf.random_uniform([self.batch_size], dtype=probability.dtype, seed=seed)
        return draws < probability

    def _mixed(self, time: Tensor, chosen: Tensor, own: TensorFn) -> tuple[Tensor, Tensor]:
        """The true inputs, but with `own(rows)` in the `chosen` rows."""
        finished, truth = self._read(time + 1)

        def mix() -> Tensor:
            rows = tf.cast(tf.where(chosen), tf.int32)
            return tf.where(chosen, tf.scatter_nd(rows, own(rows), tf.shape(truth)), truth)

        needless = tf.logical_or(finished, tf.logical_not(tf.reduce_any(chosen)))
        inputs = shaped(unless_all(needless, mix, truth), truth.shape)
        return finished, inputs


class ScheduledEmbeddingTrainingHelper(_ScheduledHelper):
    """At random, feeds the embedding of a drawn id. The sample is -1 where it does not."""

    def __init__(
        self,
        inputs: TensorLike,
        sequence_length: TensorLike,
        embedding: TensorLike | TensorFn,
        sampling_probability: TensorLike,
        time_major: bool = False,
        seed: int | None = None,
        scheduling_seed: int | None = None,
        name: str | None = None,
    ) -> None:
        with tf.name_scope(name, "ScheduledEmbeddingSamplingWrapper"):
            self._schedule(sampling_probability)
            super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn = embedder(embedding)
        self._seed = seed
        self._scheduling_seed = scheduling_seed

    def sample(  # type: ignore[override]
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        with tf.name_scope(name, "ScheduledEmbeddingTrainingHelperSample"):
            chosen, ids = self._toss(self._scheduling_seed), draw_ids(outputs, self._seed)
            return tf.where(chosen, ids, tf.fill([self.batch_size], _NOT_SAMPLED))

    def next_inputs(  # type: ignore[override]
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        sample_ids: Tensor,
        name: str | None = None,
    ) -> tuple[Tensor, Structure, Structure]:
        def embedded(rows: Tensor) -> Tensor:
            return self._embedding_fn(tf.gather_nd(sample_ids, rows))

        with tf.name_scope(name, "ScheduledEmbeddingTrainingHelperNextInputs"):
            return (*self._mixed(time, sample_ids > _NOT_SAMPLED, embedded), state)


class ScheduledOutputTrainingHelper(_ScheduledHelper):
    """At random, feeds the output itself. The sample is 1 where it does, and 0 elsewhere."""

    def __init__(
        self,
        inputs: TensorLike,
        sequence_length: TensorLike,
        sampling_probability: TensorLike,
        time_major: bool = False,
        seed: int | None = None,
        next_inputs_fn: TensorFn | None = None,
        auxiliary_inputs: TensorLike | None = None,
        name: str | None = None,
    ) -> None:
        with tf.name_scope(name, "ScheduledOutputTrainingHelper"):
            self._schedule(sampling_probability)
            self._auxiliary_input_tas = None
            if auxiliary_inputs is not None:
                extra = tf.convert_to_tensor(auxiliary_inputs, name="auxiliary_inputs")
                inputs = tf.concat([inputs, extra], -1)
                steps = extra if time_major else transpose_batch_time(extra)
                self._auxiliary_input_tas = unstacked(steps)
            super().__init__(inputs, sequence_length, time_major, name)
        self._seed = seed
        self._next_inputs_fn = next_inputs_fn

    def sample(  # type: ignore[override]
        self, time: Tensor, outputs: Structure, state: Structure, name: str | None = None
    ) -> Tensor:
        with tf.name_scope(name, "ScheduledOutputTrainingHelperSample"):
            return tf.cast(self._toss(self._seed), tf.int32)

    def next_inputs(  # type: ignore[override]
        self,
        time: Tensor,
        outputs: Structure,
        state: Structure,
        sample_ids: Tensor,
        name: str | None = None,
    ) -> tuple[Tensor, Structure, Structure]:
        def fed_back(rows: Tensor) -> Tensor:
            own = tf.gather_nd(outputs, rows)
            if self._next_inputs_fn is not None:
                own = self._next_inputs_fn(own)
            if self._auxiliary_input_tas is None:
                return own
            extra = tf.gather_nd(self._auxiliary_input_tas.read(time + 1), rows)
            return tf.concat([own, extra], -1)

        with tf.name_scope(name, "ScheduledOutputTrainingHelperNextInputs"):
            return (*self._mixed(time, tf.cast(sample_ids, tf.bool), fed_back), state)
