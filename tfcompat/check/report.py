"""The result of a check, as text and as JSON."""

from __future__ import annotations

import json
from typing import Iterator, Sequence

from tfcompat.check.findings import Blocker
from tfcompat.check.migration import Step
from tfcompat.check.project import Project


def as_text(project: Project, steps: Sequence[Step] | None) -> str:
    return "\n".join(map(_printable, _lines(project, steps)))


def _lines(project: Project, steps: Sequence[Step] | None) -> Iterator[str]:
    for label, found in [("will stop", project.blockers), ("may stop", project.risks)]:
        for place, problem in found:
            cell = f"cell {place.cell}: " if place.cell else ""
            # The one command below mends these together.
            remedy = "" if problem.requirement else f" {problem.remedy}"
            where = f"{place.path}:{place.line}:{place.column}"
            yield f"{where}: {cell}{label}: {problem.message}{remedy}"
    if project.unreached:
        problems = _counted(len(project.unreached), "problem")
        yield f"Not listed: {problems} in code that never runs. --strict lists them too."
    yield from project.installation.notes
    if project.installation.command:
        yield f"Install what is missing with: {project.installation.command}"
    if steps:
        width = max(len(each.name) for each in steps)
        yield f"{'Uses':>5}  {'Legacy name':{width}}  In TensorFlow 2"
        yield from (f"{each.uses:5}  {each.name:{width}}  {each.replacement}" for each in steps)
    elif steps is not None:
        yield "No legacy name is in use."
    yield _verdict(project)


def as_json(project: Project, steps: Sequence[Step] | None) -> str:
    result = {
        "ok": not project.blockers,
        "verdict": _verdict(project),
        "files": len(project.paths),
        "blockers": _as_objects(project.blockers),
        "risks": _as_objects(project.risks),
        "unreached": _as_objects(project.unreached),
        "install": project.installation.command,
        "notes": project.installation.notes,
    }
    if steps is not None:
        result["migration"] = [each._asdict() for each in steps]
    return json.dumps(result, indent=2)


def _as_objects(found: Sequence[Blocker]) -> list[dict[str, object]]:
    fields = ("kind", "name", "message", "remedy")
    return [
        {**place._asdict(), **{field: getattr(problem, field) for field in fields}}
        for place, problem in found
    ]


def _verdict(project: Project) -> str:
    files = _counted(len(project.paths), "file")
    release = "TensorFlow {}.{}".format(*project.judge.names.release)
    found = project.blockers or project.risks
    if not found:
        return f"Nothing blocks: checked {files} for {release}."
    where = f"in {len({each.place.path for each in found})} of {files}, for {release}"
    if project.blockers:
        return f"Blocked: {_counted(len(found), 'blocker')} {where}."
    return f"May stop: {_counted(len(found), 'risk')} {where}."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _printable(line: str) -> str:
    """A file's name must not start a line of its own, or drive the terminal."""
    if line.isprintable():
        return line
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
