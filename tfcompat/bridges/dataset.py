"""`tfcompat.dataset`: an input function as a `tf.data.Dataset`."""

from __future__ import annotations

import gc
import itertools
import threading
from typing import Any, Callable, Sequence

from tfcompat.backend import data_nest, nest, private, root, tf
from tfcompat.bridges.building import NOT_EAGER, require_function
from tfcompat.bridges.generating import Rows, generated
from tfcompat.bridges.input_graph import InputGraph
from tfcompat.inputs.eager import provenance
from tfcompat.types import Array, Dataset, DatasetIterator, Structure, TensorLike

# What `OwnedIterator.__init__` sets, on any release.
_NATIVE_STATE = frozenset(
    """
    _dataset _deleter _flat_output_shapes _flat_output_types _get_next_call_count _iterator_resource
""".split()
)


def dataset(input_fn: Callable[[], Structure]) -> Dataset:
    require_function(input_fn, "input_fn")
    passes = _Passes(input_fn)
    return _LegacyInput(passes, passes.start)


class _Passes:
    def __init__(self, input_fn: Callable[[], Structure]) -> None:
        self._input_fn, self._graph = input_fn, InputGraph(input_fn)
        self._unused = [self._graph]
        self.results, self.is_pure = self._graph.results, self._graph.is_pure
        self.dtypes = tuple(each.dtype.base_dtype for each in self.results.tensors)
        specs = nest.flatten(self.results.specs)
        self._are_dense = [isinstance(each, root.TensorSpec) for each in specs]
        plain = root.TensorSpec, root.SparseTensorSpec
        self._is_plain = all(isinstance(each, plain) for each in specs)

    def start(self) -> Rows:
        """The arrays of each element."""
        yield from self._next_graph().elements()

    def element(self, arrays: Sequence[Array]) -> Structure:
        tensors = provenance.handed_over(arrays, self.dtypes)
        if not self._is_plain:
            return self.results.packed(tensors)
        leaves = provenance.leaves(tensors, arrays, self._are_dense)
        return nest.pack_sequence_as(self.results.specs, leaves)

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


class _LegacyInput(private.RestructuredDataset):
    def __init__(self, passes: _Passes, start: Callable[[], Rows], native: Dataset = None) -> None:
        """`native` gives the same elements as `start`."""
        results = passes.results
        specs = data_nest.map_structure(
            lambda spec: spec or private.NoneTensorSpec(), results.specs
        )
        if native is None:
            native = generated(start, results.tensors, results.packed, passes.is_pure)
        super().__init__(native, specs)
        self._passes, self.start_rows = passes, start

    def take(self, count: TensorLike, *args: Any, **kwargs: Any) -> Dataset:
        return self._part(super().take(count, *args, **kwargs), 0, count)

    def skip(self, count: TensorLike, *args: Any, **kwargs: Any) -> Dataset:
        return self._part(super().skip(count, *args, **kwargs), count, None)

    def _part(self, native: Dataset, first: TensorLike, end: TensorLike) -> Dataset:
        """A loop over a part can still draw straight from the pipeline."""
        if not all(each is None or (type(each) is int and each >= 0) for each in (first, end)):
            return native
        whole = self.start_rows

        def start() -> Rows:
            yield from itertools.islice(whole(), first, end)

        return _LegacyInput(self._passes, start, native)

    def __iter__(self) -> DatasetIterator:
        if not tf.executing_eagerly_outside_functions():
            raise RuntimeError(f"A loop over tfcompat.dataset {NOT_EAGER}")
        return _Iterator(self, self._passes) if tf.executing_eagerly() else super().__iter__()


class _Iterator(private.OwnedIterator):
    """Draws straight from the pipeline, twice as fast, until an op needs TensorFlow's iterator."""

    def __init__(self, source: _LegacyInput, passes: _Passes) -> None:
        self._source, self._passes, self._element_spec = source, passes, source.element_spec
        self._rows: Rows | None = None
        self._drawing = threading.Lock()

    def __getattr__(self, name: str) -> Any:
        if name not in _NATIVE_STATE or "_iterator_resource" in vars(self):
            raise AttributeError(name)
        rows = self._rows
        with tf.init_scope():
            rest = self._source if rows is None else _LegacyInput(self._passes, lambda: rows)
            super().__init__(rest)
        self._source, self._rows = rest, None
        return getattr(self, name)

    def _next_internal(self) -> Structure:
        if "_iterator_resource" in vars(self) or not tf.executing_eagerly():
            return super()._next_internal()
        with self._drawing:
            self._rows = self._rows or self._source.start_rows()
            arrays = next(self._rows, None)
        if arrays is None:
            raise tf.errors.OutOfRangeError(None, None, "End of sequence")
        return self._passes.element(arrays)
