"""Checks a program's arrays against a model, and cuts them or a generator into batches."""

from __future__ import annotations

import contextlib
import itertools
from typing import Any, Iterator, Mapping, Sequence

import numpy as np

from tfcompat.standalone.backend import is_tensor
from tfcompat.standalone.home import keras
from tfcompat.types import Array, Shape, Structure


def _as_array(data: Any) -> Any:
    if is_tensor(data):
        return data
    if type(data).__name__ in ("DataFrame", "Series") or not hasattr(data, "ndim"):
        data = np.asarray(data)
    return np.expand_dims(data, 1) if data.ndim == 1 else data


def standardize_input_data(
    data: Structure,
    names: Sequence[str],
    shapes: Sequence[Shape] | None = None,
    check_batch_axis: bool = True,
    exception_prefix: str = "",
) -> list[Any]:
    """One array for each name."""
    start = f"Error when checking {exception_prefix}:"
    if not names and data is not None and len(data):
        raise ValueError(f"{start} expected no data, but got some.")
    if not names:
        return []
    if data is None:
        raise ValueError(f"{start} expected data for {list(names)}, but got None.")
    if isinstance(data, dict):
        if set(names) - set(data):
            raise ValueError(f"{start} no data provided for {sorted(set(names) - set(data))}.")
        data = [data[name] for name in names]
    elif not isinstance(data, list) or (len(names) == 1 and data and np.isscalar(data[0])):
        data = [data]
    if len(data) != len(names):
        raise ValueError(f"{start} expected {len(names)} array(s), but got {len(data)}.")
    arrays = list(map(_as_array, data))
    for name, array, shape in zip(names, arrays, shapes or ()):
        if shape is not None and not is_tensor(array):
            sizes = list(zip(array.shape, shape))[not check_batch_axis :]
            if array.ndim != len(shape) or any(want not in (None, got) for got, want in sizes):
                raise ValueError(
                    f"{start} expected {name} to have shape {shape}, "
                    f"but got array with shape {array.shape}"
                )
    return arrays


def by_output(setting: Any, names: Sequence[str]) -> list[Any]:
    """The sample weights or class weights of each output."""
    if setting is None or not len(setting):
        return [None] * len(names)
    if isinstance(setting, dict) and (len(names) > 1 or names[0] in setting):
        return [setting.get(name) for name in names]
    if len(names) == 1 and not (isinstance(setting, list) and len(setting) == 1):
        return [setting]
    if not isinstance(setting, list) or len(setting) != len(names):
        raise ValueError(f"Expected a list or a dict of weights for the outputs {list(names)}.")
    return setting


def weights_for(y: Array, by_sample: Any, by_class: Mapping[int, float] | None, rank: int) -> Array:
    if by_sample is not None:
        by_sample = np.asarray(by_sample)
        if by_sample.shape != y.shape[:rank]:
            raise ValueError(
                f"Expected sample weights of shape {y.shape[:rank]}, but got {by_sample.shape}. "
                'Weights for each step need sample_weight_mode="temporal".'
            )
        return by_sample
    if not isinstance(by_class, dict):
        return np.ones([1] * rank if is_tensor(y) else y.shape[:rank], "float32")
    if y.ndim > 2:
        raise ValueError("`class_weight` does not work with targets of three or more dimensions.")
    classes = y.argmax(1) if y.shape[1] > 1 else y[:, 0]
    if set(classes) - set(by_class):
        raise ValueError(f"`class_weight` lacks the classes {set(classes) - set(by_class)}.")
    return np.array([by_class[each] for each in classes])


def count(arrays: Sequence[Any]) -> int | None:
    """The number of samples, or None if the data come from tensors."""
    if not arrays or any(map(is_tensor, arrays)):
        return None
    sizes = {each.shape[0] for each in arrays}
    if len(sizes) > 1:
        raise ValueError(
            f"All arrays must have the same number of samples, but got {sorted(sizes)}."
        )
    return sizes.pop()


def make_batches(size: int, batch_size: int) -> list[tuple[int, int]]:
    return [(start, min(size, start + batch_size)) for start in range(0, size, batch_size)]


def cut(arrays: Sequence[Any], order: Array, batch_size: int) -> Iterator[list[Any]]:
    for start, end in make_batches(len(order), batch_size):
        rows = order[start:end]
        yield [each[rows if isinstance(each, np.ndarray) else rows.tolist()] for each in arrays]


def shuffled_by_batch(order: Array, batch_size: int) -> Array:
    """Keeps each batch in one piece, as an HDF5 dataset needs."""
    whole = len(order) // batch_size * batch_size
    blocks = order[:whole].reshape(-1, batch_size).copy()
    np.random.shuffle(blocks)
    return np.append(blocks, order[whole:])


def is_sequence(source: object) -> bool:
    return isinstance(source, keras.utils.Sequence)


def steps_of(source: Any, steps: float | None) -> int:
    if steps is None and not is_sequence(source):
        raise ValueError("A generator that is no `keras.utils.Sequence` needs a number of steps.")
    return len(source) if steps is None else int(np.ceil(steps))


@contextlib.contextmanager
def drawn_from(
    source: Any,
    max_queue_size: int = 10,
    workers: int = 1,
    use_multiprocessing: bool = False,
    shuffle: bool = False,
) -> Iterator[Iterator[Any]]:
    """What a generator or a `Sequence` yields, read ahead by the workers."""
    if not workers:
        rounds = (source[at] for _ in itertools.count() for at in range(len(source)))
        yield rounds if is_sequence(source) else source
        return
    if is_sequence(source):
        queue = keras.utils.OrderedEnqueuer(source, use_multiprocessing, shuffle)
    else:
        queue = keras.utils.GeneratorEnqueuer(source, use_multiprocessing)
    queue.start(workers, max_queue_size)
    try:
        yield queue.get()
    finally:
        queue.stop()
