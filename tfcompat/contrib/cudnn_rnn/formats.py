"""Between cuDNN's one flat vector of parameters and the variables of the compatible cells.

The vector has the matrices of every pass (a layer in one direction), and then their biases. A pass
has a `[units, width]` matrix for each gate over its input, then one for each over its state.
"""

from __future__ import annotations

from typing import NamedTuple, Sequence

from tfcompat.backend import private, tf
from tfcompat.errors import UnsupportedError
from tfcompat.types import Scope, Tensor, Variable

CUDNN_RNN_UNIDIRECTION, CUDNN_RNN_BIDIRECTION = "unidirectional", "bidirectional"
CUDNN_LSTM, CUDNN_GRU, CUDNN_RNN_RELU, CUDNN_RNN_TANH = "lstm", "gru", "rnn_relu", "rnn_tanh"
CUDNN_INPUT_LINEAR_MODE = "linear_input"
CUDNN_INPUT_SKIP_MODE = "skip_input"
CUDNN_INPUT_AUTO_MODE = "auto_select"
CUDNN_LSTM_PARAMS_PER_LAYER, CUDNN_GRU_PARAMS_PER_LAYER = 8, 6
CUDNN_RNN_RELU_PARAMS_PER_LAYER = CUDNN_RNN_TANH_PARAMS_PER_LAYER = 2


def check_direction(direction: str) -> None:
    _check_among("direction", direction, CUDNN_RNN_UNIDIRECTION, CUDNN_RNN_BIDIRECTION)


def check_input_mode(input_mode: str) -> None:
    modes = CUDNN_INPUT_LINEAR_MODE, CUDNN_INPUT_SKIP_MODE, CUDNN_INPUT_AUTO_MODE
    _check_among("input_mode", input_mode, *modes)


def _check_among(name: str, value: str, *choices: str) -> None:
    if value not in choices:
        raise ValueError(f"`{name}` must be one of {choices}, not {value!r}.")


class Pass(NamedTuple):
    """The parameters of one pass, with the gates side by side in cuDNN's order."""

    input_kernel: Tensor
    state_kernel: Tensor
    input_bias: Tensor
    state_bias: Tensor


class CudnnParamsFormatConverter:
    """Converts for cells with one kernel and one bias, which is the sum of cuDNN's two."""

    # For each of the cell's gates, its place in cuDNN's order. The mapping is its own inverse.
    _gate_order: tuple[int, ...] = (0,)

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_size: int,
        input_mode: str = CUDNN_INPUT_LINEAR_MODE,
        direction: str = CUDNN_RNN_UNIDIRECTION,
    ) -> None:
        automatic = input_mode == CUDNN_INPUT_AUTO_MODE
        if input_mode == CUDNN_INPUT_SKIP_MODE or automatic and input_size == num_units:
            raise UnsupportedError(
                f"input_mode={input_mode!r} skips the input projection, which only cuDNN can do. "
                f"Use {CUDNN_INPUT_LINEAR_MODE!r}."
            )
        self._num_units = num_units
        directions = 1 if direction == CUDNN_RNN_UNIDIRECTION else 2
        widths = [input_size] + [directions * num_units] * (num_layers - 1)
        self._widths = [width for width in widths for _ in range(directions)]

    def matrix_shapes(self) -> list[tuple[int, int]]:
        """The shape of each gate's matrices, in the order of the vector."""
        units = self._num_units
        sides = [side for width in self._widths for side in (width, units)]
        return [(units, side) for side in sides for _ in self._gate_order]

    def passes(self, opaque: Tensor) -> list[Pass]:
        rows = len(self._gate_order) * self._num_units
        sides = [side for width in self._widths for side in (width, self._num_units)]
        pieces = tf.split(opaque, [rows * side for side in sides] + [rows] * len(sides))
        kernels = [tf.transpose(tf.reshape(x, [rows, side])) for x, side in zip(pieces, sides)]
        biases = pieces[len(sides) :]
        return list(map(Pass, kernels[::2], kernels[1::2], biases[::2], biases[1::2]))

    def opaque_to_tf_canonical(self, opaque_param: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """The cells' kernels and the cells' biases."""
        cells = [self._to_cell(each) for each in self.passes(opaque_param)]
        return [x for kernels, _ in cells for x in kernels], [x for _, bs in cells for x in bs]

    def tf_canonical_to_opaque(self, tf_canonicals: Sequence[Tensor]) -> Tensor:
        """The vector, from the cells' kernels followed by their biases."""
        half = len(tf_canonicals) // 2
        kernels, biases = tf_canonicals[:half], tf_canonicals[half:]
        count = half // len(self._widths)
        passes = [
            self._from_cell(width, kernels[start : start + count], biases[start : start + count])
            for width, start in zip(self._widths, range(0, half, count))
        ]
        matrices = [tf.reshape(tf.transpose(x), [-1]) for each in passes for x in each[:2]]
        return tf.concat(matrices + [x for each in passes for x in each[2:]], 0)

    def _reordered(self, gates: Tensor) -> Tensor:
        parts = tf.split(gates, len(self._gate_order), -1)
        return tf.concat([parts[place] for place in self._gate_order], -1)

    def _to_cell(self, each: Pass) -> tuple[list[Tensor], list[Tensor]]:
        kernel = tf.concat([each.input_kernel, each.state_kernel], 0)
        return [self._reordered(kernel)], [self._reordered(each.input_bias + each.state_bias)]

    def _from_cell(self, width: int, kernels: Sequence[Tensor], biases: Sequence[Tensor]) -> Pass:
        kernel, half = self._reordered(kernels[0]), self._reordered(biases[0]) / 2
        return Pass(kernel[:width], kernel[width:], half, half)


class CudnnParamsFormatConverterLSTM(CudnnParamsFormatConverter):
    """cuDNN has the forget gate before the candidate, and the cell has it after."""

    _gate_order = 0, 2, 1, 3


class CudnnParamsFormatConverterTanh(CudnnParamsFormatConverter):
    """For `CudnnRNNTanh`."""


class CudnnParamsFormatConverterRelu(CudnnParamsFormatConverter):
    """For `CudnnRNNRelu`."""


class CudnnParamsFormatConverterGRU(CudnnParamsFormatConverter):
    """The cell joins the two sides of its gates, and keeps those of its candidate apart."""

    _gate_order = 0, 1, 2

    def _to_cell(self, each: Pass) -> tuple[list[Tensor], list[Tensor]]:
        gates = [x[..., : 2 * self._num_units] for x in each]
        candidate = [x[..., 2 * self._num_units :] for x in each]
        return [tf.concat(gates[:2], 0), *candidate[:2]], [gates[2] + gates[3], *candidate[2:]]

    def _from_cell(self, width: int, kernels: Sequence[Tensor], biases: Sequence[Tensor]) -> Pass:
        gates = kernels[0][:width], kernels[0][width:], biases[0] / 2, biases[0] / 2
        candidate = [*kernels[1:], *biases[1:]]
        return Pass(*(tf.concat(pair, -1) for pair in zip(gates, candidate)))


class CudnnOpaqueParamsSaveable(private.SaveableObject):
    """Makes a `Saver` store the vector under the names of a stack of compatible cells."""

    _format_converter_cls: type[CudnnParamsFormatConverter]
    _rnn_cell_name: str
    _cell_parts: tuple[str, ...] = ("",)

    def __init__(
        self,
        opaque_params: Variable,
        num_layers: int,
        num_units: int,
        input_size: int,
        input_mode: str = CUDNN_INPUT_LINEAR_MODE,
        direction: str = CUDNN_RNN_UNIDIRECTION,
        scope: Scope | None = None,
        name: str = "cudnn_rnn_saveable",
    ) -> None:
        self._variables = opaque_params
        self.format_converter = self._format_converter_cls(
            num_layers, num_units, input_size, input_mode, direction
        )
        patterns = ["rnn/multi_rnn_cell/cell_{}"]
        if direction != CUDNN_RNN_UNIDIRECTION:
            stack = "stack_bidirectional_rnn/cell_{}/bidirectional_rnn"
            patterns = [f"{stack}/fw", f"{stack}/bw"]
        prefix = getattr(scope, "name", scope) or ""
        names = [
            f"{prefix}/{pattern.format(layer)}/{self._rnn_cell_name}/{part}{kind}".lstrip("/")
            for kind in ("kernel", "bias")
            for layer in range(num_layers)
            for pattern in patterns
            for part in self._cell_parts
        ]
        kernels, biases = self.format_converter.opaque_to_tf_canonical(opaque_params)
        specs = [private.SaveSpec(x, "", key) for x, key in zip(kernels + biases, names)]
        # A saver also stores the variable itself, and refuses to see one op twice.
        super().__init__(tf.identity(opaque_params), specs, name)

    def restore(self, restored_tensors: Sequence[Tensor], restored_shapes: object) -> Tensor:
        opaque = self.format_converter.tf_canonical_to_opaque(restored_tensors)
        return tf.assign(self._variables, opaque, validate_shape=False)


class CudnnLSTMSaveable(CudnnOpaqueParamsSaveable):
    """Stores the variables of `CudnnCompatibleLSTMCell`."""

    _format_converter_cls = CudnnParamsFormatConverterLSTM
    _rnn_cell_name = "cudnn_compatible_lstm_cell"


class CudnnGRUSaveable(CudnnOpaqueParamsSaveable):
    """Stores the variables of `CudnnCompatibleGRUCell`."""

    _format_converter_cls = CudnnParamsFormatConverterGRU
    _rnn_cell_name = "cudnn_compatible_gru_cell"
    _cell_parts = "gates/", "candidate/input_projection/", "candidate/hidden_projection/"


class CudnnRNNTanhSaveable(CudnnOpaqueParamsSaveable):
    """Stores the variables of `BasicRNNCell`."""

    _format_converter_cls = CudnnParamsFormatConverterTanh
    _rnn_cell_name = "basic_rnn_cell"


class CudnnRNNReluSaveable(CudnnOpaqueParamsSaveable):
    """Stores the variables of a `BasicRNNCell` with the activation `relu`."""

    _format_converter_cls = CudnnParamsFormatConverterRelu
    _rnn_cell_name = "basic_rnn_cell"
