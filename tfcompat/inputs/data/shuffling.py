"""`Dataset.shuffle`, around the faults that it has in older releases."""

from __future__ import annotations

from tfcompat.backend import dataset_ops, features, tf
from tfcompat.core.patching import Function
from tfcompat.inputs import speed
from tfcompat.types import Dataset, TensorLike

_EVERYTHING = 2**63 - 1


def op_seed(seed: TensorLike) -> TensorLike:
    """The seed that TensorFlow would choose. With it, a faster dataset has the same order."""
    return tf.get_seed(None)[1] if seed is None and speed.why_off() is None else seed


def graph_seed() -> object:
    return tf.get_seed(1)[0]


def shuffle(
    real: Function,
    dataset: Dataset,
    buffer_size: TensorLike,
    seed: TensorLike,
    reshuffle: bool | None,
    **options: object,
) -> Dataset:
    def shuffled(*_: object) -> Dataset:
        return real(dataset, buffer_size, seed, reshuffle, **options)

    if features.FUSES_SHUFFLE_WITH_REPEAT and reshuffle is False:
        # Directly before a `repeat` the two are fused, and the argument is forgotten.
        return dataset_ops.DatasetV2.take(shuffled(), _EVERYTHING)
    if features.SEEDS_EAGER_SHUFFLES_ONCE and tf.executing_eagerly():
        if tf.get_seed(seed) == (None, None):
            # These releases pick a seed when the op runs, which is once for all the eager loops.
            return dataset_ops.DatasetV2.from_tensors(0).flat_map(shuffled)
    return shuffled()
