"""The interface of a decoder, and the loop that drives one."""

from __future__ import annotations

import abc
import contextlib
from typing import NamedTuple

from tfcompat.backend import constant_value, members, nest, private, tf
from tfcompat.companions.cells import zero_state_tensors
from tfcompat.contrib.rnn.shapes import transpose_batch_time, with_rank
from tfcompat.types import DType, Scope, Sizes, Structure, Tensor, TensorLike


class Decoder(metaclass=abc.ABCMeta):
    """What `dynamic_decode` needs. Inputs, states and outputs may be nested."""

    @property
    def batch_size(self) -> int | Tensor:
        raise NotImplementedError

    @property
    def output_size(self) -> Sizes:
        raise NotImplementedError

    @property
    def output_dtype(self) -> Structure:
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """Whether a row may become unfinished again, as it does when beams change places."""
        return False

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure, Structure]:
        """`(finished, first_inputs, initial_state)`."""
        raise NotImplementedError

    @abc.abstractmethod
    def step(
        self, time: Tensor, inputs: Structure, state: Structure, name: str | None = None
    ) -> tuple[Structure, Structure, Structure, Tensor]:
        """`(outputs, next_state, next_inputs, finished)`."""
        raise NotImplementedError

    def finalize(
        self, outputs: Structure, final_state: Structure, sequence_lengths: TensorLike
    ) -> tuple[Structure, Structure]:
        """Optionally, `(outputs, final_state)` revised once all the steps are known."""
        raise NotImplementedError


class _Progress(NamedTuple):
    time: Tensor
    written: Structure
    state: Structure
    inputs: Structure
    finished: Tensor
    lengths: Tensor


def dynamic_decode(
    decoder: Decoder,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: TensorLike | None = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Scope | None = None,
) -> tuple[Structure, Structure, Tensor]:
    """Steps `decoder` until every row finishes. Returns the outputs, final state and lengths.

    With `impute_finished`, a finished row outputs zeros and keeps its state.
    """
    if not isinstance(decoder, Decoder):
        raise TypeError(f"`decoder` must be a Decoder, not {type(decoder).__name__}.")
    with tf.variable_scope(scope, "decoder") as variables:
        if variables.caching_device is None and private.rnn_should_cache():
            variables.set_caching_device(lambda op: op.device)
        limit = maximum_iterations
        if limit is not None:
            limit = with_rank(limit, (0,), "maximum_iterations", tf.int32)
        start = _start(decoder, limit)
        zeros = None
        if impute_finished:
            zeros = zero_outputs(decoder.output_size, decoder.output_dtype, decoder.batch_size)
        end = tf.while_loop(
            lambda *now: tf.logical_not(tf.reduce_all(_Progress(*now).finished)),
            lambda *now: tuple(_advance(decoder, _Progress(*now), zeros)),
            tuple(start),
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=limit,
        )
        _, written, state, _, _, lengths = end
        outputs = nest.map_structure(lambda array: array.stack(), written)
        with contextlib.suppress(NotImplementedError):
            outputs, state = decoder.finalize(outputs, state, lengths)
        if not output_time_major:
            outputs = nest.map_structure(transpose_batch_time, outputs)
    return outputs, state, lengths


def zero_outputs(size: Sizes, dtype: Structure, batch_size: TensorLike) -> Structure:
    return nest.map_structure(lambda s, d: zero_state_tensors(s, batch_size, d), size, dtype)


def _start(decoder: Decoder, limit: Tensor | None) -> _Progress:
    # XLA cannot grow an array.
    context = members.control_flow_of(tf.get_default_graph())
    fixed = private.GetContainingXLAContext(context) is not None
    if fixed and limit is None:
        raise ValueError("Under XLA, `dynamic_decode` needs `maximum_iterations`.")
    finished, inputs, state = decoder.initialize()
    if limit is not None:
        finished = tf.logical_or(finished, limit <= 0)

    def array(size: Sizes, dtype: DType) -> tf.TensorArray:
        shape = None
        if isinstance(size, tf.TensorShape) and size.ndims != 0:
            rows = constant_value(tf.convert_to_tensor(decoder.batch_size))
            shape = tf.TensorShape([rows]).concatenate(size)
        return tf.TensorArray(dtype, limit if fixed else 0, not fixed, element_shape=shape)

    written = nest.map_structure(array, decoder.output_size, decoder.output_dtype)
    lengths = tf.zeros_like(finished, tf.int32)
    return _Progress(tf.constant(0), written, state, inputs, finished, lengths)


def _advance(decoder: Decoder, now: _Progress, zeros: Structure | None) -> _Progress:
    outputs, state, inputs, finished = decoder.step(now.time, now.inputs, now.state)
    nest.assert_same_structure(now.state, state)
    nest.assert_same_structure(now.inputs, inputs)
    if not decoder.tracks_own_finished:
        finished = tf.logical_or(finished, now.finished)

    def held(old: Tensor | tf.TensorArray, new: Tensor | tf.TensorArray) -> Tensor | tf.TensorArray:
        if isinstance(old, tf.TensorArray):
            return new
        new.set_shape(old.shape)
        return new if new.shape.ndims == 0 else tf.where(now.finished, old, new)

    if zeros is not None:
        outputs = nest.map_structure(lambda *pair: tf.where(now.finished, *pair), zeros, outputs)
        state = nest.map_structure(held, now.state, state)
    written = nest.map_structure(lambda array, x: array.write(now.time, x), now.written, outputs)
    lengths = tf.where(now.finished, now.lengths, tf.fill(tf.shape(now.lengths), now.time + 1))
    return _Progress(now.time + 1, written, state, inputs, finished, lengths)
