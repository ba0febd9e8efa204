"""Feeds arrays, tables and iterators to placeholders, a batch at a time."""

from __future__ import annotations

import importlib.util
import itertools
import sys
from typing import Any, Callable, Iterator

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Array, Frame, Structure, Tensor

HAS_PANDAS = importlib.util.find_spec("pandas") is not None


def extract_pandas_data(data: Frame) -> Array:
    """A table of numbers as an array of floats. Anything but a table stays as it is."""
    return _numbers(data).astype(float) if _is_table(data) else data


def extract_pandas_matrix(data: Frame) -> Array:
    return data.values if _is_table(data) else data


def extract_pandas_labels(labels: Frame) -> Array:
    if not _is_table(labels):
        return labels
    if len(labels.columns) > 1:
        raise ValueError("Only one column of labels is allowed.")
    return _numbers(labels)


def _is_table(data: object) -> bool:
    return isinstance(data, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def _numbers(table: Frame) -> Array:
    others = {key: str(dtype) for key, dtype in table.dtypes.items() if dtype.kind not in "biuf"}
    if others:
        raise ValueError(f"Data types must be int, float or bool, but some columns are {others}.")
    return table.values


def setup_train_data_feeder(
    x: Structure,
    y: Structure,
    n_classes: Structure,
    batch_size: int | None = None,
    shuffle: bool = True,
    epochs: int | None = None,
) -> DataFeeder:
    x, y = extract_pandas_data(x), extract_pandas_labels(y)
    if not hasattr(x, "__next__"):
        return DataFeeder(x, y, n_classes, batch_size, shuffle, epochs=epochs)
    if y is not None and not hasattr(y, "__next__"):
        raise ValueError("If x is an iterator, y must be one too.")
    return StreamingDataFeeder(x, y, n_classes, batch_size)


def _each(function: Callable[..., object], data: Structure, *others: Structure) -> Structure:
    """Data is None, one array, or a dict of arrays."""
    if not isinstance(data, dict):
        return None if data is None else function(data, *others)
    return {
        key: function(value, *((other or {}).get(key) for other in others))
        for key, value in data.items()
    }


def _as_inputs(rows: Array) -> Array:
    return rows[:, None] if rows.ndim == 1 else rows


def _as_labels(rows: Array, n_classes: int | None) -> Array:
    rows = rows[:, 0] if rows.shape[1:2] == (1,) else rows
    if n_classes is None:
        return rows
    if n_classes > 1:
        return np.eye(n_classes, dtype=rows.dtype)[rows.astype(np.int64)]
    return rows


class DataFeeder:
    """Goes through arrays in epochs. With `n_classes`, the labels become one-hot rows."""

    def __init__(
        self,
        x: Structure,
        y: Structure,
        n_classes: Structure,
        batch_size: int | None = None,
        shuffle: bool = True,
        random_state: np.random.RandomState | None = None,
        epochs: int | None = None,
    ) -> None:
        self.x, self.y = _each(np.asarray, x), _each(np.asarray, y)
        if n_classes is not None and y is not None and not isinstance(y, dict):
            self.y = self.y.astype(np.int64 if n_classes > 1 else np.float32)
        self._count = len(next(iter(self.x.values())) if isinstance(x, dict) else self.x)
        self.shuffle, self.max_epochs, self.offset, self.epoch = shuffle, epochs, 0, 0
        self.random_state = random_state or np.random.RandomState(42)
        self.indices = self._order()
        self._describe(n_classes, self._count if batch_size is None else batch_size, self._at([0]))

    def _describe(self, n_classes: Structure, batch_size: int, sample: Structure) -> None:
        if batch_size <= 0:
            raise ValueError(f"Invalid batch_size {batch_size}: it must be positive.")
        self.n_classes, self.batch_size = n_classes, batch_size
        self._epoch_placeholder: Tensor = None
        sides = self._shaped(*sample)
        self.input_shape, self.output_shape = (
            _each(lambda rows: [batch_size, *rows.shape[1:]], side) for side in sides
        )
        self.input_dtype, self.output_dtype = (_each(lambda a: a.dtype, side) for side in sides)

    def _shaped(self, x: Structure, y: Structure) -> tuple[Structure, Structure]:
        return _each(_as_inputs, x), _each(_as_labels, y, self.n_classes)

    def _order(self) -> Array:
        order = self.random_state.permutation if self.shuffle else np.arange
        return order(self._count)

    def _at(self, indices: Array) -> list[Structure]:
        return [_each(lambda rows: rows[indices], side) for side in (self.x, self.y)]

    def _next_rows(self) -> list[Structure]:
        if self.max_epochs is not None and self.epoch >= self.max_epochs:
            raise StopIteration
        chosen = self.indices[self.offset : self.offset + self.batch_size]
        self.offset += self.batch_size
        if self.offset >= self._count:
            self.indices, self.offset, self.epoch = self._order(), 0, self.epoch + 1
        return self._at(chosen)

    def make_epoch_variable(self) -> Tensor:
        self._epoch_placeholder = tf.placeholder(tf.int32, [1], "epoch")
        return self._epoch_placeholder

    def input_builder(self) -> tuple[Structure, Structure]:
        """New placeholders for the inputs and the labels, which later batches go to."""

        def build(shape: Structure, dtype: Structure, name: str) -> Structure:
            if isinstance(shape, dict):
                return {key: build(shape[key], dtype[key], f"{name}_{key}") for key in shape}
            return shape and tf.placeholder(tf.as_dtype(dtype), [None, *shape[1:]], name)

        self.set_placeholders(
            build(self.input_shape, self.input_dtype, "input"),
            build(self.output_shape, self.output_dtype, "output"),
        )
        return self._placeholders

    def set_placeholders(self, input_placeholder: Structure, output_placeholder: Structure) -> None:
        self._placeholders = input_placeholder, output_placeholder

    def get_feed_params(self) -> dict[str, int]:
        return {"epoch": self.epoch, "offset": self.offset, "batch_size": self.batch_size}

    def get_feed_dict_fn(self) -> Callable[[], dict[str, Array]]:
        """A function that gives the next batch, and raises `StopIteration` after the last."""

        def feed() -> dict[str, Array]:
            counter = self._epoch_placeholder
            feeds = {} if counter is None else {counter.name: [self.epoch]}
            for places, values in zip(self._placeholders, self._shaped(*self._next_rows())):
                _each(lambda place, value: feeds.update({place.name: value}), places, values)
            return feeds

        return feed


class StreamingDataFeeder(DataFeeder):
    """Takes its rows from iterators, once and in order."""

    def __init__(
        self,
        x: Iterator[Structure],
        y: Iterator[Structure] | None,
        n_classes: Structure,
        batch_size: int | None,
    ) -> None:
        pairs = zip(x, itertools.repeat(None) if y is None else y)
        first = next(pairs)
        self._pairs = itertools.chain([first], pairs)
        self._describe(n_classes, 1 if batch_size is None else batch_size, _stacked([first]))

    def _next_rows(self) -> list[Structure]:
        pairs = list(itertools.islice(self._pairs, self.batch_size))
        if not pairs:
            raise StopIteration
        return _stacked(pairs)

    def get_feed_params(self) -> dict[str, int]:
        return {"batch_size": self.batch_size}


def _stacked(pairs: list[Any]) -> list[Structure]:
    def stack(rows: Structure) -> Structure:
        if isinstance(rows[0], dict):
            return {key: stack([row[key] for row in rows]) for key in rows[0]}
        return None if rows[0] is None else np.array(rows)

    return [stack(side) for side in zip(*pairs)]
