"""The one command that installs what a program lacks, and what it leaves out."""

from __future__ import annotations

import re
from typing import Iterable, Iterator

from tfcompat import versions
from tfcompat.check import installed, packages
from tfcompat.check.requirements import Line, Requirements, normal
from tfcompat.names import distributions

_BY_IMPORT = {normal(name): each for name, each in distributions.DISTRIBUTIONS.items()}
_MODULES = {normal(each): name for name, each in distributions.DISTRIBUTIONS.items()}
_MODULES.update(dict.fromkeys(["opencv-contrib-python", "opencv-python-headless"], "cv2"))
_NOT_BY_NAME = set(map(normal, distributions.ELSEWHERE))
_MOST_NAMES_SHOWN = 8


class Installation:
    """`needed` are the requirements of the imports that would fail."""

    def __init__(
        self, needed: Iterable[str], listed: Requirements, release: versions.Release
    ) -> None:
        self._listed, self._release = listed, release
        self._left_out: dict[str, list[str]] = {}
        self.notes = list(listed.notes)
        wanted = {_name_in(each): each for each in needed}
        by_module = {_MODULES[name]: name for name in wanted if name in _MODULES}
        for line in (each for each in listed.lines.values() if each.name not in wanted):
            # Several distributions have `cv2`, and the file knows which one the program needs.
            rival = by_module.get(_MODULES.get(line.name, ""))
            if rival is not None:
                wanted[rival] = packages.requirement_of(line)
            for each in () if rival else self._requirement_of(line):
                wanted.setdefault(_name_in(each), each)
        for reason, names in self._left_out.items():
            shown = ", ".join(names[:_MOST_NAMES_SHOWN]) + ", ..." * (
                len(names) > _MOST_NAMES_SHOWN
            )
            self.notes.append(f"{listed.paths[0]}: Left out, because {reason}: {shown}.")
        self.command = self._command(wanted)

    def _requirement_of(self, line: Line) -> Iterator[str]:
        if line.name in installed.TENSORFLOWS:
            self._note_tensorflow(line)
            yield from ["tensorflow"] * (not installed.has("tensorflow"))
            return
        if line.name not in _MODULES and not line.address:
            # People list `sklearn` and `PIL`, which pip cannot install.
            line = line._replace(name=normal(_BY_IMPORT.get(line.name, line.name)))
        module = _MODULES.get(line.name, line.name.replace("-", "_"))
        if installed.has(module) or installed.version(line.name):
            return
        reason = self._reason_against(line)
        if reason:
            self._left_out.setdefault(reason, []).append(line.name)
        else:
            yield packages.requirement_of(line)

    def _reason_against(self, line: Line) -> str | None:
        if line.name in distributions.UNNEEDED:
            return distributions.UNNEEDED[line.name]
        if len(distributions.OF_TENSORFLOW_1.intersection(self._listed.lines)) > 1:
            return "the file lists a whole environment, and the program does not import them"
        if line.address or line.name in _MODULES:
            return None
        if line.name in _NOT_BY_NAME:
            return "pip cannot install them by name"
        return "they may come from another index" if self._listed.has_other_index else None

    def _note_tensorflow(self, line: Line) -> None:
        from packaging.specifiers import SpecifierSet

        here = installed.version(line.name) or "{}.{}".format(*self._release)
        is_met = SpecifierSet(line.versions).contains(here, prereleases=True)
        if not is_met or line.address or "gpu" in line.name and not installed.version(line.name):
            self.notes.append(
                f"{self._listed.paths[0]}: Do not give this file to pip. Because of "
                f"{line.name}{line.versions}, pip would install nothing or replace your TensorFlow."
            )

    def _command(self, wanted: dict[str, str]) -> str | None:
        # tf-keras asks for `tensorflow`, which would overwrite tensorflow-cpu and its like.
        alone = []
        if "tf-keras" in wanted and installed.tensorflows() not in ([], ["tensorflow"]):
            alone = [versions.pip_command("--no-deps", wanted.pop("tf-keras"))]
        if set(wanted) - {"tensorflow-estimator", "tf-slim"}:
            # Otherwise pip may upgrade these past what TensorFlow can be imported with.
            for package, _, pin in reversed(versions.bounds(self._release)):
                wanted[package] = pin
        together = [versions.pip_command(*wanted.values())] if wanted else []
        return " && ".join(together + alone) or None


def _name_in(requirement: str) -> str:
    return normal(re.split(r"[<=> ]", requirement)[0])
