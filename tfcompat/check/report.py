"""The result of a check, as text and as JSON."""

from __future__ import annotations

import json
from typing import Iterator, Sequence

from tfcompat.check.migration import Step
from tfcompat.check.project import Project


def as_text(project: Project, steps: Sequence[Step] | None) -> str:
    return "\n".join(map(_printable, _lines(project, steps)))


def _lines(project: Project, steps: Sequence[Step] | None) -> Iterator[str]:
    for place, problem in project.blockers:
        cell = f"cell {place.cell}: " if place.cell else ""
        yield f"{place.path}:{place.line}:{place.column}: {cell}{problem.message} {problem.remedy}"
    if steps:
        width = max(len(each.name) for each in steps)
        yield f"{'Uses':>5}  {'Legacy name':{width}}  In TensorFlow 2"
        yield from (f"{each.uses:5}  {each.name:{width}}  {each.replacement}" for each in steps)
    elif steps is not None:
        yield "No legacy name is in use."
    yield _verdict(project)


def as_json(project: Project, steps: Sequence[Step] | None) -> str:
    fields = ("kind", "name", "message", "remedy")
    result = {
        "ok": not project.blockers,
        "verdict": _verdict(project),
        "files": len(project.paths),
        "blockers": [
            {**place._asdict(), **{field: getattr(problem, field) for field in fields}}
            for place, problem in project.blockers
        ],
    }
    if steps is not None:
        result["migration"] = [each._asdict() for each in steps]
    return json.dumps(result, indent=2)


def _verdict(project: Project) -> str:
    files = _counted(len(project.paths), "file")
    release = "TensorFlow {}.{}".format(*project.judge.names.release)
    if not project.blockers:
        return f"Nothing blocks: checked {files} for {release}."
    blocked = len({each.place.path for each in project.blockers})
    blockers = _counted(len(project.blockers), "blocker")
    return f"Blocked: {blockers} in {blocked} of {files}, for {release}."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _printable(line: str) -> str:
    """A file's name must not start a line of its own, or drive the terminal."""
    if line.isprintable():
        return line
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
