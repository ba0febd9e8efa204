"""Classes and functions that Keras 2 has dropped."""

from __future__ import annotations

from typing import Any, Callable, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.companions.keras.formulas import cosine_proximity
from tfcompat.companions.keras.home import keras, source
from tfcompat.types import Array, DType, Model, Shape, Tensor, TensorLike

VERSION = "2.2.4-tf"


class PeepholeLSTMCell(keras.layers.LSTMCell):
    """An LSTM cell whose gates also see the cell's memory."""

    def build(self, input_shape: Shape) -> None:
        super().build(input_shape)
        for gate in ("input", "forget", "output"):
            name = f"{gate}_gate_peephole_weights"
            setattr(self, name, self.add_weight(name, [self.units], None, self.kernel_initializer))

    def _compute_carry_and_output(
        self, x: Sequence[Tensor], h_tm1: Sequence[Tensor], c_tm1: Tensor
    ) -> tuple[Tensor, Tensor]:
        kernels = [self.recurrent_kernel[:, n * self.units :][:, : self.units] for n in range(4)]
        sums = [part + keras.backend.dot(h, w) for part, h, w in zip(x, h_tm1, kernels)]
        return self._compute_carry_and_output_fused(sums, c_tm1)

    def _compute_carry_and_output_fused(
        self, z: Sequence[Tensor], c_tm1: Tensor
    ) -> tuple[Tensor, Tensor]:
        gate = self.recurrent_activation
        added = gate(z[0] + c_tm1 * self.input_gate_peephole_weights) * self.activation(z[2])
        memory = added + gate(z[1] + c_tm1 * self.forget_gate_peephole_weights) * c_tm1
        return memory, gate(z[3] + memory * self.output_gate_peephole_weights)


class CosineProximityLoss(source("losses:LossFunctionWrapper")):  # type: ignore[misc]
    def __init__(self, reduction: str = "sum_over_batch_size", name: str | None = None) -> None:
        super().__init__(cosine_proximity, reduction, name)

    def call(self, y_true: TensorLike, y_pred: TensorLike) -> Tensor:
        y_pred = tf.convert_to_tensor(y_pred)
        return cosine_proximity(tf.cast(y_true, y_pred.dtype), y_pred)


class CosineProximityMetric(source("metrics:MeanMetricWrapper")):  # type: ignore[misc]
    def __init__(self, name: str = "cosine_proximity", dtype: DType = None) -> None:
        super().__init__(cosine_proximity, name, dtype=dtype)


class HDF5Matrix:
    """Rows `start` to `end` of a dataset in an HDF5 file, read as they are needed."""

    def __init__(
        self,
        datapath: str,
        dataset: str,
        start: int = 0,
        end: int | None = None,
        normalizer: Callable[[Array], Array] | None = None,
    ) -> None:
        import h5py

        self.data = h5py.File(datapath, "r")[dataset]
        self.start, self.end = start, len(self.data) if end is None else end
        self.normalizer = normalizer
        self.shape = (self.end - start, *self.data.shape[1:])
        self.dtype, self.ndim, self.size = self.data.dtype, self.data.ndim, np.prod(self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Array:
        rows = range(self.start, self.end)
        if isinstance(key, slice):
            if key.stop is not None and key.stop > len(rows):
                raise IndexError(f"The matrix has {len(rows)} rows, not {key.stop}.")
            found = self.data[rows[key].start : rows[key].stop]
        else:
            found = self.data[[rows[each] for each in key] if np.ndim(key) else rows[key]]
        return self.normalizer(found) if self.normalizer else found


def convert_kernel(kernel: Array) -> Array:
    """Mirror a kernel, which turns a convolution's (Theano's) into a correlation's."""
    return np.flip(kernel, tuple(range(np.ndim(kernel) - 2))).copy()


def convert_all_kernels_in_model(model: Model) -> None:
    for layer in model.layers:
        if type(layer).__name__ in ("Conv1D", "Conv2D", "Conv3D", "Conv2DTranspose"):
            mirrored = convert_kernel(keras.backend.get_value(layer.kernel))
            keras.backend.set_value(layer.kernel, mirrored)
