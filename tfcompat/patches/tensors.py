"""What programs could do with a tensor, and now cannot."""

from __future__ import annotations

import sys
import traceback
from typing import Any, Mapping

import numpy as np

from tfcompat.backend import EagerTensor, SymbolicTensor, features, members, private, tf
from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches, wrapper
from tfcompat.inputs.eager import provenance
from tfcompat.types import Array, Session, Tensor


@patches(When.LEGACY)
def _hash_eager_tensors(patch: Patch) -> None:
    """Recent releases refuse to hash an eager tensor even where `==` means identity."""
    patch.set(private.EagerTensorBase, "__hash__", tf.Tensor.__hash__)


@patches(When.LEGACY)
def _evaluate_eager_tensors(patch: Patch) -> None:
    """`batch.eval()` is `Session.run(batch)`, which advances an eager pipeline."""
    refuse = private.EagerTensorBase.eval

    def evaluate(
        self: Tensor, feed_dict: Mapping[Tensor, Array] | None = None, session: Session = None
    ) -> Array:
        session = session or tf.get_default_session()
        return refuse(self) if session is None else session.run(self, feed_dict)

    patch.set(private.EagerTensorBase, "eval", evaluate)


@patches(When.LEGACY)
def _convert_one_element_tensors(patch: Patch) -> None:
    """NumPy no longer turns an array of shape `[1]` into a number, as in `float(loss)`."""

    def only_element(tensor: Tensor) -> Array:
        value = members.shared_value(tensor)
        return value.reshape(()) if np.size(value) == 1 and np.ndim(value) else value

    if members.EAGER_TENSORS_SHARE_VALUES:
        patch.set(private.EagerTensorBase, "__int__", lambda self: int(only_element(self)))
        patch.set(private.EagerTensorBase, "__float__", lambda self: float(only_element(self)))


@patches(When.LEGACY)
def _hold_graph_tensors_in_arrays(patch: Patch) -> None:
    """NumPy took a graph tensor as an object, so that `np.sum([a, b])` built `a + b`."""

    def holding(refuse: Function) -> Function:
        def as_array(self: Tensor, *args: object, **kwargs: object) -> Array:
            caller = legacy_code.caller(__name__, "numpy", "tfcompat.libraries", "unittest")
            if isinstance(self, EagerTensor) or not legacy_code.may_be_old(caller):
                return refuse(self, *args, **kwargs)
            holder = np.empty((), object)
            holder.fill(self)
            return holder

        return as_array

    if hasattr(SymbolicTensor, "__array__"):
        patch.wrap(SymbolicTensor, "__array__", holding)


class _NoLengthError(AttributeError, TypeError):
    """`hasattr` expects the first, and callers of `len` the second."""


@patches(When.LEGACY)
def _hide_the_length_of_graph_tensors(patch: Patch) -> None:
    """A graph tensor had no `__len__`, by which programs tell one output from a list of them."""
    refuse = getattr(SymbolicTensor, "__len__", None)

    def look_up(self: Tensor) -> object:
        frame = sys._getframe(1)
        if frame.f_code.co_name == "__getattr__" and frame.f_back:  # TensorFlow tries again there.
            frame = frame.f_back
        if legacy_code.is_old(frame.f_globals):
            raise _NoLengthError("object of type 'Tensor' has no len()")
        return refuse.__get__(self)  # type: ignore[union-attr]

    if refuse is not None:
        patch.set(SymbolicTensor, "__len__", property(look_up))


@patches(When.LEGACY)
def _print_plain_numbers(patch: Patch) -> None:
    """NumPy 2 prints a list of fetched losses as `[np.float32(0.5)]`."""
    if repr(np.float32(0.5)) != "0.5":
        np.set_printoptions(legacy="1.25")
        patch.note("NumPy's print options")


@patches(When.LEGACY)
def _execute_on_records(patch: Patch) -> None:
    """This release never asks a tensor to convert itself, as a record does under a tape."""

    @wrapper
    def converting(
        execute: Function, op_name: str, num_outputs: int, inputs: Any, *args: Any, **kwargs: Any
    ) -> object:
        values = [each.operand() if hasattr(type(each), "operand") else each for each in inputs]
        if isinstance(inputs, list):
            inputs[:] = values  # The caller tells the tape of these next.
        return execute(op_name, num_outputs, values, *args, **kwargs)

    if not features.CONVERTS_EAGER_OPERANDS:
        patch.wrap(private.execute_module, "execute", converting)


@patches(When.LEGACY)
def _note_chosen_seeds(patch: Patch) -> None:
    """An op does not show whether the program chose its seed, whose numbers must not change."""

    @wrapper
    def noting(get_seed: Function, op_seed: int | None) -> object:
        seeds = get_seed(op_seed)
        if not tf.executing_eagerly() and all(
            isinstance(each, (int, np.integer)) for each in seeds
        ):
            graph = tf.get_default_graph()
            chosen = graph.chosen_seeds = getattr(graph, "chosen_seeds", {})
            chosen[seeds] = chosen.get(seeds, False) or op_seed is not None
        return seeds

    patch.wrap(private.random_seed, "get_seed", noting)


# It looks at its caller, so it must be the last to wrap `get_seed`.
@patches(When.LEGACY)
def _note_eager_random_ops(patch: Patch) -> None:
    """A batch must refuse a value that an eager random op has frozen.

    Each random op asks for its seeds first, whichever library function it is part of.
    """

    tape_is_recording = private.could_possibly_record

    def noting(get_seed: Function) -> Function:
        def getting(op_seed: int | None) -> object:
            if tf.executing_eagerly() and not tape_is_recording():
                caller = sys._getframe(1)
                names = (frame.f_code.co_name for frame, _ in traceback.walk_stack(caller))
                is_an_op = caller.f_globals.get("__name__", "").endswith(".random_ops")
                # A variable's first value is meant to be drawn once.
                if is_an_op and "_init_from_args" not in names:
                    provenance.note_eager_random()
            return get_seed(op_seed)

        return getting

    patch.wrap(private.random_seed, "get_seed", noting)
