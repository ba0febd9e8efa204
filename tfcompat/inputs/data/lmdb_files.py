"""`tf.LMDBReader` and `tf.contrib.data.LMDBDataset`, by the `lmdb` package where need be."""

from __future__ import annotations

import os
import threading
import weakref
from types import ModuleType
from typing import Iterator

import numpy as np

from tfcompat import versions
from tfcompat.backend import features, private, tf
from tfcompat.core.targets import resolve
from tfcompat.inputs.data.datasets import Dataset, adopt
from tfcompat.types import Array, Operation, Queue, Tensor, TensorLike

# The `lmdb` package refuses to open one database twice in a process.
_databases: weakref.WeakValueDictionary[bytes, _Database] = weakref.WeakValueDictionary()
_opening = threading.Lock()


def _import_lmdb() -> ModuleType:
    try:
        import lmdb
    except ImportError:
        command = versions.pip_command(versions.lmdb_requirement())
        message = f"Reading LMDB files needs lmdb. Install it with: {command}"
        raise ModuleNotFoundError(message, name="lmdb") from None
    return lmdb


class _Database:
    def __init__(self, path: bytes) -> None:
        lmdb = _import_lmdb()
        try:
            self.environment = lmdb.open(
                os.fsdecode(path), subdir=os.path.isdir(path), readonly=True, lock=False
            )
        except lmdb.Error as error:
            raise ValueError(str(error)) from None  # TensorFlow makes it an InvalidArgumentError.


def _entries(path: bytes) -> Iterator[tuple[bytes, bytes]]:
    with _opening:
        path = os.path.realpath(path)
        database = _databases[path] = _databases.get(path) or _Database(path)
    with database.environment.begin() as transaction:
        yield from transaction.cursor()


def LMDBDataset(filenames: TensorLike) -> Dataset:
    """The (key, value) pairs of one or more LMDB databases."""
    if features.HAS_CONTRIB:
        return adopt(resolve("tensorflow.contrib.data:LMDBDataset")(filenames))
    _import_lmdb()
    paths = Dataset.from_tensor_slices(tf.reshape(tf.convert_to_tensor(filenames, tf.string), [-1]))
    return paths.flat_map(
        lambda path: Dataset.from_generator(_entries, (tf.string, tf.string), ([], []), [path])
    )


def _as_vectors(tensors: list[Tensor]) -> list[Tensor]:
    return [tf.ensure_shape(each, [None]) for each in tensors]


class _PythonReader(tf.ReaderBase):
    """Outputs the records of the LMDB databases that a queue names."""

    def __init__(self, name: str | None = None, options: object = None) -> None:
        _import_lmdb()
        self._lock = threading.Lock()
        self._supports_serialize = False
        # An empty reader, whose handle is only used to tell readers apart.
        self._reader_ref = tf.IdentityReader(name).reader_ref
        self._reset()

    def read(self, queue: Queue, name: str | None = None) -> tuple[Tensor, Tensor]:
        keys, values = self.read_up_to(queue, 1, name)
        return private.ReaderReadV2Output(keys[0], values[0])

    def read_up_to(
        self, queue: Queue, num_records: TensorLike, name: str | None = None
    ) -> tuple[Tensor, Tensor]:
        def take(paths: Tensor) -> list[Tensor]:
            return _as_vectors(tf.py_func(self._take, [paths, num_records], [tf.string, tf.string]))

        with tf.name_scope(name, "LMDBRead"):
            found = tf.while_loop(
                lambda keys, _: tf.equal(tf.size(keys), 0),
                lambda *_: take(queue.dequeue_many(1)),
                take(tf.constant([], tf.string)),
                parallel_iterations=1,
            )
            # A read must end in one stateful op, whose outputs an eager pipeline holds.
            found = _as_vectors(tf.py_func(lambda *both: both, found, [tf.string, tf.string]))
        return private.ReaderReadUpToV2Output(*found)

    def num_records_produced(self, name: str | None = None) -> Tensor:
        return tf.reshape(tf.py_func(lambda: np.int64(self._records), [], tf.int64), [], name)

    def num_work_units_completed(self, name: str | None = None) -> Tensor:
        return tf.reshape(tf.py_func(lambda: np.int64(self._files), [], tf.int64), [], name)

    def reset(self, name: str | None = None) -> Operation:
        return tf.group(tf.py_func(self._reset, [], []), name=name)

    def _reset(self) -> None:
        self._open: list[Iterator[tuple[bytes, bytes]]] = []
        self._records = self._files = 0

    def _take(self, new_paths: Array, limit: int) -> list[Array]:
        taken: list[tuple[bytes, bytes]] = []
        with self._lock:
            self._open += map(_entries, new_paths)
            while self._open and len(taken) < limit:
                entry = next(self._open[0], None)
                if entry is None:
                    del self._open[0]
                    self._files += 1
                else:
                    taken.append(entry)
            self._records += len(taken)
        return [np.array([entry[part] for entry in taken], object) for part in (0, 1)]


_PythonReader.__name__ = "LMDBReader"
LMDBReader = tf.LMDBReader if features.HAS_LMDB_READER else _PythonReader
