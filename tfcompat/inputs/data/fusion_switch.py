"""Puts a faster dataset in the place of a batched map, and the plain one back where it matters.

An iterator's checkpoint mirrors its chain of datasets, so an iterator that is saved gets the chain
that the program wrote.
"""

from __future__ import annotations

import threading
from typing import Callable

from tfcompat.backend import dataset_members, private, tf
from tfcompat.backend.graph_scope import using_no_op_seeds
from tfcompat.inputs import speed
from tfcompat.inputs.graph_walk import unfinalized
from tfcompat.types import Dataset, DatasetIterator, Graph, Operation, Tensor

_SAVED = "an iterator of its graph is saved in checkpoints"


class _InAGraph:
    def __init__(self) -> None:
        self.saves_iterators = False
        # An `Identity` that passes the faster dataset on, and the plain one.
        self.switches: list[tuple[Operation, Tensor]] = []
        # A one-shot iterator, which holds a copy of its chain, and what makes another.
        self.copies: list[tuple[Operation, Callable[[], DatasetIterator]]] = []
        # Faster datasets that no session has seen: the line of each, and what tries to start it.
        self.untried: list[tuple[str, Callable[[], None]]] = []
        self.lock = threading.Lock()

    def settle(self, graph: Graph) -> None:
        """Call it before a session takes in new ops, after which they cannot be changed.

        Trying a dataset any earlier would start the runtime before the program has configured it.
        """
        with self.lock:
            while self.untried:
                line, try_to_start = self.untried.pop()
                try:
                    try_to_start()
                except Exception as error:
                    speed.explain_refusal(line, speed.failure("starting", error))
                    self.untried.clear()
                    with unfinalized(graph), graph.as_default():
                        _switch_to_plain(self)


def _state() -> _InAGraph:
    graph = tf.get_default_graph()
    if not hasattr(graph, "fusion_state"):
        graph.fusion_state = _InAGraph()
    return graph.fusion_state


def faster(dataset: Dataset) -> Dataset:
    """The dataset to use instead, or None."""
    kind = type(dataset_members.without_adapter(dataset)).__name__.lstrip("_")
    if kind not in ("BatchDataset", "MapAndBatchDataset", "PaddedBatchDataset"):
        return None
    if speed.why_off() is not None and not speed.is_explaining():
        return None
    # Only programs that batch a dataset pay for this import.
    from tfcompat.inputs.data.fused_batches import faster as fuse

    if kind == "PaddedBatchDataset":
        return fuse(dataset, f"{kind} must take its elements one by one")
    if tf.executing_eagerly():
        return fuse(dataset)
    if tf.get_default_graph().building_function:
        return fuse(dataset, "it is made inside a function")
    with tf.name_scope("vectorized"):
        fast = fuse(dataset, _SAVED if _state().saves_iterators else None)
        if fast is not None:
            switch = tf.identity(dataset_members.variant_of(fast))
            dataset_members.set_variant(fast, switch)
            _state().switches.append((switch.op, dataset_members.variant_of(dataset)))
            _state().untried.append((speed.source_line(), fast.try_to_start))
    return fast


def one_shot_iterator(make: Callable[[], DatasetIterator]) -> DatasetIterator:
    iterator = make()
    if _state().switches:
        _state().copies.append((dataset_members.resource_of(iterator).op, make))
    return iterator


def use_plain_in_this_graph() -> None:
    state = _state()
    state.saves_iterators = True
    if state.switches:
        speed.explain_refusal(speed.source_line(), _SAVED)
    state.untried.clear()
    _switch_to_plain(state)


def _switch_to_plain(state: _InAGraph) -> None:
    while state.switches:
        switch, plain = state.switches.pop()
        private.set_input(switch, 0, plain)
    while state.copies:
        op, make = state.copies.pop()
        private.set_attribute(
            op, "dataset_factory", _unnoticed(make).node_def.attr["dataset_factory"]
        )


def _unnoticed(make: Callable[[], DatasetIterator]) -> Operation:
    """Making an iterator would use up an op seed, and add to the collection of iterators."""
    graph = tf.get_default_graph()
    with using_no_op_seeds(graph), tf.name_scope("vectorized"):
        resource = dataset_members.resource_of(make())
    graph.get_collection_ref(private.GLOBAL_ITERATORS).pop()
    return resource.op


def plain(dataset: Dataset) -> Dataset:
    """`dataset` as the program wrote it. Functions that follow the batch are traced again."""
    rebuild = getattr(dataset, "_rebuild_plain", None)
    return dataset if rebuild is None else rebuild()
