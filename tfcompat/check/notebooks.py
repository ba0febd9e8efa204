"""The code cells of a Jupyter notebook, as Python with its lines and columns in place."""

from __future__ import annotations

import json
import re
import textwrap
from typing import Any, Iterator

from tfcompat.check.findings import NAME, Blocker, Place, Problem, UnreadableError
from tfcompat.core.python2 import masked

_RUNS_PYTHON = re.compile(r"%%(capture|prun|time|timeit)\b")
_WITHOUT_ITS_SIGN = re.compile(
    r"\s*(cat|cd|conda|ls|matplotlib|mkdir|pip|pwd|run)( +[^\s=(].*)?\s*"
)
_MAGIC = re.compile(r"([ \t]*)(?:[%!?]|[\w.*]+\?\??[ \t]*$|(\w[\w., ]*=)[ \t]*[%!])")
_PROVIDES = re.compile(r"^[ \t]*(?:[%!]?(?:pip3?|conda) install|%%writefile|%%file)\b(.*)", re.M)
_FETCHES = re.compile(r"^[ \t]*(%?cd |[%!].*\b(clone|cp|curl|tar|unzip|wget|install -[er]))", re.M)
_ANOTHER_TENSORFLOW = re.compile(r"^%tensorflow_version +(?!1\b)\w", re.M)
_REFUSED_MAGIC = Problem(
    NAME,
    "%tensorflow_version",
    "tfcompat supplies only TensorFlow 1.x.",
    "Run a TensorFlow 2 notebook without tfcompat, and remove this line.",
)


def code_cells(data: bytes) -> list[tuple[int, str]]:
    """The text of each, and its number among all cells."""
    try:
        notebook = json.loads(data)
        metadata = notebook.get("metadata", {})
        if "python" not in metadata.get("kernelspec", {}).get("language", "python").lower():
            return []
        sheets = notebook.get("worksheets") or [notebook]
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        return [
            (at, _text(cell)) for at, cell in enumerate(cells, 1) if cell["cell_type"] == "code"
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise UnreadableError(
            f"This is not a notebook ({type(error).__name__}: {error}).",
            "Open it in Jupyter, and save it again.",
        ) from None


def _text(cell: Any) -> str:
    return re.sub(r"\r\n?", "\n", "".join(cell.get("source", cell.get("input", ""))))


def provided(text: str) -> set[str]:
    """The words of the commands with which a cell installs a package or writes a module."""
    commands = " ".join(_PROVIDES.findall(text))
    return {*re.findall(r"[\w-]+", commands.lower()), *re.findall(r"\w+", commands.lower())}


def may_find_more(text: str) -> bool:
    """Whether a cell's commands can make a module importable without naming it."""
    return bool(_FETCHES.search(text))


def refused_magics(path: str, cell: int, text: str) -> Iterator[Blocker]:
    for found in _ANOTHER_TENSORFLOW.finditer(text):
        yield Blocker(Place(path, cell, text.count("\n", 0, found.start()) + 1, 1), _REFUSED_MAGIC)


def as_python(text: str) -> str:
    first = text.lstrip()
    if (
        first.startswith("%%")
        and not _RUNS_PYTHON.match(first)
        or _WITHOUT_ITS_SIGN.fullmatch(text)
    ):
        return ""
    if text.lstrip("\n").startswith((" ", "\t")):
        text = textwrap.dedent(text)
    lines, depth, is_continued, in_magic = [], 0, False, False
    for line, code in zip(text.split("\n"), masked(text).split("\n")):
        magic = None if depth or is_continued else _MAGIC.match(code)
        if magic and code.lstrip().startswith("%time "):
            line, magic = line.replace("%time ", "if 1: ", 1), None
        in_magic = bool(magic) or in_magic and is_continued
        is_continued = line.endswith("\\")
        if in_magic:
            line = f"{magic[1]}{magic[2] or ''}0" if magic else ""
        else:
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        lines.append(line)
    return "\n".join(lines)
