"""Puts a faster dataset in the place of the program's, and the plain one back where it matters.

An iterator's checkpoint mirrors its chain of datasets, so an iterator that is saved gets the chain
that the program wrote.
"""

from __future__ import annotations

import contextlib
import functools
import threading
from typing import Callable, Iterator

from tfcompat.backend import constant_value, dataset_members, private, tf
from tfcompat.backend.graph_scope import using_no_op_seeds
from tfcompat.inputs import speed
from tfcompat.inputs.data.recipes import Recipe, recipe_of
from tfcompat.inputs.graph_walk import unfinalized
from tfcompat.types import Dataset, DatasetIterator, Graph, Operation, Tensor, Transformation

# The attribute in which a switch names the node of the plain dataset, for exports.
PLAIN = "_plain_dataset"
_SAVED = "an iterator of its graph is saved in checkpoints, which hold each stage as it was written"


class _InAGraph:
    def __init__(self) -> None:
        self.saves_iterators = False
        # An `Identity` that passes the faster dataset on, and the plain one.
        self.switches: list[tuple[Operation, Tensor]] = []
        # A one-shot iterator, which holds a copy of its chain, and what makes another.
        self.copies: list[tuple[Operation, Callable[[], DatasetIterator]]] = []
        # Faster datasets that no session has seen: the line of each, and what tries to start it.
        self.untried: list[tuple[str, Callable[[], None]]] = []
        # The name scopes that hold our ops.
        self.scopes: list[str] = []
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


def scopes_in(graph: Graph) -> tuple[str, ...]:
    return tuple(graph.fusion_state.scopes) if hasattr(graph, "fusion_state") else ()


@contextlib.contextmanager
def _own_scope() -> Iterator[None]:
    with tf.name_scope("vectorized") as scope:
        _state().scopes.append(scope)
        yield


def faster(recipe: Recipe) -> Dataset:
    """The dataset to use instead of the one that `recipe` made, or None."""
    batches = recipe_of(recipe.inputs[0]) if recipe.name == "prefetch" else None
    if batches is not None and batches.needs_to_read_ahead:
        size = constant_value(tf.convert_to_tensor(recipe.setting("buffer_size")))
        if size is None or size in (0, 1):
            return None
        # One of the batches that the program allows is spent on the chunks.
        then = functools.partial(recipe.applied_to, buffer_size=size - 1 if size > 0 else size)
        return _planned(recipe, batches, then)
    return _planned(recipe, recipe, None) if recipe.makes_batches else None


def _planned(recipe: Recipe, batches: Recipe, then: Transformation | None) -> Dataset:
    graph, line = tf.get_default_graph(), batches.line or speed.source_line()
    # Such a batch is a part of another pipeline, as that of a bucket is.
    if graph.building_function and recipe_of(batches.inputs[0]) is None:
        return None
    objection, batches.line = speed.why_off(), line
    if not tf.executing_eagerly() and _state().saves_iterators:
        objection = objection or _SAVED
    if graph.building_function:
        objection = objection or "it is made inside a function"
    if objection is not None:
        speed.explain_refusal(line, objection)
        return None
    # Only programs that batch a dataset pay for this import.
    from tfcompat.inputs.data.planner import result

    if tf.executing_eagerly():
        return result.faster(batches, then, line)[0]
    with _own_scope():
        fast, try_to_start = result.faster(batches, then, line)
        if fast is not None:
            switch = tf.identity(dataset_members.variant_of(fast))
            dataset_members.set_variant(fast, switch)
            own = dataset_members.variant_of(recipe.stage)
            private.set_attribute(switch.op, PLAIN, tf.AttrValue(s=own.op.name.encode()))
            _state().switches.append((switch.op, own))
            _state().untried.append((line, try_to_start))
    return fast


def explain_if_unbatched(dataset: Dataset) -> None:
    """Any other pipeline has had its line when its batch was made."""

    def has_a_batch(dataset: Dataset) -> bool:
        recipe = recipe_of(dataset)
        return recipe is not None and (recipe.makes_batches or any(map(has_a_batch, recipe.inputs)))

    if speed.is_explaining() and not has_a_batch(dataset):
        reason = "it gives one record at a time. With a `batch`, many could be computed together"
        speed.explain_refusal(speed.source_line(), reason)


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
    with _own_scope(), using_no_op_seeds(graph):
        resource = dataset_members.resource_of(make())
    graph.get_collection_ref(private.GLOBAL_ITERATORS).pop()
    return resource.op


def plain(dataset: Dataset) -> Dataset:
    """`dataset` as the program wrote it. Functions that follow the batch are traced again."""
    rebuild = getattr(dataset, "_rebuild_plain", None)
    return dataset if rebuild is None else rebuild()
