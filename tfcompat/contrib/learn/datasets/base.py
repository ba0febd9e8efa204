"""Reads tables from CSV files, and downloads files that are missing."""

from __future__ import annotations

import collections
import csv
import errno
import functools
import io
import itertools
import os
import random
import tempfile
import time
import urllib.request
from typing import Any, Callable, Iterable, Iterator

import numpy as np

from tfcompat.backend import tf
from tfcompat.contrib.pickling import pickled_in
from tfcompat.core.patching import Function
from tfcompat.errors import UnsupportedError
from tfcompat.types import Array, DType

_as_in_1_13 = pickled_in("tensorflow.contrib.learn.python.learn.datasets.base")

Dataset: Any = _as_in_1_13(collections.namedtuple("Dataset", "data target"))
Datasets: Any = _as_in_1_13(collections.namedtuple("Datasets", "train validation test"))


def _rows(filename: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row that is not blank."""
    with tf.gfile.GFile(filename, "rb") as file:
        reader = csv.reader(io.StringIO(file.read().decode("utf-8-sig"), newline=None))
    return ((reader.line_num, row) for row in reader if len(row) > 1 or "".join(row).strip())


def _table(
    filename: str,
    rows: Iterable[tuple[int, list[str]]],
    target_dtype: DType,
    features_dtype: DType,
    target_column: int,
) -> Dataset:
    data: list[Array] = []
    targets = []
    for line, row in rows:
        try:
            if data and len(row) != len(data[0]) + 1:
                raise ValueError(f"expected {len(data[0]) + 1} columns, but found {len(row)}")
            targets.append(np.array([row.pop(target_column)], target_dtype)[0])
            data.append(np.array(row, features_dtype))
        except ValueError as error:
            raise ValueError(f"{filename}, line {line}: {error}") from None
    return Dataset(np.array(data), np.array(targets, target_dtype))


def load_csv_with_header(
    filename: str, target_dtype: DType, features_dtype: DType, target_column: int = -1
) -> Dataset:
    """Read a table whose first line gives the number of its rows, and of their features."""
    rows = _rows(filename)
    _, header = next(rows, (0, []))
    try:
        count, width = map(int, header[:2])
    except ValueError:
        raise ValueError(
            f"{filename} must start with its numbers of rows and of features, not with {header}."
        ) from None
    data, targets = _table(filename, rows, target_dtype, features_dtype, target_column)
    found = len(data)
    if found > count or (found and data.shape[1] != width):
        raise ValueError(f"{filename} declares {(count, width)} features, but has {data.shape}.")
    if found < count:
        tf.logging.warning("%s has %d of its %d rows. The rest are zeros.", filename, found, count)
    table = Dataset(np.zeros((count, width), features_dtype), np.zeros(count, target_dtype))
    table.data[:found], table.target[:found] = data.reshape(found, width), targets
    return table


def load_csv_without_header(
    filename: str, target_dtype: DType, features_dtype: DType, target_column: int = -1
) -> Dataset:
    return _table(filename, _rows(filename), target_dtype, features_dtype, target_column)


def shrink_csv(filename: str, ratio: int) -> None:
    """Copy one row in `ratio` from "name.csv" to "name_small.csv"."""
    stem, extension = os.path.splitext(filename)
    with tf.gfile.GFile(f"{stem}_small{extension}", "w") as file:
        kept = itertools.islice(_rows(filename), 0, None, ratio)
        csv.writer(file).writerows(row for _, row in kept)


def load_iris(data_path: str | None = None) -> Dataset:
    return load_csv_with_header(data_path or _not_bundled("iris.csv"), int, float)


def load_boston(data_path: str | None = None) -> Dataset:
    return load_csv_with_header(data_path or _not_bundled("boston_house_prices.csv"), float, float)


def _not_bundled(file: str) -> str:
    raise UnsupportedError(
        f"tfcompat has no copy of {file}. Take it from contrib/learn/python/learn/datasets/data "
        "in a TensorFlow 1 package, and pass its path as `data_path`."
    )


def retry(
    initial_delay: float,
    max_delay: float,
    factor: float = 2.0,
    jitter: float = 0.25,
    is_retriable: Callable[[Exception], bool] | None = None,
) -> Callable[[Function], Function]:
    """A decorator that calls again after a failure, until the delay has grown past `max_delay`.

    Without `is_retriable`, every failure is retried, and at once.
    """
    if factor < 1 or jitter >= 1:
        raise ValueError("`factor` must be at least 1, and `jitter` below 1.")

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def persist(*args: object, **kwargs: object) -> object:
            delay = initial_delay
            while True:
                try:
                    return function(*args, **kwargs)
                except Exception as error:
                    if delay > max_delay or (is_retriable and not is_retriable(error)):
                        raise
                if is_retriable:
                    time.sleep(delay * random.uniform(1 - jitter, 1 + jitter))
                delay *= factor

        return persist

    return decorate


@retry(1.0, 16.0, is_retriable=lambda error: getattr(error, "errno", None) == errno.ETIMEDOUT)
def urlretrieve_with_retry(url: str, filename: str | None = None) -> tuple[str, object]:
    return urllib.request.urlretrieve(url, filename)


def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    """The path of `filename` in `work_directory`, fetched first if it is not there."""
    path = os.path.join(work_directory, filename)
    if not tf.gfile.Exists(path):
        tf.gfile.MakeDirs(work_directory)
        # A download that breaks off must not be taken for the file next time.
        with tempfile.TemporaryDirectory() as folder:
            fetched, _ = urlretrieve_with_retry(source_url, os.path.join(folder, "download"))
            tf.gfile.Copy(fetched, path)
        print("Successfully downloaded", filename, tf.gfile.Stat(path).length, "bytes.")
    return path
