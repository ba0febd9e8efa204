"""`Dataset.from_generator`. TensorFlow's own now spends three times as long on each element."""

from __future__ import annotations

import functools
import itertools
from typing import Any, Callable, Iterable, Iterator, Sequence

import numpy as np

from tfcompat.backend import data_nest, dataset_ops, private, tf
from tfcompat.core.patching import Function
from tfcompat.inputs.data.own_maps import mapped
from tfcompat.inputs.tracing import plainly
from tfcompat.types import Array, Dataset, Structure, Tensor, TensorLike, TypeSpec

# Gives the values of the next element, or raises `StopIteration`.
Step = Callable[[], Sequence[Array]]


def from_generator(
    generator: Function, types: Structure, shapes: Structure, args: TensorLike
) -> Dataset:
    return Source(generator, types, shapes, args).dataset()


class Source:
    """A program's generator function, with the types and shapes that it promises."""

    def __init__(
        self, generator: Function, types: Structure, shapes: Structure, args: TensorLike
    ) -> None:
        self._generator, self._types = generator, types
        if shapes is None:
            shapes = data_nest.map_structure(lambda _: None, types)
        shapes = map(tf.TensorShape, data_nest.flatten_up_to(types, shapes))
        self.specs = list(map(tf.TensorSpec, shapes, data_nest.flatten(types)))
        self._args = tuple(map(tf.convert_to_tensor, () if args is None else args))
        self._flatten = _flattener(types)
        self._converters = list(map(_converter, self.specs))

    def dataset(self) -> Dataset:
        def one_by_one(elements: Iterator[Structure]) -> Step:
            return lambda: self.arrays(next(elements))

        flat = self.stepping(one_by_one, self.specs)
        structure = data_nest.pack_sequence_as(self._types, self.specs)
        result = dataset_ops.DatasetV1Adapter(private.RestructuredDataset(flat, structure))
        result.generator = self
        return result

    def arrays(self, element: Structure, to_array: Function = np.asarray) -> list[Array]:
        try:
            parts = self._flatten(element)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"The expected structure was {self._types}, but the generator yielded {element}."
            ) from error
        return [convert(part, to_array) for convert, part in zip(self._converters, parts)]

    def stepping(
        self, begin: Callable[[Iterator[Structure]], Step], specs: Sequence[TypeSpec]
    ) -> Dataset:
        """Each pass gives its new generator to `begin`, and calls the result for each element."""
        steps: dict[int, Step] = {}
        numbers = itertools.count()

        def start(*args: Array) -> Array:
            number, make = next(numbers), functools.partial(self._generator, *args)
            steps[number] = begin(_lazily(make))
            return np.int64(number)

        def finish(number: Array) -> Array:
            del steps[number]
            return number

        def advance(number: Tensor) -> tuple[Tensor, ...]:
            dtypes = [each.dtype for each in specs]
            values = tf.numpy_function(lambda number: steps[number](), [number], dtypes)
            for value, spec in zip(values, specs):
                value.set_shape(spec.shape)
            return tuple(values)

        def one_pass(dummy: Tensor) -> Dataset:
            # This stage only marks the start and the end. A `map` can stay in the calling thread.
            numbers = private.GeneratorDataset(
                dummy,
                plainly(lambda _: tf.reshape(tf.numpy_function(start, self._args, tf.int64), [])),
                plainly(lambda number: number),
                plainly(lambda number: tf.numpy_function(finish, [number], tf.int64)),
                tf.TensorSpec([], tf.int64),
            )
            return mapped(numbers, advance)

        return dataset_ops.DatasetV2.from_tensors(0).flat_map(plainly(one_pass))


def _lazily(make: Callable[[], Iterable[Structure]]) -> Iterator[Structure]:
    """Unlike `yield from`, it lets an iterator go on after an error."""
    return itertools.chain.from_iterable(each() for each in [make])


def _flattener(types: Structure) -> Callable[[Any], Sequence[object]]:
    """What `flatten_up_to` gives, which is slow, and so only sees an element of another form."""
    if not isinstance(types, (tuple, dict)):
        return lambda element: (element,)
    kind, keys = type(types), sorted(types) if isinstance(types, dict) else range(len(types))
    parts = [(key, _flattener(types[key])) for key in keys]
    is_flat = not any(isinstance(types[key], (tuple, dict)) for key in keys)

    def flatten(element: Any) -> Sequence[object]:
        if type(element) is not kind or len(element) != len(parts):
            return list(data_nest.flatten_up_to(types, element))
        if isinstance(element, tuple) and is_flat:
            return element
        if isinstance(element, dict) and element.keys() != set(keys):
            return list(data_nest.flatten_up_to(types, element))
        return [leaf for key, inner in parts for leaf in inner(element[key])]

    return flatten


def _converter(spec: TypeSpec) -> Callable[[object, Function], Array]:
    dtype = np.dtype(spec.dtype.as_numpy_dtype)

    @functools.lru_cache(maxsize=1024)
    def fits(shape: tuple[int, ...]) -> bool:
        return bool(spec.shape.is_compatible_with(shape))

    def convert(value: object, to_array: Function) -> Array:
        try:
            array = to_array(value, dtype)
        except OverflowError:  # NumPy 1 wrapped Python integers around.
            array = np.asarray(value).astype(dtype)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"The expected type was {spec.dtype.name}, but the generator yielded {value}."
            ) from error
        if not fits(array.shape):
            raise ValueError(
                f"The generator yielded an element of shape {array.shape} where an element of "
                f"shape {spec.shape} was expected."
            )
        return array

    return convert
