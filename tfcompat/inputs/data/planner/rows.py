"""The rows at one place in the rebuilt pipeline, and how the stages after it draw on them."""

from __future__ import annotations

import dataclasses
from typing import Sequence

from tfcompat.inputs.data.planner.columns import Form
from tfcompat.inputs.data.planner.functions import Call
from tfcompat.inputs.vectorize.values import Refused
from tfcompat.types import Dataset

_NO_WORK = "nothing to speed up: no function runs for each record"


@dataclasses.dataclass(frozen=True)
class Rows:
    dataset: Dataset
    forms: Sequence[Form]
    # The program's functions that the rows have yet to go through.
    calls: Sequence[Call] = ()
    # Whether it matters when a row is made, because Python is called or a variable is read.
    is_timed: bool = False
    # Whether more rows can follow an error. In 1.13.1 a reader's error was final.
    may_fail: bool = False
    # The datasets in it that we did not build stage by stage.
    sources: Sequence[Dataset] = ()
    # What `--explain` has to say of the stages that were sped up, and why others were left.
    verdicts: Sequence[str] = ()
    reasons: Sequence[Refused] = ()
    # The size of the largest shuffle buffer so far.
    held: int = 0

    @property
    def is_changed(self) -> bool:
        return bool(self.calls or self.verdicts)

    def beside(self, other: Rows) -> Rows:
        """All but the dataset of the two, zipped."""
        return Rows(
            None,
            [*self.forms, *other.forms],
            [*self.calls, *other.calls],
            self.is_timed or other.is_timed,
            self.may_fail or other.may_fail,
            [*self.sources, *other.sources],
            [*self.verdicts, *other.verdicts],
            [*self.reasons, *other.reasons],
            max(self.held, other.held),
        )

    def verdict(self) -> str:
        """What `--explain` says of a pipeline that ends with these rows."""
        if not self.is_changed:
            return f"not sped up: {self.reasons[0]}" if self.reasons else _NO_WORK
        if self.reasons:
            return f"partly sped up: {self.reasons[0]}"
        return next((each for each in self.verdicts if each != "sped up"), "sped up")


class Pace:
    """Ends chunks where a batch has all the rows that it needs, so that none is made early."""

    def __init__(self, size: int, lead: int, repeats: bool) -> None:
        self.size, self.repeats, self._lead = size, repeats, lead
        # Over all epochs. Iterators that share it may read ahead, but still get the right rows.
        self._taken = 0

    def start_over(self) -> bool:
        self._taken = 0
        return False

    def count(self, rows: int) -> int:
        self._taken += int(rows)
        return self._taken

    def head_start(self) -> int:
        """By how many rows the first chunk of an epoch is shorter than the others."""
        return ((self._taken if self.repeats else 0) - self._lead) % self.size


class ReadsAhead(Refused):
    """A `prefetch` after the batch would lift this objection."""


@dataclasses.dataclass(frozen=True)
class Demand:
    size: int
    # The ranks that `padded_batch` requires of the components, if no map comes before it.
    ranks: Sequence[int] | None = None
    # How many rows are taken before the first batch gets any, and how many more by `prefetch`.
    lead: int = 0
    prefetched: int = 0
    # About how many wait in buckets.
    held: int = 0
    # The stage after which nobody can foretell how many rows a batch needs.
    hidden_by: str | None = None
    may_read_ahead: bool = False
    repeats: bool = False
    is_buffered: bool = False
    is_zipped: bool = False
    skips_errors: bool = False
    # Of the whole pipeline: those that count rows over several epochs.
    paces: list[Pace] = dataclasses.field(default_factory=list)

    @property
    def is_direct(self) -> bool:
        """Whether the chunks are the batches."""
        return not (self.lead or self.hidden_by or self.is_buffered)

    def pace(self, is_timed: bool) -> Pace:
        if self.hidden_by is None and is_timed:
            pace = Pace(self.size, self.lead + self.prefetched, self.repeats)
            self.paces.extend([pace] if self.repeats else [])
            return pace
        if is_timed and not self.may_read_ahead:
            raise ReadsAhead(
                f"with `{self.hidden_by}` after it, Python would be called ahead of time. "
                "To allow that, add `prefetch(2)` after the batch"
            )
        # A damaged file then fails the same batch as before.
        return Pace(self.size, 0 if self.hidden_by else self.lead, False)
