"""Reads a requirements file. Only names and plain addresses come out of it, so no line can add
shell syntax or an option to a command."""

from __future__ import annotations

import json
import os
import re
from typing import NamedTuple

from tfcompat.check import files
from tfcompat.check.findings import UnreadableError

FILE_NAME = "requirements.txt"
_MAX_MB = 1
_SKIPPED = "This line is skipped: it is neither a requirement nor a plain https address."
_SPELLINGS = "{} py{} python-{} {}-python {}-py {}-tensorflow".split()
_INCLUDE = re.compile(r"(?:-r\s*|--requirement[=\s]\s*)(.+)")
_OTHER_INDEX = re.compile(r"-[if]|--(extra-index-url|find-links|index-url|no-index)\b")
_EDITABLE = re.compile(r"^(-e|--editable)[=\s]*")
# Between double quotes, no shell gives any of these characters a meaning.
_PLAIN_ADDRESS = re.compile(r"(git\+)?https://[\w.~/@:+=#-]+", re.ASCII)
_NAME_IN_ADDRESS = re.compile(r"#egg=([\w.-]+)|/(\w+)-\d[^/]*$|/([\w.-]+?)(?:\.git)?(?:@[^/]*)?/?$")


class Line(NamedTuple):
    name: str
    # Such as "==1.13.1".
    versions: str = ""
    address: str = ""


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


class Requirements:
    """`lines` are those that apply to this Python, by name. `notes` name the skipped ones."""

    def __init__(self) -> None:
        self.lines: dict[str, Line] = {}
        self.notes: list[str] = []
        self.paths: list[str] = []
        # Then a name may be private, and a stranger's on the public index.
        self.has_other_index = False

    def read(self, path: str) -> None:
        if os.path.realpath(path) in map(os.path.realpath, self.paths):
            return
        self.paths.append(path)
        try:
            data = files.read_bytes(path, _MAX_MB)
        except UnreadableError as error:
            self.notes.append(f"{path}: {error}")
            return
        text = data.decode(json.detect_encoding(data), "replace")
        pending = ""
        for number, line in enumerate([*text.splitlines(), ""], 1):
            line = pending + re.sub(r"(^|\s)#.*", "", line).strip()
            pending = line[:-1] if line.endswith("\\") else ""
            if line and not pending and not self._take(line, os.path.dirname(path)):
                self.notes.append(f"{path}:{number}: {_SKIPPED}")

    def _take(self, line: str, folder: str) -> bool:
        included = _INCLUDE.fullmatch(line)
        if included and included[1].isprintable():
            self.read(os.path.join(folder, included[1].strip("\"'")))
            return True
        self.has_other_index |= bool(_OTHER_INDEX.match(line))
        line = _EDITABLE.sub("", line).partition(" --")[0].strip()
        if line.startswith("-"):
            return True
        if _PLAIN_ADDRESS.fullmatch(line):
            found = _NAME_IN_ADDRESS.search(line)
            line = f"{found[found.lastindex or 0]} @ {line}" if found else ""
        return self._take_requirement(line)

    def _take_requirement(self, line: str) -> bool:
        from packaging.requirements import Requirement

        try:
            # `conda list` writes `name=1.0=build`.
            parsed = Requirement(re.sub(r"^([\w.-]+)=([\w.]+)(=\w+)?$", r"\1==\2", line))
            if parsed.marker is not None and not parsed.marker.evaluate():
                return True
        except (KeyError, RecursionError, ValueError):
            return False
        is_a_file = parsed.name.endswith((".gz", ".txt", ".whl", ".zip"))
        if is_a_file or parsed.url and not _PLAIN_ADDRESS.fullmatch(parsed.url):
            return False
        name = normal(parsed.name)
        self.lines.setdefault(name, Line(name, str(parsed.specifier), parsed.url or ""))
        return True

    def provider(self, package: str) -> Line | None:
        """The line that seems to stand for an imported name."""
        name = normal(package)
        spellings = (each.format(name) for each in _SPELLINGS)
        return next((self.lines[each] for each in spellings if each in self.lines), None)
