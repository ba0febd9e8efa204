"""The `tf.contrib.data` names that have no namesake in `tf.data.experimental`."""

from __future__ import annotations

from typing import Callable, Mapping, Sequence

import numpy as np

from tfcompat.backend import data_nest, tf
from tfcompat.inputs.data import datasets
from tfcompat.inputs.data.datasets import Dataset, adopt
from tfcompat.types import Structure, Tensor, TensorLike, Transformation

_parallel_interleave = datasets.transformation(tf.data.experimental.parallel_interleave)
_batched_features = datasets.pattern_function(tf.data.experimental.make_batched_features_dataset)


def batch_and_drop_remainder(batch_size: TensorLike) -> Transformation:
    """Batch, and leave out a last batch that would be short."""
    return lambda dataset: adopt(dataset).batch(batch_size, drop_remainder=True)


def padded_batch_and_drop_remainder(
    batch_size: TensorLike, padded_shapes: Structure, padding_values: Structure | None = None
) -> Transformation:
    """Pad and batch, and leave out a last batch that would be short."""
    return lambda dataset: adopt(dataset).padded_batch(
        batch_size, padded_shapes, padding_values, True
    )


def sloppy_interleave(
    map_func: Callable[..., Dataset], cycle_length: TensorLike, block_length: TensorLike = 1
) -> Transformation:
    """Interleave in parallel, taking whichever element is ready first."""
    return _parallel_interleave(map_func, cycle_length, block_length, sloppy=True)


def sliding_window_batch(
    window_size: TensorLike,
    stride: TensorLike | None = None,
    window_shift: TensorLike | None = None,
    window_stride: TensorLike = 1,
) -> Transformation:
    """Batches of `window_size` elements, `window_stride` apart, starting every `window_shift`."""
    if stride is not None and window_shift is not None:
        raise ValueError("Give `window_shift` or its older spelling `stride`, but not both.")
    shift = next((each for each in (window_shift, stride) if each is not None), 1)
    size, shift, step = (tf.cast(each, tf.int64) for each in (window_size, shift, window_stride))

    def transform(dataset: Dataset) -> Dataset:
        dataset = adopt(dataset)

        def batch(*parts: Structure) -> Dataset:
            window = data_nest.pack_sequence_as(dataset.output_types, data_nest.flatten(parts))
            return Dataset.zip(window).batch(size)

        return dataset.window(size, shift, step, drop_remainder=True).flat_map(batch)

    return transform


def assert_element_shape(expected_shapes: Structure) -> Transformation:
    """Give the elements these static shapes, and raise at any element that does not fit them."""

    def transform(dataset: Dataset) -> Dataset:
        dataset = adopt(dataset)
        types = dataset.output_types
        expected = [
            tf.TensorShape(each) for each in data_nest.flatten_up_to(types, expected_shapes)
        ]
        for known, shape in zip(data_nest.flatten(dataset.output_shapes), expected):
            known.assert_is_compatible_with(shape)

        def check(*element: Structure) -> Structure:
            parts = [
                part if shape.ndims is None else tf.ensure_shape(part, shape)
                for part, shape in zip(data_nest.flatten(element), expected)
            ]
            return data_nest.pack_sequence_as(types, parts)

        return dataset.map(check)

    return transform


def reduce_dataset(dataset: Dataset, reducer: tf.data.experimental.Reducer) -> Structure:
    """Fold `dataset` with `reducer`. As in 1.13.1, its `finalize_func` is not applied."""
    if not isinstance(dataset, Dataset):
        raise TypeError(f"reduce_dataset got a {type(dataset)} where it needs a tf.data.Dataset.")
    return adopt(dataset).reduce(reducer.init_func(np.int64(0)), reducer.reduce_func)


def read_batch_features(
    file_pattern: TensorLike,
    batch_size: TensorLike,
    features: Mapping[str, object],
    reader: Callable[..., Dataset] = tf.data.TFRecordDataset,
    reader_args: Sequence[object] | None = None,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    capacity: int = 10000,
) -> dict[str, Tensor]:
    """A dict of tensors that holds the next batch of parsed `Example` records."""
    batches = _batched_features(
        file_pattern,
        batch_size,
        features,
        reader=reader,
        reader_args=reader_args,
        num_epochs=num_epochs,
        shuffle=randomize_input,
        shuffle_buffer_size=capacity,
    )
    return batches.make_one_shot_iterator().get_next()
