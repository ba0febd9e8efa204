"""The interface of a decoder, and the loop that drives one."""

from __future__ import annotations

import abc
from typing import Any, NamedTuple

from tfcompat.backend import constant_value, nest, private, tf
from tfcompat.companions.cells import zero_state_tensors
from tfcompat.contrib.rnn.shapes import transpose_batch_time, with_rank


class Decoder(metaclass=abc.ABCMeta):
    """What `dynamic_decode` needs. Inputs, states and outputs may be nested."""

    @property
    def batch_size(self) -> Any:
        raise NotImplementedError

    @property
    def output_size(self) -> Any:
        raise NotImplementedError

    @property
    def output_dtype(self) -> Any:
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """Whether a row may become unfinished again, as it does when beams change places."""
        return False

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> Any:
        """`(finished, first_inputs, initial_state)`."""
        raise NotImplementedError

    @abc.abstractmethod
    def step(self, time: Any, inputs: Any, state: Any, name: str | None = None) -> Any:
        """`(outputs, next_state, next_inputs, finished)`."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Any) -> Any:
        """Optionally, `(outputs, final_state)` revised once all the steps are known."""
        raise NotImplementedError


class _Progress(NamedTuple):
    time: Any
    written: Any
    state: Any
    inputs: Any
    finished: Any
    lengths: Any


def dynamic_decode(
    decoder: Decoder,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
) -> tuple[Any, Any, Any]:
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
        try:
            outputs, state = decoder.finalize(outputs, state, lengths)
        except NotImplementedError:
            pass
        if not output_time_major:
            outputs = nest.map_structure(transpose_batch_time, outputs)
    return outputs, state, lengths


def zero_outputs(size: Any, dtype: Any, batch_size: Any) -> Any:
    return nest.map_structure(lambda s, d: zero_state_tensors(s, batch_size, d), size, dtype)


def _start(decoder: Decoder, limit: Any) -> _Progress:
    # XLA cannot grow an array.
    context = tf.get_default_graph()._get_control_flow_context()
    fixed = private.GetContainingXLAContext(context) is not None
    if fixed and limit is None:
        raise ValueError("Under XLA, `dynamic_decode` needs `maximum_iterations`.")
    finished, inputs, state = decoder.initialize()
    if limit is not None:
        finished = tf.logical_or(finished, limit <= 0)

    def array(size: Any, dtype: Any) -> Any:
        shape = None
        if isinstance(size, tf.TensorShape) and size.ndims != 0:
            rows = constant_value(tf.convert_to_tensor(decoder.batch_size))
            shape = tf.TensorShape([rows]).concatenate(size)
        return tf.TensorArray(dtype, limit if fixed else 0, not fixed, element_shape=shape)

    written = nest.map_structure(array, decoder.output_size, decoder.output_dtype)
    lengths = tf.zeros_like(finished, tf.int32)
    return _Progress(tf.constant(0), written, state, inputs, finished, lengths)


def _advance(decoder: Decoder, now: _Progress, zeros: Any) -> _Progress:
    outputs, state, inputs, finished = decoder.step(now.time, now.inputs, now.state)
    nest.assert_same_structure(now.state, state)
    nest.assert_same_structure(now.inputs, inputs)
    if not decoder.tracks_own_finished:
        finished = tf.logical_or(finished, now.finished)

    def held(old: Any, new: Any) -> Any:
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
