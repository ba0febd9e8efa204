"""Normalising flows: bijectors whose shift and scale come from a network."""

from __future__ import annotations

from typing import Any, Callable, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.contrib.distributions.base import PlainBijector
from tfcompat.core.targets import resolve
from tfcompat.types import DType, Initializer, Reuse, Shape, Tensor, TensorFn

# Only the default networks need Keras.
_LAYERS = "tfcompat.companions.keras:layers"


def _depth(x: Tensor) -> int:
    depth = x.shape.with_rank_at_least(1).as_list()[-1]
    if depth is None:
        raise NotImplementedError("The graph must know the size of the last axis.")
    return int(depth)


def _moved(x: Tensor, shift: Tensor | None, log_scale: Tensor | None) -> Tensor:
    x = x if log_scale is None else x * tf.exp(log_scale)
    return x if shift is None else x + shift


def _moved_back(y: Tensor, shift: Tensor | None, log_scale: Tensor | None) -> Tensor:
    y = y if shift is None else y - shift
    return y if log_scale is None else y * tf.exp(-log_scale)


def _stretch(log_scale: Tensor | None, dtype: DType) -> Tensor:
    return tf.zeros([], dtype) if log_scale is None else tf.reduce_sum(log_scale, -1)


class RealNVP(PlainBijector):
    """Keeps the first `num_masked` numbers, which decide the shift and scale of the others."""

    def __init__(
        self,
        num_masked: int,
        shift_and_log_scale_fn: Callable[..., tuple[Tensor | None, Tensor | None]],
        is_constant_jacobian: bool = False,
        validate_args: bool = False,
        name: str | None = None,
    ) -> None:
        if num_masked < 1:
            raise ValueError(f"num_masked must be at least 1, not {num_masked}")
        self._num_masked, self._shift_and_log_scale_fn = num_masked, shift_and_log_scale_fn
        super().__init__(
            forward_min_event_ndims=1,
            is_constant_jacobian=is_constant_jacobian,
            validate_args=validate_args,
            name=name or "real_nvp",
        )

    def _parts(self, x: Tensor) -> tuple[Tensor, Tensor, tuple[Tensor | None, Tensor | None]]:
        others = _depth(x) - self._num_masked
        if others < 1:
            raise ValueError(f"num_masked must be less than the event's size, {_depth(x)}.")
        kept, changed = tf.split(x, [self._num_masked, others], -1)
        return kept, changed, self._shift_and_log_scale_fn(kept, others)

    def _forward(self, x: Tensor) -> Tensor:
        kept, changed, movement = self._parts(x)
        return tf.concat([kept, _moved(changed, *movement)], -1)

    def _inverse(self, y: Tensor) -> Tensor:
        kept, changed, movement = self._parts(y)
        return tf.concat([kept, _moved_back(changed, *movement)], -1)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        _, _, (_, log_scale) = self._parts(x)
        return _stretch(log_scale, x.dtype)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return -self._forward_log_det_jacobian(y)


class MaskedAutoregressiveFlow(PlainBijector):
    """Each output's shift and scale depend on the outputs before it."""

    def __init__(
        self,
        shift_and_log_scale_fn: Callable[..., tuple[Tensor | None, Tensor | None]],
        is_constant_jacobian: bool = False,
        validate_args: bool = False,
        unroll_loop: bool = False,
        name: str | None = None,
    ) -> None:
        self._shift_and_log_scale_fn, self._unroll_loop = shift_and_log_scale_fn, unroll_loop
        super().__init__(
            forward_min_event_ndims=1,
            is_constant_jacobian=is_constant_jacobian,
            validate_args=validate_args,
            name=name or "masked_autoregressive_flow",
        )

    def _forward(self, x: Tensor) -> Tensor:
        # Each pass settles one more output. The first makes the variables, outside any loop.
        def settle(y: Tensor) -> Tensor:
            return _moved(x, *self._shift_and_log_scale_fn(y))

        y = settle(tf.zeros_like(x))
        if self._unroll_loop:
            for _ in range(_depth(x) - 1):
                y = settle(y)
            return y
        count = tf.shape(x)[-1]
        return tf.while_loop(lambda at, y: at < count, lambda at, y: (at + 1, settle(y)), (1, y))[1]

    def _inverse(self, y: Tensor) -> Tensor:
        return _moved_back(y, *self._shift_and_log_scale_fn(y))

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return -_stretch(self._shift_and_log_scale_fn(y)[1], y.dtype)


def masked_dense(
    inputs: Tensor,
    units: int,
    num_blocks: Any = None,
    exclusive: bool = False,
    kernel_initializer: Initializer | None = None,
    reuse: Reuse = None,
    name: str | None = None,
    *args: object,
    **kwargs: object,
) -> Tensor:
    """A dense layer in which a block of outputs sees only the inputs' blocks up to its own."""
    depth = _depth(inputs)
    mask = np.zeros([depth, units], inputs.dtype.base_dtype.as_numpy_dtype)
    height, width = depth // num_blocks, units // num_blocks
    for block in range(num_blocks):
        mask[block * height : (block + 1) * height, (block + exclusive) * width :] = 1
    start = kernel_initializer or tf.glorot_normal_initializer()

    def masked_start(
        shape: Shape, dtype: DType | None = None, partition_info: object = None
    ) -> Tensor:
        return start(shape, dtype) * mask

    layer = resolve(_LAYERS).Dense(
        units,
        *args,
        kernel_initializer=masked_start,
        kernel_constraint=lambda k: k * mask,
        name=name,
        dtype=inputs.dtype.base_dtype,
        _scope=name,
        _reuse=reuse,
        **kwargs,
    )
    return layer(inputs)


def _refuse_positional(args: Sequence[object]) -> None:
    """The templates declare `*args`, but in 1.13.1 any such value collides with `inputs`."""
    if args:
        raise TypeError(f"Pass the options of the dense layers by keyword, not as {args!r}.")


def masked_autoregressive_default_template(
    hidden_layers: Sequence[int],
    shift_only: bool = False,
    activation: TensorFn = tf.nn.relu,
    log_scale_min_clip: float = -5.0,
    log_scale_max_clip: float = 3.0,
    log_scale_clip_gradient: bool = False,
    name: str | None = None,
    *args: object,
    **kwargs: Any,
) -> Callable[..., tuple[Tensor, Tensor | None]]:
    """A masked network, with variables of its own, for `MaskedAutoregressiveFlow`."""

    def network(x: Tensor) -> tuple[Tensor, Tensor | None]:
        _refuse_positional(args)
        depth, hidden = _depth(x), x
        for at, units in enumerate(hidden_layers):
            hidden = masked_dense(hidden, units, depth, at == 0, activation=activation, **kwargs)
        output = masked_dense(hidden, depth if shift_only else 2 * depth, depth, **kwargs)
        if shift_only:
            return output, None
        shift, log_scale = output[..., 0::2], output[..., 1::2]
        clipped = tf.clip_by_value(log_scale, log_scale_min_clip, log_scale_max_clip)
        if log_scale_clip_gradient:
            return shift, clipped
        return shift, log_scale + tf.stop_gradient(clipped - log_scale)

    return tf.make_template(name or "masked_autoregressive_default_template", network)


def real_nvp_default_template(
    hidden_layers: Sequence[int],
    shift_only: bool = False,
    activation: TensorFn = tf.nn.relu,
    name: str | None = None,
    *args: object,
    **kwargs: object,
) -> Callable[..., tuple[Tensor, Tensor | None]]:
    """A dense network, with variables of its own, for `RealNVP`."""

    def network(x: Tensor, output_units: int) -> tuple[Tensor, Tensor | None]:
        _refuse_positional(args)
        dense = resolve(_LAYERS).dense
        for units in hidden_layers:
            x = dense(x, units, activation, **kwargs)
        if shift_only:
            return dense(x, output_units, **kwargs), None
        return tuple(tf.split(dense(x, 2 * output_units, **kwargs), 2, -1))

    return tf.make_template("real_nvp_default_template", network)
