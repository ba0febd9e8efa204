"""LSTMs with layer or weight normalisation."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import nest, tf
from tfcompat.companions.cells import LSTMStateTuple
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.rnn.base import SizedCell, clipped, diagonals, initialised_by, lstm_update
from tfcompat.contrib.rnn.linear import joined, layer_norm, linear, whole_bias
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.types import DType, Initializer, Reuse, Structure, Tensor, TensorFn, TensorLike

_GATE_SCOPES = "input", "transform", "forget", "output"
_PEEPHOLES = "w_f_diag w_i_diag w_o_diag"


class LayerNormCell(SizedCell):
    """A cell whose layer normalisation can be turned off. A subclass keeps its three settings."""

    def _norm(self, inp: Tensor, scope: str, dtype: DType = tf.float32) -> Tensor:
        return layer_norm(self._norm_gain, self._norm_shift, inp, scope)

    def _maybe_norm(self, value: Tensor, scope: str) -> Tensor:
        return self._norm(value, scope, dtype=value.dtype) if self._layer_norm else value

    def _gates(self, logits: Tensor, scopes: tuple[str, ...] = _GATE_SCOPES) -> list[Tensor]:
        return list(map(self._maybe_norm, tf.split(logits, len(scopes), 1), scopes))


class LayerNormBasicLSTMCell(LayerNormCell):
    """An LSTM with layer normalisation, and dropout on its candidate."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: object = None,
        activation: TensorFn = tf.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: TensorLike = 1.0,
        dropout_prob_seed: int | None = None,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._size_as_lstm(num_units)
        self._keep_prob = dropout_keep_prob
        self._seed = dropout_prob_seed

    def _linear(self, args: Tensor) -> Tensor:
        width = 4 * self._num_units
        logits = tf.matmul(args, tf.get_variable("kernel", [depth(args.shape), width], args.dtype))
        if self._layer_norm:
            return logits
        return tf.nn.bias_add(logits, tf.get_variable("bias", [width], args.dtype))

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        admit, candidate, forget, emit = self._gates(self._linear(joined([inputs, output])))
        candidate = self._activation(candidate)
        if not (isinstance(self._keep_prob, (int, float)) and self._keep_prob >= 1):
            candidate = tf.nn.dropout(candidate, rate=1 - self._keep_prob, seed=self._seed)
        kept = tf.sigmoid(forget + self._forget_bias) * memory
        memory = self._maybe_norm(kept + tf.sigmoid(admit) * candidate, "state")
        output = tf.sigmoid(emit) * self._activation(memory)
        return output, LSTMStateTuple(memory, output)


class LayerNormLSTMCell(LayerNormCell):
    """`LSTMCell` with optional layer normalisation."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Initializer | None = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        forget_bias: float = 1.0,
        activation: TensorFn | None = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._size_as_lstm(num_units, num_proj)
        self._activation = activation or tf.tanh

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        units = self._num_units
        with initialised_by(self._initializer):
            logits = linear([inputs, output], 4 * units, False)
            # Checkpoints hold the bias even where normalisation leaves it unused.
            bias = whole_bias(4 * units, inputs.dtype)
            memory, output = lstm_update(
                self._gates(logits if self._layer_norm else logits + bias),
                memory,
                self._forget_bias,
                self._activation,
                diagonals(_PEEPHOLES, units, inputs.dtype) if self._use_peepholes else (),
                lambda new: clipped(self._maybe_norm(new, "state"), self._cell_clip),
            )
            if self._num_proj is not None:
                with tf.variable_scope("projection"):
                    output = clipped(linear(output, self._num_proj, False), self._proj_clip)
        return output, LSTMStateTuple(memory, output)


class WeightNormLSTMCell(SizedCell):
    """`LSTMCell` whose kernels have unit columns, times a learned length."""

    def __init__(
        self,
        num_units: int,
        norm: bool = True,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Initializer | None = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        forget_bias: float = 1,
        activation: TensorFn | None = None,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._size_as_lstm(num_units, num_proj)
        self._activation = activation or tf.tanh
        # Checkpoints have this name twice: for the layer's scope, and again inside it.
        self._scope = "wn_lstm_cell"

    def _product(self, args: Tensor | Sequence[Tensor], width: int) -> Tensor:
        """The rows that each argument meets are normalised apart from the others."""
        parts = nest.flatten(args)
        rows, dtype = [depth(part.shape) for part in parts], parts[0].dtype
        kernel = tf.get_variable("kernel", [sum(rows), width], dtype)
        if self._norm:
            blocks = [
                tf.nn.l2_normalize(block, 0) * tf.get_variable(f"norm_{index}", [width], dtype)
                for index, block in enumerate(tf.split(kernel, rows))
            ]
            kernel = tf.concat(blocks, 0)
        return tf.matmul(joined(parts), kernel)

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        units, dtype = self._num_units, inputs.dtype
        with tf.variable_scope(self._scope, initializer=self._initializer):
            logits = self._product([inputs, output], 4 * units) + whole_bias(4 * units, dtype)
            memory, output = lstm_update(
                tf.split(logits, 4, 1),
                memory,
                self._forget_bias,
                self._activation,
                diagonals(_PEEPHOLES, units, dtype) if self._use_peepholes else (),
                lambda new: clipped(new, self._cell_clip),
            )
            if self._num_proj is not None:
                with tf.variable_scope("projection"):
                    output = clipped(self._product(output, self._num_proj), self._proj_clip)
        return output, LSTMStateTuple(memory, output)
