"""Says whether two arrays agree, and pairs the tensors of the two sides."""

from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from tfcompat.compare.inside import strings
from tfcompat.compare.inside.types import Array, Label, Message


class DifferenceError(Exception):
    """Ends the comparison. Its argument is what the report shows."""

    def __init__(self, what: str, place: str, theirs: str, ours: str, **more: str) -> None:
        self.found: Message = dict(what=what, place=place, theirs=theirs, ours=ours, **more)


class UnknownError(Exception):
    """The two sides cannot be compared any further."""


def is_real(array: Array) -> bool:
    return array.dtype.kind in "fc"


def largest(array: Array) -> float:
    return float(np.abs(array[np.isfinite(array)]).max(initial=0))


def gaps(theirs: Array, ours: Array) -> Array:
    """Equal infinities and NaNs are no gap, and unequal ones are an infinite one."""
    with np.errstate(all="ignore"):
        gap = np.abs(theirs - ours)
    is_equal = (theirs == ours) | (np.isnan(theirs) & np.isnan(ours))
    return np.where(is_equal, 0, np.where(np.isnan(gap), np.inf, gap))


def _as_bytes(array: Array) -> list[object]:
    return [strings.as_bytes(e) if isinstance(e, str) else e for e in array.ravel().tolist()]


class Tolerance(NamedTuple):
    rtol: float
    atol: float

    def allows(self, theirs: Array, ours: Array) -> bool:
        if theirs.shape != ours.shape or is_real(theirs) != is_real(ours):
            return False
        if not is_real(theirs):
            if theirs.dtype.kind in "OSU":
                return _as_bytes(theirs) == _as_bytes(ours)
            return bool(np.array_equal(theirs, ours))
        # A sum's rounding follows the size of its terms, so a typical element sets a floor.
        sizes = np.where(np.isfinite(theirs), np.abs(theirs), 0)
        flat = sizes.ravel()[:: max(1, sizes.size // 4096)]
        typical = np.median(flat[flat > 0]) if flat.any() else 0
        rtol = max(self.rtol, 4 * float(np.finfo(theirs.dtype).eps)) if self.rtol else 0
        return bool((gaps(theirs, ours) <= self.atol + rtol * np.maximum(sizes, typical)).all())


def difference(what: str, place: str, theirs: Array, ours: Array) -> DifferenceError:
    if theirs.shape != ours.shape or is_real(theirs) != is_real(ours):
        shown = [f"{each.dtype} of shape {each.shape}" for each in (theirs, ours)]
        return DifferenceError(what, place, shown[0], shown[1])
    if is_real(theirs):
        gap = gaps(theirs, ours).ravel()
    else:
        gap = np.array([a != b for a, b in zip(_as_bytes(theirs), _as_bytes(ours))])
    at = int(gap.argmax())
    shown = [_shown(each.ravel()[at : at + 4]) for each in (theirs, ours)]
    index = [int(each) for each in np.unravel_index(at, theirs.shape)] if theirs.ndim else []
    where = f"from {index} of shape {theirs.shape}, where the gap is largest" if index else ""
    return DifferenceError(what, place, shown[0], shown[1], where=where)


def _shown(values: Array) -> str:
    def text(value: object) -> str:
        if isinstance(value, (bytes, str)):
            value = strings.as_bytes(value).decode(errors="backslashreplace")
        return repr(value[:200]) if isinstance(value, str) else str(value)

    return "  ".join(map(text, values))


def pairs(
    theirs: Sequence[Label], ours: Sequence[Label], are_named: bool = False
) -> list[tuple[Label, Label]]:
    """By the line that made them, and then in order. Only variables have names to rely on."""
    groups: dict[object, tuple[list[Label], list[Label]]] = {}
    for side, labels in enumerate((theirs, ours)):
        for each in labels:
            groups.setdefault(each[1], ([], []))[side].append(each)
    found = []
    for left, right in groups.values():
        named = {each[0]: each for each in right}
        shared = {each[0] for each in left if each[0] in named}
        if not are_named and len(left) == len(right) != len(shared):
            shared = set()
        found += [(each, named[each[0]]) for each in left if each[0] in shared]
        left, right = ([e for e in side if e[0] not in shared] for side in (left, right))
        for dtype in {each[2] for each in left}:
            rest = [[each for each in side if each[2] == dtype] for side in (left, right)]
            if len(rest[0]) == len(rest[1]):
                found += zip(*rest)
    order = {each[0]: at for at, each in enumerate(theirs)}
    return sorted(found, key=lambda pair: order[pair[0][0]])
