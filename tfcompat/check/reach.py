"""Says of each body whether it will run, may run, or never runs."""

from __future__ import annotations

from collections import defaultdict
from typing import Sequence

from tfcompat.check.findings import MAY, NEVER, WILL
from tfcompat.check.program import ANY_WORD, Body, Class, Finding, Function


class Reach:
    """The `starts` will run, and the `others` may."""

    def __init__(self, starts: Sequence[Body], others: Sequence[Body]) -> None:
        self._starts = starts
        self._possible = _possible([*starts, *others])
        self._certain: dict[type, set[Body]] = {}

    def chance(self, finding: Finding) -> int:
        """That the finding stops the program."""
        if finding.body not in self._possible:
            return NEVER
        problem = finding.blocker.problem
        is_certain = not problem.is_doubtful and finding.body in self._unguarded(problem.error)
        return min(finding.chance, WILL if is_certain else MAY)

    def _unguarded(self, error: type) -> set[Body]:
        """The bodies that will run with no handler for `error` around them."""
        if error not in self._certain:
            found = self._certain[error] = set(self._starts)
            pending = list(found)
            for body in pending:
                for target, chance, caught in body.edges:
                    if chance == WILL and target not in found and not issubclass(error, caught):
                        found.add(target)
                        pending.append(target)
        return self._certain[error]


def _possible(starts: Sequence[Body]) -> set[Body]:
    """A method may run once its class is in use, and some code has asked an object for its name."""
    found: set[Body] = set()
    words: set[str] = set()
    waiting: dict[str, list[Function]] = defaultdict(list)
    pending = list(starts)
    while pending:
        body = pending.pop()
        if body in found:
            continue
        found.add(body)
        pending += [each.target for each in body.edges if each.chance != NEVER]
        for word in list(waiting) if ANY_WORD in body.words else body.words - words:
            pending += waiting.pop(word, ())
        words |= body.words
        for name, method in body.methods if isinstance(body, Class) else ():
            is_wanted = name in words or ANY_WORD in words or name[:2] == name[-2:] == "__"
            (pending if is_wanted else waiting[name]).append(method)
    return found
