"""Compares a step's variables, and then gives ours the reference's values.

The values that both sides last shared wait on disk, so only a few are in memory at a time.
"""

from __future__ import annotations

import collections
import os
import tempfile
import weakref
from shutil import rmtree
from typing import Iterator, Sequence

import numpy as np

from tfcompat.compare.closeness import (
    DifferenceError,
    Tolerance,
    difference,
    gaps,
    is_real,
    largest,
)
from tfcompat.compare.inside import places
from tfcompat.compare.inside.steps import Step
from tfcompat.compare.inside.types import Array, Label
from tfcompat.compare.remote import Remote

_ELEMENTS_AT_A_TIME = 2**24
# An update is a difference of large numbers, and one ReLU that flips moves it visibly.
_UPDATE_FACTOR = 30
Pair = Sequence[Label]


class Variables:
    def __init__(
        self, remote: Remote, step: Step, pairs: Sequence[Pair], tolerance: Tolerance
    ) -> None:
        self._remote, self._step, self._pairs, self._tolerance = remote, step, pairs, tolerance
        state = step.session.__dict__
        if "compared_folder" not in state:
            state.update(compared_folder=tempfile.mkdtemp(), compared_variables=set())
            weakref.finalize(step.session, rmtree, state["compared_folder"], True)
        self._folder, self._shared = state["compared_folder"], state["compared_variables"]
        self.written = [pair for pair in pairs if pair[1][0] in step.outline.writers]
        self._read: list[Pair] = []

    def _path(self, pair: Pair, kind: str) -> str:
        return os.path.join(self._folder, f"{self._step.tensor(pair[1][0]).op._id}.{kind}.npy")

    def _get(self, pair: Pair, kind: str) -> Array:
        return np.load(self._path(pair, kind), allow_pickle=True)

    def _groups(self, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
        group: list[Pair] = []
        size = 0
        for pair in pairs:
            variable = self._step.tensor(pair[1][0]).op
            elements = abs(np.prod([each.size for each in variable.get_attr("shape").dim]))
            if group and size + elements > _ELEMENTS_AT_A_TIME:
                yield group
                group, size = [], 0
            group.append(pair)
            size += elements
        if group:
            yield group

    def _fetch(self, pairs: Sequence[Pair]) -> None:
        self._read = []
        for group in self._groups(pairs):
            theirs = self._remote.read([pair[0][0] for pair in group])
            ours = self._step.read([pair[1][0] for pair in group])
            for pair in group:
                if pair[0][0] in theirs and pair[1][0] in ours:
                    np.save(self._path(pair, "theirs"), theirs[pair[0][0]])
                    np.save(self._path(pair, "ours"), ours[pair[1][0]])
                    self._read.append(pair)

    def share(self) -> None:
        """Ours take the values that were last fetched from the reference."""
        for group in self._groups(self._read):
            self._step.load({pair[1][0]: self._get(pair, "theirs") for pair in group})
        for pair in self._read:
            os.replace(self._path(pair, "theirs"), self._path(pair, "shared"))
            self._shared.add(pair[1][0])

    def restore(self) -> None:
        """Both sides go back to before the step."""
        for group in self._groups([pair for pair in self.written if pair[1][0] in self._shared]):
            values = [self._get(pair, "shared") for pair in group]
            self._remote.load({pair[0][0]: each for pair, each in zip(group, values)})
            self._step.load({pair[1][0]: each for pair, each in zip(group, values)})

    def check_before(self) -> None:
        """Those that a library has initialized or restored since they were last shared."""
        initialized = {
            name
            for name, op in self._step.outline.writers.items()
            if op.name == name[:-2] + "/Assign"
        }
        self._shared -= initialized
        self._fetch([pair for pair in self._pairs if pair[1][0] not in self._shared | initialized])
        for pair in self._read:
            values = self._get(pair, "theirs"), self._get(pair, "ours")
            if not self._tolerance.allows(*values) and not self._is_drawn_otherwise(pair):
                raise difference(f"the variable {pair[1][0]}, before the step", pair[1][1], *values)
        self.share()

    def _is_drawn_otherwise(self, pair: Pair) -> bool:
        """An orthogonal first value comes from an SVD or QR, whose signs each library chooses."""
        theirs, ours = self._get(pair, "theirs"), self._get(pair, "ours")
        if theirs.ndim < 2 or not theirs.size or not is_real(theirs):
            return False
        if not self._tolerance.allows(np.abs(theirs), np.abs(ours)):
            return False
        for each in theirs, ours:
            matrix = each.reshape(-1, each.shape[-1])
            gram = matrix @ matrix.T if len(matrix) <= matrix.shape[1] else matrix.T @ matrix
            if not np.allclose(gram, gram[0, 0] * np.eye(len(gram)), atol=1e-4 * gram[0, 0]):
                return False
        return True

    def first_difference(self, trained: Sequence[str]) -> DifferenceError | None:
        self._fetch(self.written)
        # A gradient that is zero in theory is rounding, on the scale of the other gradients.
        scales: dict[str, float] = collections.defaultdict(float)
        moments = [pair for pair in self._read if pair[0][0] not in trained]
        for pair in moments:
            value = self._get(pair, "theirs")
            if is_real(value) and value.ndim:
                scales[_role(pair)] = max(scales[_role(pair)], largest(value))
        for pair in self._read:
            is_trained = pair[0][0] in trained
            floor = 0 if is_trained else scales[_role(pair)] * self._tolerance.rtol / 10
            if not self._agrees(pair, floor, moments if is_trained else []):
                name = pair[1][0]
                if name not in self._shared and self._is_drawn_otherwise(pair):
                    continue
                place = (
                    places.of(self._step.outline.writers[name])
                    if name in self._shared
                    else pair[1][1]
                )
                values = self._get(pair, "theirs"), self._get(pair, "ours")
                return difference(f"the variable {name}, after the step", place, *values)
        return None

    def _agrees(self, pair: Pair, floor: float, moments: Sequence[Pair]) -> bool:
        theirs, ours = self._get(pair, "theirs"), self._get(pair, "ours")
        before = self._get(pair, "shared") if pair[1][0] in self._shared else None
        if before is None or not is_real(theirs) or not before.shape == theirs.shape == ours.shape:
            return self._tolerance.allows(theirs, ours)
        # Beside the variable itself even a wrong update is small, so the update is the measure.
        rtol, atol = self._tolerance
        rounding = 4 * np.finfo(theirs.dtype).eps * np.nan_to_num(np.abs(theirs))
        excess = np.maximum(gaps(theirs, ours) - rounding - max(atol / 100, floor), 0)
        update = gaps(theirs, before)
        allowed = _UPDATE_FACTOR * rtol * _norm(update[np.isfinite(update)])
        if _norm(excess) <= allowed:
            return True
        # Adam and its like divide by a gradient's size, and so make a full step of mere rounding.
        own = [each for each in moments if each[0][0].startswith(pair[0][0][:-2] + "/")]
        for moment in own or moments:
            left = self._get(moment, "theirs")
            if left.shape == theirs.shape and is_real(left):
                right = self._get(moment, "ours")
                if right.shape == left.shape:
                    is_noise = gaps(left, right) > _UPDATE_FACTOR * rtol * np.abs(left)
                    excess = np.where(is_noise & np.isfinite(excess), 0, excess)
        return bool(_norm(excess) <= allowed)


def _norm(array: Array) -> float:
    return float(np.sqrt(np.square(array, dtype=np.float64).sum()))


def _role(pair: Pair) -> str:
    """Such as `Adam_1`. Keras numbers all of an optimizer's variables in one row."""
    last = pair[0][0].rpartition("/")[2]
    return "Variable" if last.startswith("Variable") else last
