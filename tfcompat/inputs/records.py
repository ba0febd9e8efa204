"""Record files and the lists of an `Example`."""

from __future__ import annotations

import os
from typing import Any, Iterator

import numpy as np

from tfcompat.facades.wrapping import stand_in
from tfcompat.namespace.backend import tf


def tf_record_iterator(path: Any, options: Any = None) -> Iterator[bytes]:
    """Yield each record of the file at `path`, which is opened when the first one is asked for."""
    path = os.fspath(path)
    records = tf.io.tf_record_iterator(path, options)
    if not hasattr(records, "reopen"):
        yield from records
        return
    # TensorFlow 2 reads ahead and remembers where the file ended, so it misses appended records.
    try:
        size = _size(path)
        while True:
            yield from iter(records.__next__, None)
            size, size_before = _size(path), size
            if size <= size_before:
                return
            records.close()
            records.reopen()
    finally:
        records.close()


def _size(path: Any) -> int:
    try:
        return int(tf.gfile.Stat(path).length)
    except tf.errors.NotFoundError:  # It was deleted while open.
        return 0


def lenient_list(original: type) -> type:
    """Protobuf and NumPy now refuse booleans and one-element arrays as numbers."""

    def construct(**fields: Any) -> Any:
        values = fields.get("value")
        if isinstance(values, Iterator):
            values = fields["value"] = list(values)
        elif isinstance(values, np.ndarray) and values.dtype == np.bool_:
            fields["value"] = values.astype(np.int64)
        try:
            return original(**fields)
        except TypeError:
            if values is None:
                raise
        return original(**{**fields, "value": [_as_number(value) for value in values]})

    return stand_in(original, construct)


def _as_number(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.bool_)) and value.size == 1:
        value = value.item()
    return int(value) if isinstance(value, bool) else value
