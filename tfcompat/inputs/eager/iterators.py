"""Eager dataset iterators whose elements a session can advance and whose errors name a file."""

from __future__ import annotations

import functools
import weakref
from typing import Any, Callable, Mapping, NoReturn

from tfcompat.backend import EagerTensor, context, data_nest, dataset_members, private, tf
from tfcompat.backend.native_errors import recovering
from tfcompat.errors import GraphNeededError
from tfcompat.inputs import speed
from tfcompat.inputs.components import components
from tfcompat.inputs.eager import error_location, lineage, provenance, scope
from tfcompat.types import Array, Dataset, Shape, Structure, Tensor


def is_eager(dataset: Dataset) -> bool:
    scope.leave()
    if tf.executing_eagerly():
        return True
    # `with tf.Session():` turns graph mode on around a dataset that was made eagerly.
    was_made_eagerly = isinstance(dataset_members.variant_of(dataset), EagerTensor)
    return was_made_eagerly and not tf.get_default_graph().building_function


class EagerIterator(private.OwnedIterator):
    def __init__(self, dataset: Dataset) -> None:
        with context.eager_mode():
            # TensorFlow 2 keeps one running copy of a dataset for all its iterators, so a seeded
            # shuffle would carry on from loop to loop. A new dataset gets a new copy.
            try:
                super().__init__(dataset.with_options(tf.data.Options()))
            except tf.errors.OpError as error:
                if dataset._rebuild_plain is None:
                    raise
                speed.explain_refusal(speed.source_line(), speed.failure("starting", error))
                dataset = dataset._rebuild_plain()
                super().__init__(dataset.with_options(tf.data.Options()))
        self._facts = _Facts(dataset)

    def _maybe_initialize_trackable(self) -> None:
        """A checkpoint calls this as it takes the iterator in."""
        super()._maybe_initialize_trackable()
        if hasattr(self, "_facts") and not self._facts.has_drawn:
            self._use_the_plain_dataset()

    # In TensorFlow 2.10 it inherits this method, and does not use it.
    if "_restore_from_tensors" in vars(private.OwnedIterator):

        def _restore_from_tensors(self, restored_tensors: Mapping[str, Tensor]) -> object:
            return self._restore_either(super()._restore_from_tensors, restored_tensors)

    else:

        def _gather_saveables_for_checkpoint(self) -> object:
            ((key, make),) = super()._gather_saveables_for_checkpoint().items()

            def making(name: str) -> object:
                saveable = make(name)
                saveable.restore = functools.partial(self._restore_either, saveable.restore)
                return saveable

            return {key: making}

    def _restore_either(self, restore: Callable[..., object], *args: Any, **kwargs: Any) -> object:
        """One that was drawn from first still has the faster dataset, and the file may not."""
        try:
            return restore(*args, **kwargs)
        except tf.errors.OpError:
            if not self._use_the_plain_dataset():
                raise
            return restore(*args, **kwargs)

    def _use_the_plain_dataset(self) -> bool:
        rebuild, self._facts.rebuild_plain = self._facts.rebuild_plain, None
        if rebuild is not None:
            with context.eager_mode():
                plain = dataset_members.with_options_applied(
                    rebuild().with_options(tf.data.Options())
                )
                tf.raw_ops.MakeIterator(
                    dataset=dataset_members.variant_of(plain), iterator=self._iterator_resource
                )
        return rebuild is not None

    def get_next(self, name: str | None = None) -> Structure:
        """The next element. At the end it raises `OutOfRangeError`."""
        element = self._next_internal()
        parts = components(element)
        shapes = self._facts.shapes or [None] * len(parts)
        provenance.Draw(self._next_values, shapes, self._facts).tag(parts)
        return element

    def string_handle(self, name: str | None = None) -> NoReturn:
        raise GraphNeededError("An eager iterator has no string handle.")

    def _next_values(self) -> list[Array]:
        return [part.numpy() for part in components(self._next_internal())]

    @recovering
    def _next_element(self) -> Structure:
        return super()._next_internal()

    def _next_internal(self) -> Structure:
        facts = self._facts
        provenance.note_draw(is_first=not facts.has_drawn)
        facts.has_drawn = True
        try:
            if tf.executing_eagerly() or tf.get_default_graph().building_function:
                element = self._next_element()
            else:
                with context.eager_mode():
                    element = self._next_element()
        except tf.errors.OutOfRangeError:
            raise
        except tf.errors.OpError as error:
            cause = error.message.partition("\n")[0]
            if cause not in facts.notes:
                facts.notes[cause] = lineage.note(facts.sources, error)
            raise error_location.with_note(error, facts.notes[cause]) from None
        if facts.sources and isinstance(element, EagerTensor):
            error_location.locators.set(
                element, functools.partial(lineage.note_for_parser, facts.sources)
            )
        return element


class _Facts:
    """Kept apart, because TensorFlow tracks an iterator's lists and dicts for checkpoints."""

    def __init__(self, dataset: Dataset) -> None:
        self.sources, self.rebuild_plain = dataset._lineage, dataset._rebuild_plain
        self.notes: dict[str, str] = {}
        self.has_drawn = False
        self.shapes: list[Shape] = []
        classes = data_nest.flatten(dataset.output_classes)
        if all(each in (tf.Tensor, tf.SparseTensor) for each in classes):
            for kind, shape in zip(classes, data_nest.flatten(dataset.output_shapes)):
                rank = shape.ndims
                self.shapes += [shape] if kind is tf.Tensor else [[None, rank], [None], [rank]]


class RestartableIterator:
    """An initializable iterator. It starts at once, and running its `initializer` restarts it."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._current = EagerIterator(dataset)
        self._draws: weakref.WeakSet[provenance.Draw] = weakref.WeakSet()
        self.output_types, self.output_shapes = dataset.output_types, dataset.output_shapes
        self.output_classes = dataset.output_classes

    @property
    def initializer(self) -> provenance.Step:
        return provenance.Step(self._restart, is_done=False)

    def get_next(self, name: str | None = None) -> Structure:
        """The next element. At the end it raises `OutOfRangeError`."""
        element = self._current.get_next()
        for draw, _ in filter(None, map(provenance.origin, components(element))):
            draw.again = lambda: self._current._next_values()
            self._draws.add(draw)
        return element

    string_handle = EagerIterator.string_handle

    def _restart(self) -> None:
        self._current = EagerIterator(self._dataset)
        for draw in self._draws:
            draw.is_spent = True
