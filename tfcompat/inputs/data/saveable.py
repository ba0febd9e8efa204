"""Saveable iterators that restore into a new session, as they did in 1.13.1.

An iterator's checkpoint held its dataset too. Now it holds only the position, so we save the
dataset's graph beside it, under a key of its own that plain TensorFlow does not read.
"""

from __future__ import annotations

import contextlib
from typing import Any, Iterator, Sequence

from tfcompat.adapters.wrapping import adapter
from tfcompat.backend import dataset_members, features, private, tf
from tfcompat.core import modes
from tfcompat.core.patching import Function
from tfcompat.inputs.data import fusion_switch
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.types import DatasetIterator, Operation, Shape, Tensor

_IGNORE_OUTSIDE_STATE = 1


@adapter
def self_initialising(
    make_saveable: Function, iterator: DatasetIterator, *args: object, **kwargs: object
) -> object:
    fusion_switch.use_plain_in_this_graph()
    saveable = make_saveable(iterator, *args, **kwargs)
    if tf.executing_eagerly():
        return saveable
    initializer = dataset_members.initializer_of(iterator)
    is_fed = initializer and any(op.type == "Placeholder" for op in ancestors([initializer]))
    own = [] if initializer is None or is_fed else [initializer]
    # A host lacks the patch that opens a checkpoint without the key.
    saves_dataset = features.CAN_SAVE_DATASETS and modes.current() != modes.HOST
    current = _CurrentDataset(iterator) if saves_dataset else None
    if current is None and not own:
        return saveable
    restore = saveable.restore

    def initialise_and_restore(
        restored_tensors: Sequence[Tensor], restored_shapes: Sequence[Shape] | None
    ) -> Operation:
        position, *stored = restored_tensors
        with tf.control_dependencies(own):
            started = [current.start_from(each) for each in stored if current]
            with tf.control_dependencies(started):
                return restore([position], restored_shapes)

    saveable.restore = initialise_and_restore
    if current:
        spec = private.SaveSpec(current.serialized(), "", f"{saveable.name}_DATASET")
        saveable.specs, saveable.holds_its_dataset = [*saveable.specs, spec], True
    return saveable


@contextlib.contextmanager
def positions_alone(saveables: Sequence[Any]) -> Iterator[None]:
    """A `Saver` that is built in the block reads checkpoints that lack the datasets."""
    specs = [each.specs.pop() for each in saveables]
    try:
        yield
    finally:
        for each, spec in zip(saveables, specs):
            each.specs.append(spec)


class _CurrentDataset:
    """A variable that each initializer of an iterator sets to its dataset."""

    def __init__(self, iterator: DatasetIterator) -> None:
        self._iterator = dataset_members.resource_of(iterator)
        name = self._iterator.graph.unique_name(f"{self._iterator.op.name}_dataset")
        with tf.colocate_with(self._iterator):
            self._handle = tf.raw_ops.VarHandleOp(dtype=tf.variant, shape=[], shared_name=name)
        for op in self._iterator.consumers():
            if op.type == "MakeIterator":
                self._follow(op)
        make = iterator.make_initializer
        iterator.make_initializer = lambda *args, **kwargs: self._follow(make(*args, **kwargs))

    def _follow(self, initializer: Operation) -> Operation:
        dataset = initializer.inputs[0]
        # A copy would not share the program's variables, tables or Python objects.
        is_tied = any(
            op.type == "GeneratorDataset" or any(each.dtype == tf.resource for each in op.outputs)
            for op in ancestors([dataset.op])
        )
        with tf.colocate_with(self._iterator):
            noted = tf.raw_ops.DestroyResourceOp(resource=self._handle) if is_tied else None
            private.add_control_inputs(initializer, [noted or self._set(dataset)])
        return initializer

    def _set(self, dataset: Tensor) -> Operation:
        return tf.raw_ops.AssignVariableOp(resource=self._handle, value=dataset)

    def serialized(self) -> Tensor:
        """Its `GraphDef`, or an empty string if it cannot be saved."""

        def serialize() -> Tensor:
            dataset = tf.raw_ops.ReadVariableOp(resource=self._handle, dtype=tf.variant)
            return tf.raw_ops.DatasetToGraphV2(
                input_dataset=dataset,
                external_state_policy=_IGNORE_OUTSIDE_STATE,
                strip_device_assignment=True,
            )

        with tf.colocate_with(self._iterator):
            is_set = tf.raw_ops.VarIsInitializedOp(resource=self._handle)
            return tf.cond(is_set, serialize, lambda: tf.constant(""))

    def start_from(self, stored: Tensor) -> Tensor:
        def start() -> Tensor:
            dataset = tf.raw_ops.DatasetFromGraph(graph_def=stored)
            started = tf.raw_ops.MakeIterator(dataset=dataset, iterator=self._iterator)
            with tf.control_dependencies([started, self._set(dataset)]):
                return tf.constant(True)

        with tf.colocate_with(self._iterator):
            return tf.cond(tf.not_equal(stored, ""), start, lambda: tf.constant(False))
