"""Reads MNIST, and other data in its format, into arrays that hand out batches."""

from __future__ import annotations

import gzip
import struct
from typing import IO

import numpy as np

from tfcompat.backend import tf
from tfcompat.contrib.learn.datasets import base
from tfcompat.contrib.pickling import pickled_in
from tfcompat.types import Array, DType

DEFAULT_SOURCE_URL = "https://storage.googleapis.com/cvdf-datasets/mnist/"
# An idx file starts with this number plus its rank, when it holds bytes.
_UNSIGNED_BYTES = 0x800
_FAKE_EXAMPLES, _PIXELS, _DIGITS = 10000, 784, 10


def _read_idx(file: IO[bytes], rank: int) -> Array:
    print("Extracting", file.name)
    try:
        content = gzip.decompress(file.read())
    except (EOFError, OSError) as error:
        raise type(error)(f"{file.name} is not a whole gzip file: {error}") from None
    start = 4 * (1 + rank)
    if len(content) < start or content[:4] != struct.pack(">I", _UNSIGNED_BYTES + rank):
        raise ValueError(f"{file.name} is not an idx file of bytes with rank {rank}.")
    shape = struct.unpack(f">{rank}I", content[4:start])
    count = int(np.prod(shape))
    if len(content) < start + count:
        raise ValueError(f"{file.name} is too short for its declared shape {shape}.")
    return np.frombuffer(content, np.uint8, count, start).reshape(shape)


def extract_images(f: IO[bytes]) -> Array:
    """The images in an open, gzipped idx file, as [count, rows, columns, 1]."""
    return _read_idx(f, 3)[..., np.newaxis]


def extract_labels(f: IO[bytes], one_hot: bool = False, num_classes: int = _DIGITS) -> Array:
    labels = _read_idx(f, 1)
    return dense_to_one_hot(labels, num_classes) if one_hot else labels


def dense_to_one_hot(labels_dense: Array, num_classes: int) -> Array:
    rows = np.zeros((len(labels_dense), num_classes))
    rows[np.arange(len(rows)), labels_dense.ravel()] = 1
    return rows


@pickled_in("tensorflow.contrib.learn.python.learn.datasets.mnist")
class DataSet:
    """Images and their labels. Making one seeds NumPy's global generator, which shuffles them."""

    def __init__(
        self,
        images: Array,
        labels: Array,
        fake_data: bool = False,
        one_hot: bool = False,
        dtype: DType = tf.float32,
        reshape: bool = True,
        seed: int | None = None,
    ) -> None:
        graph_seed, own_seed = tf.get_seed(seed)
        np.random.seed(graph_seed if seed is None else own_seed)
        dtype = tf.as_dtype(dtype).base_dtype
        if dtype not in (tf.uint8, tf.float32):
            raise TypeError(f"`dtype` must be uint8 or float32, not {dtype.name}.")
        if not fake_data:
            if len(images) != len(labels):
                raise AssertionError(f"There are {len(images)} images and {len(labels)} labels.")
            if reshape:
                count, rows, columns, channels = images.shape
                if channels != 1:
                    raise AssertionError("Only images of one channel can be reshaped.")
                images = images.reshape(count, rows * columns)
            if dtype == tf.float32:
                images = images.astype(np.float32) * np.float32(1 / 255)
        self._images, self._labels, self.one_hot = images, labels, one_hot
        self._num_examples = _FAKE_EXAMPLES if fake_data else len(images)
        self._epochs_completed = self._index_in_epoch = 0

    @property
    def images(self) -> Array:
        return self._images

    @property
    def labels(self) -> Array:
        return self._labels

    @property
    def num_examples(self) -> int:
        return self._num_examples

    @property
    def epochs_completed(self) -> int:
        return self._epochs_completed

    def next_batch(
        self, batch_size: int, fake_data: bool = False, shuffle: bool = True
    ) -> tuple[Array, Array]:
        """The next images and labels. A batch that passes the end goes on into the next epoch."""
        if fake_data:
            label = [1] + [0] * (_DIGITS - 1) if self.one_hot else 0
            return [[1] * _PIXELS] * batch_size, [label] * batch_size
        if shuffle and self._epochs_completed == self._index_in_epoch == 0:
            self._shuffle()
        left = self._num_examples - self._index_in_epoch
        if batch_size <= left:
            return self._take(batch_size)
        ending = self._take(left)
        self._epochs_completed += 1
        self._index_in_epoch = 0
        if shuffle:
            self._shuffle()
        images, labels = map(np.concatenate, zip(ending, self._take(batch_size - left)))
        return images, labels

    def _take(self, count: int) -> tuple[Array, Array]:
        rows = slice(self._index_in_epoch, self._index_in_epoch + count)
        self._index_in_epoch += count
        return self._images[rows], self._labels[rows]

    def _shuffle(self) -> None:
        order = np.random.permutation(self._num_examples)
        self._images, self._labels = self.images[order], self.labels[order]


def read_data_sets(
    train_dir: str,
    fake_data: bool = False,
    one_hot: bool = False,
    dtype: DType = tf.float32,
    reshape: bool = True,
    validation_size: int = 5000,
    seed: int | None = None,
    source_url: str = DEFAULT_SOURCE_URL,
) -> base.Datasets:
    """The training, validation and test sets. Files that `train_dir` lacks are downloaded."""
    if fake_data:
        return base.Datasets(*[DataSet([], [], True, one_hot, dtype, seed=seed) for _ in range(3)])

    def opened(name: str) -> IO[bytes]:
        url = (source_url or DEFAULT_SOURCE_URL) + name
        return tf.gfile.GFile(base.maybe_download(name, train_dir, url), "rb")

    def read(part: str) -> tuple[Array, Array]:
        with opened(f"{part}-images-idx3-ubyte.gz") as file:
            images = extract_images(file)
        with opened(f"{part}-labels-idx1-ubyte.gz") as file:
            return images, extract_labels(file, one_hot)

    (images, labels), test = read("train"), read("t10k")
    if not 0 <= validation_size <= len(images):
        raise ValueError(f"`validation_size` is {validation_size}, of {len(images)} examples.")
    train = images[validation_size:], labels[validation_size:]
    validation = images[:validation_size], labels[:validation_size]
    parts = train, validation, test
    return base.Datasets(*[DataSet(*x, dtype=dtype, reshape=reshape, seed=seed) for x in parts])


def load_mnist(train_dir: str = "MNIST-data") -> base.Datasets:
    return read_data_sets(train_dir)
