"""Random ops that have a seed. What a record draws follows from its number, not from its chunk.

TensorFlow's generator turns a counter into 128 bits, and its stateless ops take that counter.
"""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import DType, Operation, Tensor, TensorLike

COUNTED = ("RandomStandardNormal", "RandomUniform", "RandomUniformInt", "TruncatedNormal")
_PHILOX = 1
# How far one run of a stateful op moves the counter, for each number that it gives.
_COUNTS_A_NUMBER = 256
_COUNTS_A_RECORD_OF_ANY_SIZE = 2**28


def of(op: Operation) -> tuple[int, int] | None:
    seeds = op.get_attr("seed"), op.get_attr("seed2")
    return seeds if any(seeds) else None


def is_its_own(op: Operation) -> bool:
    """Whether the program chose it. With the graph's seed alone, only repeating matters."""
    seeds = of(op)
    return seeds is not None and getattr(op.graph, "chosen_seeds", {}).get(seeds, True)


def refusal(op: Operation) -> Refused:
    remedy = "without that seed" if is_its_own(op) else "without set_random_seed"
    return Refused(
        f"{describe(op)} has a seed, so it must draw record by record; {remedy} it need not"
    )


def for_one(op: Operation, number: Tensor, inputs: Sequence[Tensor]) -> Tensor:
    """With its own seed, this is just what `op` gives when it has run `number` times before."""
    shape, *bounds = inputs
    result = op.outputs[0]
    stride = _COUNTS_A_RECORD_OF_ANY_SIZE
    if is_its_own(op):
        stride = result.shape.num_elements() * _COUNTS_A_NUMBER
    drawn = _counted(op, number * stride, shape, result.dtype, bounds)
    drawn.set_shape(result.shape)
    return drawn


def for_many(
    op: Operation, first: Tensor, count: Tensor, dtype: DType, bounds: Sequence[Tensor]
) -> Tensor:
    """Numbers of the shape of `op`'s, for `count` records from the number `first` on."""
    shape = op.outputs[0].shape
    size, at_once = shape.num_elements(), 2 if dtype.size == 8 else 4
    stride = -(-size // at_once)
    width = stride * at_once
    if op.type == "TruncatedNormal":  # It sets counts aside for drawing again.
        stride = width * _COUNTS_A_NUMBER // 4
    rows = _counted(op, first * stride, tf.stack([count, width]), dtype, bounds)
    return tf.reshape(rows[:, :size], [count, *shape.as_list()])


def _counted(
    op: Operation, counter: Tensor, shape: TensorLike, dtype: DType, bounds: Sequence[Tensor]
) -> Tensor:
    key = tf.constant([op.get_attr("seed")], tf.int64)
    counter = tf.stack([counter, tf.constant(op.get_attr("seed2"), tf.int64)])
    name = "RandomNormal" if op.type == "RandomStandardNormal" else op.type
    return getattr(tf.raw_ops, f"Stateless{name}V2")(
        shape=shape,
        key=tf.bitcast(key, tf.uint64),
        counter=tf.bitcast(counter, tf.uint64),
        alg=_PHILOX,
        **dict(zip(("minval", "maxval"), bounds)) or {"dtype": dtype},
    )
