"""Eager tensors that came from a pipeline, and steps that have already run.

An eager tensor does not know how it was computed. `Session.run` and the batch functions need to,
or they would repeat one value for ever. So a pipeline's outputs are tagged, and an untagged tensor
that may have been computed from one is refused.
"""

from __future__ import annotations

import dataclasses
import sys
from typing import Any, Callable, Sequence

from tfcompat.backend import EagerTensor, context, features, members, ops, tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.tags import Tags
from tfcompat.types import Array, DType, Feeds, Session, Shape, SparseTensor, Tensor, TensorLike

_origins: Tags[tuple[Draw, int]] = Tags()
_constants: Tags[bool] = Tags()


@dataclasses.dataclass(eq=False)
class Draw:
    """One delivery from a pipeline or an iterator."""

    again: Callable[[], Sequence[Array]]
    shapes: Sequence[Shape]
    # What all the draws that use up one supply of records have in common.
    source: object = None
    stream: Any = None
    # A session's first run gives these values, and later runs call `again`.
    is_spent: bool = False

    def next_values(self) -> Sequence[Array]:
        return self.again()

    def tag(self, tensors: Sequence[Tensor]) -> Sequence[Tensor]:
        for index, tensor in enumerate(tensors):
            if isinstance(tensor, EagerTensor):
                _origins.set(tensor, (self, index))
        return tensors


def origin(value: TensorLike) -> tuple[Draw, int] | None:
    return _origins.get(value)


def handed_over(arrays: Sequence[Array], dtypes: Sequence[DType]) -> list[Tensor]:
    """Eager tensors that may share the memory of `arrays`, which nobody else has."""
    if not features.TAKES_ARRAYS_WITHOUT_A_COPY:
        return as_eager(arrays, dtypes)
    context.ensure_initialized()
    device = context.context().device_name
    return [
        EagerTensor(each, device, dtype.as_datatype_enum) for each, dtype in zip(arrays, dtypes)
    ]


def as_eager(values: Sequence[Array], dtypes: Sequence[DType]) -> list[Tensor]:
    with context.eager_mode():
        return [ops.convert_to_tensor(value, dtype) for value, dtype in zip(values, dtypes)]


def leaves(
    tensors: Sequence[Tensor], arrays: Sequence[Array], are_dense: Sequence[bool]
) -> list[Tensor | SparseTensor]:
    """One of `tensors` for each dense leaf, and three for each sparse one."""
    found, at = [], 0
    for is_dense in are_dense:
        found.append(tensors[at] if is_dense else _sparse(tensors[at : at + 3], arrays[at + 2]))
        at += 1 if is_dense else 3
    return found


def _sparse(parts: Sequence[Tensor], known_shape: Array) -> SparseTensor:
    """The constructor's checks would cost as much as the rest of the draw."""
    if features.SPARSE_TENSORS_ARE_PLAIN:
        return members.unchecked_sparse(parts, known_shape)
    with context.eager_mode():
        return tf.SparseTensor(*parts)


class _Marks:
    """Tensor ids only grow, so an older tensor cannot have been computed from a newer one."""

    first_varying = sys.maxsize
    # Graph-style code draws once and then computes. A second draw shows a loop that is eager.
    first_since_a_loop = sys.maxsize
    last_eager_random = -1


def note_draw(is_first: bool) -> None:
    """Call it before the drawn tensors are made."""
    if is_first:
        note_random()
        _Marks.first_since_a_loop = min(_Marks.first_since_a_loop, ops.uid())
    else:
        _Marks.first_since_a_loop = sys.maxsize


def note_random() -> None:
    if _Marks.first_varying == sys.maxsize:
        _Marks.first_varying = ops.uid()


def note_eager_random() -> None:
    """A random op is about to run once, outside any pipeline."""
    _Marks.last_eager_random = ops.uid()


def may_be_random(value: Tensor, since: int) -> bool:
    """Whether `value` is newer than a random op that ran eagerly after the id `since`."""
    return not is_constant(value) and since < _Marks.last_eager_random < members.age_rank(value)


def mark_constant(tensor: Tensor) -> None:
    _constants.set(tensor, True)


def is_constant(value: TensorLike) -> bool:
    return not isinstance(value, EagerTensor) or bool(_constants.get(value))


def may_vary(value: TensorLike) -> bool:
    """Whether, in a graph, `value` might have been different in each run."""
    return not is_constant(value) and members.age_rank(value) > _Marks.first_varying


def may_be_from_a_draw(value: TensorLike) -> bool:
    return not is_constant(value) and members.age_rank(value) > _Marks.first_since_a_loop


class Step:
    """Takes the place of an op. Eager code has run it already, so the first `run` is free."""

    def __init__(self, action: Callable[[], object] | None, is_done: bool = True) -> None:
        self._action = action
        self._is_done = is_done

    def __call__(self) -> None:
        """`tf.test.TestCase.evaluate` calls what it cannot read."""
        self.run()

    def run_ahead(self) -> None:
        self.run()
        self._is_done = True

    def run(self, feed_dict: Feeds | None = None, session: Session = None) -> None:
        if self._is_done:
            self._is_done = False
        elif self._action is None:
            raise GraphNeededError("This op ran when it was made, and cannot be run again.")
        else:
            self._action()
