"""Puts a verdict into words."""

from __future__ import annotations

import contextlib
import textwrap
from pathlib import Path
from typing import Iterator, Sequence

from tfcompat.compare.inside.types import Message

EXIT_CODES = {"same": 0, "different": 1, "unknown": 2}


def lines(verdict: Message) -> Iterator[str]:
    if verdict["verdict"] == "unknown":
        yield f"Could not compare: {verdict['reason']}"
        if verdict.get("shows_output"):
            yield textwrap.indent(verdict["output"], "    ")
        return
    if verdict["verdict"] == "same":
        end = "where --steps ended the runs" if verdict["is_cut_short"] else "to the program's end"
        yield f"Same for {_count(verdict['steps'], 'step')}, {end}."
        yield (
            f"Compared {_count(verdict['values'], 'result')}, and "
            f"{_count(verdict['variables'], 'variable')}"
            f" over {_count(verdict['updates'], 'update')}."
        )
    else:
        yield from _difference(verdict)
    if verdict["rounded"]:
        yield f"In {_count(verdict['rounded'], 'step')}, a gap was only rounding or a race of ops."
    yield from verdict["notes"]
    if verdict["rates"]:
        yield rates("Steps a second while comparing", verdict["rates"])


def _difference(found: Message) -> Iterator[str]:
    run = f", which is the run at {found['run']}" if found["run"] else ""
    yield f"Different at step {found['steps']}{run}."
    yield f"First to differ: {found['what']}"
    if found["place"]:
        path, _, line = found["place"].rpartition(":")
        yield f"  {found['place']}: {_line(path, int(line))}"
    yield f"  1.13.1:   {found['theirs']}"
    yield f"  tfcompat: {found['ours']}"
    if found.get("where"):
        yield f"  ({found['where']})"


def _line(path: str, number: int) -> str:
    """A file of Python 2 need not be valid in any encoding."""
    with contextlib.suppress(IndexError, OSError):
        return Path(path).read_bytes().splitlines()[number - 1].decode(errors="replace").strip()
    return ""


def rates(title: str, values: Sequence[float | None]) -> str:
    theirs, ours = (f"{each:,.1f}" if each else "too few steps" for each in values)
    return f"{title}: {theirs} on 1.13.1, {ours} on tfcompat."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
