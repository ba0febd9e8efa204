"""Record files and the lists of an `Example`."""

from __future__ import annotations

import inspect
import itertools
import os
from typing import Any, Iterator

import numpy as np

from tfcompat.adapters.wrapping import stand_in
from tfcompat.backend import tf
from tfcompat.types import Message


def tf_record_iterator(path: str | os.PathLike[str], options: object = None) -> Iterator[bytes]:
    """Yield each record of the file at `path`, which is opened when the first one is asked for."""
    path = os.fspath(path)
    try:
        yield from _records(path, options)
    except tf.errors.DataLossError as error:
        raise type(error)(None, None, f"In {os.fsdecode(path)!r}: {error.message}") from None


def _records(path: str | bytes, options: object) -> Iterator[bytes]:
    records = tf.io.tf_record_iterator(path, options)
    if inspect.isgenerator(records):
        yield from records
        return
    # TensorFlow 2 reads ahead and remembers where the file ended, so it misses appended records.
    try:
        size, count = _size(path), 0
        while True:
            for record in records:
                count += 1
                yield record
            size, size_before = _size(path), size
            if size <= size_before:
                return
            records.close()
            if hasattr(records, "reopen"):
                records.reopen()
            else:
                records = tf.io.tf_record_iterator(path, options)
                next(itertools.islice(records, count, count), None)
    finally:
        records.close()


def _size(path: str | bytes) -> int:
    try:
        return int(tf.gfile.Stat(path).length)
    except tf.errors.NotFoundError:  # It was deleted while open.
        return 0


def value_list(original: type) -> type:
    """Protobuf 4 makes an empty list of an array that it cannot convert, and 7 refuses booleans."""

    def construct(**fields: Any) -> Message:
        given = fields.pop("value", None)
        if given is None:
            return original(**fields)
        values = list(given.tolist() if isinstance(given, np.ndarray) else given)
        try:
            return original(value=values, **fields)
        except TypeError:
            values = [int(each) if isinstance(each, (bool, np.bool_)) else each for each in values]
        return original(value=values, **fields)

    return stand_in(original, construct)
