"""What a check finds: a problem, and the place where it blocks a program."""

from __future__ import annotations

from typing import NamedTuple

NAME, PACKAGE, PYTHON_2, OUTSIDE, UNREADABLE = "name", "package", "python2", "outside", "unreadable"
# Whether a piece of code runs. Of two in a row, the smaller holds.
NEVER, MAY, WILL = range(3)


class Problem(NamedTuple):
    kind: str
    name: str
    message: str
    remedy: str
    # What the program would raise, and so what a handler must catch to be a guard.
    error: type[Exception] = Exception
    # A module is never refused itself, but its members are.
    is_of_a_module: bool = False
    # Whether the line may work after all, because the text does not show everything.
    is_doubtful: bool = False
    # What pip must install to mend it.
    requirement: str = ""

    @property
    def waits_for_use(self) -> bool:
        """Whether the name is a placeholder, which can be imported and assigned."""
        return self.error is NotImplementedError


class Place(NamedTuple):
    """Each counts from 1. In a notebook, lines count from the start of the cell."""

    path: str
    cell: int | None
    line: int
    column: int


class Blocker(NamedTuple):
    place: Place
    problem: Problem


class UnreadableError(Exception):
    def __init__(self, message: str, remedy: str, line: int = 1) -> None:
        super().__init__(message)
        self.problem = Problem(UNREADABLE, "", message, remedy)
        self.line = line
