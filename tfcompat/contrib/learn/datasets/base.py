"""Reads tables from CSV files, and downloads files that are missing."""

from __future__ import annotations

import collections
import csv
import errno
import functools
import itertools
import os
import random
import tempfile
import time
import urllib.request
from typing import Any, Callable, Iterator

import numpy as np

from tfcompat.contrib.pickling import pickled_in
from tfcompat.errors import UnsupportedError
from tfcompat.namespace.backend import tf

_Function = Callable[..., Any]
_as_in_1_13 = pickled_in("tensorflow.contrib.learn.python.learn.datasets.base")

Dataset: Any = _as_in_1_13(collections.namedtuple("Dataset", "data target"))
Datasets: Any = _as_in_1_13(collections.namedtuple("Datasets", "train validation test"))


def _rows(filename: str) -> Iterator[list[str]]:
    with tf.gfile.GFile(filename) as file:
        yield from csv.reader(file)


def load_csv_with_header(
    filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1
) -> Any:
    """Read a table whose first line gives the number of its rows, and of their features."""
    rows = _rows(filename)
    count, width = map(int, next(rows)[:2])
    table = Dataset(np.zeros((count, width), features_dtype), np.zeros(count, target_dtype))
    for number, row in enumerate(rows):
        table.target[number] = np.array(row.pop(target_column), target_dtype)
        table.data[number] = np.array(row, features_dtype)
    return table


def load_csv_without_header(
    filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1
) -> Any:
    rows = list(_rows(filename))
    targets = [row.pop(target_column) for row in rows]
    return Dataset(np.array(rows, features_dtype), np.array(targets, target_dtype))


def shrink_csv(filename: str, ratio: int) -> None:
    """Copy one row in `ratio` from "name.csv" to "name_small.csv"."""
    stem, extension = os.path.splitext(filename)
    with tf.gfile.GFile(f"{stem}_small{extension}", "w") as file:
        csv.writer(file).writerows(itertools.islice(_rows(filename), 0, None, ratio))


def load_iris(data_path: str | None = None) -> Any:
    return load_csv_with_header(data_path or _not_bundled("iris.csv"), int, float)


def load_boston(data_path: str | None = None) -> Any:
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
) -> Callable[[_Function], _Function]:
    """A decorator that calls again after a failure, until the delay has grown past `max_delay`.

    Without `is_retriable`, every failure is retried, and at once.
    """
    if factor < 1 or jitter >= 1:
        raise ValueError("`factor` must be at least 1, and `jitter` below 1.")

    def decorate(function: _Function) -> _Function:
        @functools.wraps(function)
        def persist(*args: Any, **kwargs: Any) -> Any:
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
def urlretrieve_with_retry(url: str, filename: str | None = None) -> Any:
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
