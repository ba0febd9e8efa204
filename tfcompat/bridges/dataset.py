"""`tfcompat.dataset`: an input function as a `tf.data.Dataset`."""

from __future__ import annotations

import gc
from typing import Any, Callable, Iterator

from tfcompat.bridges.building import NOT_EAGER, require_function
from tfcompat.bridges.input_graph import InputGraph
from tfcompat.namespace.backend import dataset_ops, private, root, tf

_OwnedIterator = private("data.ops.iterator_ops:OwnedIterator")
_NoneSpec = private("framework.none_tensor:NoneTensorSpec", "data.util.structure:NoneTensorSpec")
_nest = private("data.util.nest")


def dataset(input_fn: Callable[[], Any]) -> Any:
    require_function(input_fn, "input_fn")
    passes = _Passes(input_fn)
    results = passes.results
    dtypes = tuple(each.dtype.base_dtype for each in results.tensors)
    shapes = tuple(each.shape for each in results.tensors)
    # With `output_signature`, each element would go through eager ops, at several times the cost.
    with private("util.deprecation:silence")():
        flat = dataset_ops.DatasetV2.from_generator(passes.__call__, dtypes, shapes)
    packed = flat.map(root.autograph.experimental.do_not_convert(lambda *row: results.packed(row)))
    specs = _nest.map_structure(lambda each: _NoneSpec() if each is None else each, results.specs)
    return _LegacyInput(packed, specs, passes)


class _Passes:
    def __init__(self, input_fn: Callable[[], Any]) -> None:
        self._input_fn, self._graph = input_fn, InputGraph(input_fn)
        self._unused = [self._graph]
        self.results = self._graph.results
        self.last_error: Any = None

    def __call__(self) -> Iterator[Any]:
        try:
            yield from self._next_graph().elements()
        except tf.errors.OpError as error:
            self.last_error = type(error)(None, None, error.message)
            # Of TensorFlow's own classes, only this one can be passed on, and as a `ValueError`.
            if isinstance(error, tf.errors.InvalidArgumentError):
                raise ValueError(error.message) from None
            raise

    def _next_graph(self) -> InputGraph:
        if self._graph.can_start_over:
            return self._graph
        try:
            return self._unused.pop()
        except IndexError:
            gc.collect()  # Graphs are cyclic, and the last one may hold all the data.
            graph = InputGraph(self._input_fn)
        if graph.results.specs != self.results.specs:
            raise ValueError(
                f"input_fn returned {self.results.specs} at first, and now {graph.results.specs}."
            )
        return graph


class _LegacyInput(dataset_ops._RestructuredDataset):
    def __init__(self, elements: Any, specs: Any, passes: _Passes) -> None:
        super().__init__(elements, specs)
        self._passes = passes

    def __iter__(self) -> Any:
        if not tf.executing_eagerly_outside_functions():
            raise RuntimeError(f"A loop over tfcompat.dataset {NOT_EAGER}")
        if not tf.executing_eagerly():
            return super().__iter__()
        iterator = _Iterator(self)
        iterator.passes = self._passes
        return iterator


class _Iterator(_OwnedIterator):  # type: ignore[valid-type]
    """Raises the pipeline's own error, and not the generator's report of it."""

    def _next_internal(self) -> Any:
        try:
            return super()._next_internal()
        except (tf.errors.InvalidArgumentError, tf.errors.UnknownError) as report:
            cause = getattr(getattr(self, "passes", None), "last_error", None)
            if cause is None or cause.message not in report.message:
                raise
            raise type(cause)(None, None, cause.message) from None
