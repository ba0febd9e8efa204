"""The `Dataset` methods and arguments that TensorFlow gained between 1.13 and 2.7."""

from __future__ import annotations

import functools
import inspect
import random
import time
import weakref
from typing import Any, Iterator

from tfcompat.adapters.wrapping import like, subclass
from tfcompat.backend import data_nest, dataset_ops, features, parameter_names, tf
from tfcompat.core.patching import Function
from tfcompat.inputs.data import padding, shuffling
from tfcompat.types import Dataset, DatasetIterator, DType, Structure, Tensor, TensorLike, TypeSpec

_Real = dataset_ops.DatasetV2
_experimental = tf.data.experimental
_IS_COMPLETE = "name" in parameter_names(_Real.map)
# Methods that began as transformations for `apply`, by their name in `tf.data.experimental`.
_FORMER_TRANSFORMATIONS = {
    "bucket_by_sequence_length": "bucket_by_sequence_length",
    "enumerate": "enumerate_dataset",
    "group_by_window": "group_by_window",
    "ignore_errors": "ignore_errors",
    "scan": "scan",
    "unbatch": "unbatch",
    "unique": "unique",
}
# Arguments that only name an op or loosen an order, so that leaving them out is always right.
_HINTS = ("deterministic", "name", "num_parallel_calls")
_CLEAN_UP_SECONDS = 0.02


def _adopt(dataset: Dataset) -> Dataset:
    if isinstance(dataset, _Real) and not isinstance(dataset, _Forward):
        dataset.__class__ = _forward_class(dataset.__class__)
    return dataset


@functools.lru_cache(maxsize=None)
def _forward_class(real: type) -> type:
    return type(real.__name__, (_Forward, real), {})


def _call(make: Function, *args: object, **kwargs: object) -> object:
    known = parameter_names(make)
    options = {key: each for key, each in kwargs.items() if key in known or key not in _HINTS}
    return _adopt(make(*args, **options))


class _Forward(_Real):  # type: ignore[misc, valid-type]
    if not hasattr(_Real, "as_numpy_iterator"):

        def as_numpy_iterator(self) -> Iterator[Structure]:
            return (data_nest.map_structure(lambda part: part.numpy(), each) for each in self)

    if not hasattr(_Real, "element_spec"):

        @property
        def element_spec(self) -> TypeSpec:
            return data_nest.map_structure(tf.TensorSpec, self.output_shapes, self.output_types)

    if not hasattr(_Real, "cardinality"):
        cardinality = _experimental.cardinality

    if not hasattr(_Real, "get_single_element"):
        get_single_element = _experimental.get_single_element

    if features.ITERATOR_CLEAN_UP_CAN_DEADLOCK:

        def __iter__(self) -> DatasetIterator:
            iterator = super().__iter__()
            # Destroying an iterator deadlocks if a `reduce` in one of its functions has delivered
            # its result, but that op's thread has not yet been given the time to clean up.
            weakref.finalize(iterator, time.sleep, _CLEAN_UP_SECONDS)
            return iterator

    def padded_batch(
        self,
        batch_size: TensorLike,
        padded_shapes: Structure = None,
        padding_values: Structure = None,
        drop_remainder: TensorLike = False,
        name: str | None = None,
    ) -> Dataset:
        if padded_shapes is None:
            padded_shapes = data_nest.map_structure(lambda spec: spec.shape, self.element_spec)
        types = data_nest.map_structure(lambda spec: spec.dtype, self.element_spec)
        padding_values = padding.padding_for(types, padding_values)
        return _adopt(
            super().padded_batch(batch_size, padded_shapes, padding_values, drop_remainder)
        )

    def shuffle(
        self,
        buffer_size: TensorLike,
        seed: TensorLike = None,
        reshuffle_each_iteration: bool | None = True,
        name: str | None = None,
    ) -> Dataset:
        if reshuffle_each_iteration is False and tf.get_seed(seed) == (None, None):
            seed = random.SystemRandom().randrange(1, 2**31)  # Older releases pick one a loop.
        return _adopt(
            shuffling.shuffle(_Real.shuffle, self, buffer_size, seed, reshuffle_each_iteration)
        )


def _method(name: str) -> Function:
    def inherited(self: Dataset, *args: object, **kwargs: object) -> object:
        return _call(getattr(super(_Forward, self), name), *args, **kwargs)

    def applied(self: Dataset, *args: object, **kwargs: object) -> object:
        return self.apply(
            _call(getattr(_experimental, _FORMER_TRANSFORMATIONS[name]), *args, **kwargs)
        )

    return like(getattr(_Real, name))(inherited) if hasattr(_Real, name) else applied


def dataset_class(original: Any) -> type:
    if _IS_COMPLETE:
        return original
    members = {
        name: staticmethod(functools.partial(_call, getattr(original, name)))
        for name in dir(original)
        if isinstance(inspect.getattr_static(original, name), staticmethod) and name[0] != "_"
    }

    def typed_range(
        *args: object, output_type: DType = tf.int64, name: str | None = None
    ) -> Dataset:
        numbers = _adopt(original.range(*args))
        return (
            numbers if output_type == tf.int64 else numbers.map(lambda n: tf.cast(n, output_type))
        )

    return subclass(_Real, _Forward, **{**members, "range": staticmethod(typed_range)})


def file_dataset_class(original: Any) -> type:
    if _IS_COMPLETE:
        return original
    parameters = parameter_names(original.__init__)[1:]

    def create(
        cls: type,
        *args: Any,
        num_parallel_reads: int | None = None,
        name: str | None = None,
        **kwargs: Any,
    ) -> Dataset:
        options = {**dict(zip([*parameters, "num_parallel_reads"], args)), **kwargs}
        readers = options.pop("num_parallel_reads", num_parallel_reads)
        files = options.pop("filenames")
        if "num_parallel_reads" in parameters:
            return _adopt(original(files, num_parallel_reads=readers, **options))
        if not isinstance(files, _Real) and readers is None:
            return _adopt(original(files, **options))
        if not isinstance(files, _Real):
            files = tf.data.Dataset.from_tensor_slices(
                tf.reshape(tf.convert_to_tensor(files, tf.string), [-1])
            )
        cycle = readers if readers and readers > 0 else 1
        return _adopt(files.interleave(lambda file: original(file, **options), cycle))

    return subclass(original, __new__=create)


def ragged_split(original: Function) -> Function:
    """In 1.13 it took only a vector and gave a sparse tensor."""
    if "input" in parameter_names(original):
        return original

    def split(
        input: TensorLike, sep: TensorLike = None, maxsplit: int = -1, name: str | None = None
    ) -> Tensor:
        with tf.name_scope(name, "StringSplit", [input]):
            strings = tf.convert_to_tensor(input, tf.string)
            flat = tf.reshape(strings, [-1])
            words = original(flat, sep, maxsplit)
            if strings.shape.ndims == 0:
                return words.values
            if strings.shape.ndims != 1:
                raise ValueError(
                    "On TensorFlow 1.13, `input` must be known to be a scalar or a vector."
                )
            rows = tf.size(flat, out_type=tf.int64)
            return tf.RaggedTensor.from_value_rowids(words.values, words.indices[:, 0], rows)

    return split


for _name in {*dir(_Real), *_FORMER_TRANSFORMATIONS} - set(vars(_Forward)):
    if _name[0] != "_" and inspect.isfunction(inspect.getattr_static(_Real, _name, _method)):
        setattr(_Forward, _name, _method(_name))
