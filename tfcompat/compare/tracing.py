"""Looks inside the graph for the first tensor that differs."""

from __future__ import annotations

import collections

from tfcompat.compare.closeness import DifferenceError, Tolerance, difference, is_real
from tfcompat.compare.inside.steps import Step
from tfcompat.compare.inside.types import Array, Label, Message, Values
from tfcompat.compare.remote import Remote


class Trace:
    """Two releases build one call from different ops, so tensors are matched by line and value."""

    def __init__(
        self, remote: Remote, step: Step, tolerance: Tolerance, theirs: Message, ours: Message
    ) -> None:
        self._remote, self._step, self._tolerance = remote, step, tolerance
        self._theirs, self._ours = theirs, ours
        self._held = set(theirs["held"]), set(ours["held"])
        self._lines: dict[str, list[Label]] = collections.defaultdict(list)
        for each in ours["labels"]:
            self._lines[each[1]].append(each)

    def _candidates(self, label: Label) -> list[Label]:
        return sorted(self._lines[label[1]], key=lambda each: each[0] != label[0])

    def _match(self, label: Label, value: Array) -> Label | None:
        found = self._candidates(label)
        return next(
            (e for e in found if self._tolerance.allows(value, self._step.traced(e[0]))), None
        )

    def _counterpart(self, label: Label) -> Label | None:
        """Our tensor that plays the same part, whatever its value."""
        theirs = [e for e in self._theirs["labels"] if e[1] == label[1] and e[0] in self._held[0]]
        ours = [e for e in self._lines[label[1]] if e[0] in self._held[1]]
        if len(theirs) == len(ours):
            return ours[theirs.index(label)]
        return next((each for each in ours if each[0] == label[0]), ours[-1] if ours else None)

    def first_difference(self, only_results: bool = False) -> DifferenceError | None:
        wanted = set(self._theirs["last"]) if only_results else self._held[0]
        for label in self._theirs["labels"]:
            if label[0] in wanted and self._match(label, self._remote.traced(label[0])) is None:
                ours = self._counterpart(label)
                if ours is not None:
                    return self._earlier_in_its_line(label) or self._difference(label, ours)
        return None

    def _earlier_in_its_line(self, last: Label) -> DifferenceError | None:
        """One line may build a whole model, as that of a canned Estimator does."""
        ours = set(self._lines[last[1]])
        for label in self._theirs["labels"]:
            if label == last:
                break
            if label in ours and label[3] != "Const":
                if self._match(label, self._remote.traced(label[0])) is None:
                    return self._difference(label, label)
        return None

    def _difference(self, theirs: Label, ours: Label) -> DifferenceError:
        values = self._remote.traced(theirs[0]), self._step.traced(ours[0])
        return difference(f"the tensor {ours[0]} ({ours[3]})", ours[1], *values)

    def agreeing(self) -> tuple[Values, Values]:
        """For each side, feeds that take the rounding out of the tensors that agree."""
        jumping = set(self._theirs["jumping"])
        theirs, ours = {}, {}
        for label in self._theirs["labels"]:
            is_wanted = label[0] in jumping or label[0] in self._held[0]
            if (
                is_wanted
                and label[2].startswith("float")
                and label[3] not in ("Const", "Exit", "Identity", "Merge")
            ):
                value = self._remote.traced(label[0])
                match = self._match(label, value)
                if match is not None and is_real(value) and match[0] not in ours:
                    if (
                        match[0] == label[0]
                        or abs(value).max(initial=0) > 100 * self._tolerance.atol
                    ):
                        theirs[label[0]] = ours[match[0]] = value
        return theirs, ours
