"""Remembers what a session's fetches and feeds mean, once it has run them without an error."""

from __future__ import annotations

import collections
import copy
import functools
from typing import Any, Callable, Iterator, Sequence

import numpy as np

from tfcompat.backend import SymbolicTensor, features, members, private, tf
from tfcompat.core.patching import Function
from tfcompat.patches.runs.steps import Step
from tfcompat.types import Array, Feeds, Graph, Message, Session, Structure, Tensor

_MOST_REMEMBERED = 256
_DICTIONARIES = dict, collections.OrderedDict
_SparseTensor, _SparseValue = tf.SparseTensor, tf.SparseTensorValue
# None for one tensor or op. Otherwise the class of a container, its keys if any, and its parts.
_Layout = Any


class UnusualError(Exception):
    """TensorFlow's own method has to deal with this call. Nothing has run."""


class Call:
    """The arguments of one `Session.run`, taken apart."""

    def __init__(self, fetches: Structure, feed_dict: Feeds | None) -> None:
        self.fetches: list[object] = []
        self.layout = _take_apart(fetches, self.fetches)
        self.keys: list[object] = []
        self.values: list[object] = []
        if feed_dict is not None:
            if type(feed_dict) not in _DICTIONARIES:
                raise UnusualError
            for key, value in feed_dict.items():
                self._add_feed(key, value)
        named = (*self.fetches, None, *self.keys)
        self.signature = tuple([each if type(each) is str else id(each) for each in named])

    def _add_feed(self, key: Any, value: Any) -> None:
        if type(key) is _SparseTensor:
            if not isinstance(value, (tuple, list)) or len(value) != 3:
                raise UnusualError
            self.keys += key.indices, key.values, key.dense_shape
            self.values += value
        elif isinstance(key, tuple):
            if type(value) is not type(key) or len(value) != len(key):
                raise UnusualError
            for part, given in zip(key, value):
                if not isinstance(part, tuple) and type(given) is not np.ndarray:
                    raise UnusualError
                self._add_feed(part, given)
        else:
            self.keys.append(key)
            self.values.append(value)


def _take_apart(fetches: Structure, leaves: list[object]) -> _Layout:
    kind = type(fetches)
    if kind is list or kind is tuple or (isinstance(fetches, tuple) and hasattr(kind, "_fields")):
        return kind, None, [_take_apart(each, leaves) for each in fetches]
    if kind in _DICTIONARIES:
        return kind, list(fetches), [_take_apart(each, leaves) for each in fetches.values()]
    if kind is _SparseTensor:
        leaves += fetches.indices, fetches.values, fetches.dense_shape
        return _SparseValue, None, [None] * 3
    leaves.append(fetches)
    return None


def _put_together(layout: _Layout, values: Iterator[Array]) -> Structure:
    if layout is None:
        return next(values)
    kind, keys, parts = layout
    made = [next(values) if each is None else _put_together(each, values) for each in parts]
    if keys is not None:
        return kind(zip(keys, made))
    return kind(made) if kind is list or kind is tuple else kind(*made)


class _Feed:
    def __init__(self, tensor: Tensor) -> None:
        self._tensor, self._dtype = tensor, np.dtype(tensor.dtype.as_numpy_dtype)
        self._casts = features.CASTS_FEEDS_AFTERWARDS and np.issubdtype(self._dtype, np.number)
        self._shape = tensor.shape
        self._sizes = None if self._shape.ndims is None else self._shape.as_list()
        self._last_fit: tuple[int, ...] | None = None

    def array(self, value: Any) -> Array:
        if type(value) is np.ndarray and value.dtype == self._dtype:
            array = value
        else:
            array = self._converted(value)
        if self._tensor.shape is not self._shape:
            self.__init__(self._tensor)  # type: ignore[misc]
        sizes, shape = self._sizes, array.shape
        if sizes is not None and shape != self._last_fit:
            if len(shape) != len(sizes) or any(a not in (None, b) for a, b in zip(sizes, shape)):
                raise UnusualError
            self._last_fit = shape
        return array

    def _converted(self, value: Any) -> Array:
        if isinstance(value, (tf.Tensor, private.TensorHandle)):
            raise UnusualError
        try:
            array = np.asarray(value, None if self._casts else self._dtype)
            array = array.astype(self._dtype, copy=False)
        except Exception:
            raise UnusualError from None
        if isinstance(value, int) and (self._dtype.hasobject or array.item() != value):
            raise UnusualError
        return array


class Plan:
    def __init__(self, graph: Graph, call: Call) -> None:
        # While these live, no other object gets one of the ids in the signature.
        self._kept = call.fetches, call.keys
        wanted, fed = ([_element(graph, each) for each in part] for part in self._kept)
        unique = {id(each): each for each in wanted}.values()
        tensors = [each for each in unique if not isinstance(each, tf.Operation)]
        targets = [each for each in unique if isinstance(each, tf.Operation)]
        is_repeated = len({*map(id, fed), *map(id, tensors)}) < len(fed) + len(tensors)
        if not wanted or is_repeated or any("GetSessionHandle" in t.op.type for t in tensors):
            raise UnusualError
        places = {id(each): at for at, each in enumerate(tensors)}
        # An op gets the None that is put after the results.
        self._places = [places.get(id(each), -1) for each in wanted]
        self._feeds = list(map(_Feed, fed))
        self._step = Step(fed, tensors, targets)
        self.revision: object = None

    def arrays(self, call: Call) -> list[Array]:
        return [feed.array(value) for feed, value in zip(self._feeds, call.values)]

    def run(self, session: Session, call: Call, arrays: Sequence[Array]) -> Structure:
        results = [*members.with_op_in_errors(session, self._step.run, session, arrays), None]
        return _put_together(call.layout, map(results.__getitem__, self._places))


def _element(graph: Graph, named: object) -> Tensor:
    plain = str, SymbolicTensor, tf.Operation, private.RefVariable, private.ResourceVariable
    # A program may have given a class a meaning of its own. The last row is that of `object`.
    is_registered = any(isinstance(named, row[0]) for row in private.FETCH_EXPANSIONS[:-1])
    if type(named) not in plain or is_registered:
        raise UnusualError
    return graph.as_graph_element(named)


class PlannedCallable:
    """Stands for a callable of the session's own, which is made only if a call needs it."""

    def __init__(self, session: Session, options: Message, make: Function) -> None:
        names = [*options.feed, *options.fetch]
        is_plain = all(
            field.name in ("feed", "fetch", "target") for field, _ in options.ListFields()
        )
        if not is_plain or len(set(names)) < len(names):
            raise UnusualError
        try:
            feeds = list(map(session.graph.get_tensor_by_name, options.feed))
            fetches = list(map(session.graph.get_tensor_by_name, options.fetch))
            targets = list(map(session.graph.get_operation_by_name, options.target))
            self._dtypes = [np.dtype(each.dtype.as_numpy_dtype) for each in feeds]
        except (KeyError, TypeError, ValueError):
            raise UnusualError from None
        members.take_in_new_ops(session)
        self._session, self._step = session, Step(feeds, fetches, targets)
        self._usual = functools.lru_cache(None)(
            functools.partial(make, session, copy.copy(options))
        )

    def __call__(self, *values: Array, run_metadata: Message = None) -> list[Array]:
        dtypes = [each.dtype for each in values if type(each) is np.ndarray]
        if run_metadata is None and len(values) == len(dtypes) and dtypes == self._dtypes:
            return self._step.run(self._session, values)
        results: list[Array] = self._usual()(*values, run_metadata=run_metadata)
        return results


class Plans:
    """Those of one session."""

    def __init__(self) -> None:
        self._plans: dict[object, Plan] = {}
        # How often each of the others has run. A program may make new fetches for every step.
        self._counts: dict[object, int] = {}

    def run(
        self,
        session: Session,
        fetches: Structure,
        feed_dict: Feeds | None,
        as_usual: Callable[[], Structure],
    ) -> Structure:
        revision, call, plan, arrays = members.revision_of(session.graph), None, None, None
        try:
            call = Call(fetches, feed_dict)
            plan = self._plans.get(call.signature)
            # Otherwise the session has to take in new ops, and to check what may be fed or fetched.
            if plan is not None and plan.revision == revision:
                arrays = plan.arrays(call)
        except UnusualError:
            pass
        if call is not None and plan is not None and arrays is not None:
            return plan.run(session, call, arrays)
        results = as_usual()
        if call is not None:
            plan = plan or self._learn(session.graph, call)
        if plan is not None:
            plan.revision = revision
        return results

    def _learn(self, graph: Graph, call: Call) -> Plan | None:
        count = self._counts.get(call.signature, 0) + 1
        _remember(self._counts, call.signature, count)
        if count != 2:
            return None
        try:
            plan = Plan(graph, call)
        except UnusualError:
            return None
        self._counts.pop(call.signature, None)
        _remember(self._plans, call.signature, plan)
        return plan


def _remember(known: dict[object, Any], key: object, value: object) -> None:
    if len(known) >= _MOST_REMEMBERED:
        known.clear()
    known[key] = value
