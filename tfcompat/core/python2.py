"""Finds all of Python 2's syntax in a text, where the compiler stops at the first.

Each is overwritten with Python 3 of the same length, so that the rest can be checked in place.
"""

from __future__ import annotations

import re
from typing import Callable

from tfcompat.check.findings import PYTHON_2, Problem

# An unclosed string ends with its line or the text, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""#[^\n]*|'''(?:[^\\]|\\.?)*?(?:'''|\Z)|\"\"\"(?:[^\\]|\\.?)*?(?:\"\"\"|\Z)"""
    r"""|'(?:[^'\\\n]|\\.?)*'?|"(?:[^"\\\n]|\\.?)*"?""",
    re.DOTALL,
)
_START = r"(?:^|[:;])[ \t]*"
_OPERAND = r"""(?=[ \t]*["`{]|[ \t]+(?!if\b|i[ns]\b|and\b|or\b|for\b)[\w\\~])"""


def _as_a_tuple(keyword: str) -> str:
    return "0,".ljust(len(keyword))


def _blank(text: str) -> str:
    return re.sub(r".", " ", text)


def _without_brackets(text: str) -> str:
    return re.sub(r"[()]", " ", text)


def statement(what: str, instead: str) -> Problem:
    remedy = f"Write {instead}, or convert the program with `futurize -w`."
    return Problem(PYTHON_2, what, f"{what} is Python 2 syntax.", remedy, SyntaxError)


PRINT = statement("The print statement", "print(...)")
# The pattern, whose group is overwritten; what overwrites it; and the problem.
_FORMS: list[tuple[str, Callable[[str], str], Problem]] = [
    (rf"{_START}(print){_OPERAND}", _as_a_tuple, PRINT),
    (rf"{_START}(exec){_OPERAND}", _as_a_tuple, statement("The exec statement", "exec(...)")),
    (
        rf"{_START}(raise)[ \t]+[\w.]+[ \t]*,",
        _as_a_tuple,
        statement("`raise Error, message`", "`raise Error(message)`"),
    ),
    (
        r"^[ \t]*except[ \t]*(?:[\w.]+|\([^()]*\))[ \t]*(,[ \t]*(?:[\w.]+|\([^()]*\)))[ \t]*:",
        _blank,
        statement("`except Error, name`", "`except Error as name`"),
    ),
    (r"(<>)", lambda _: "!=", statement("`<>`", "`!=`")),
    (r"(`[^`\n]+`)", lambda text: f"({text[1:-1]})", statement("A backquote", "repr(...)")),
    (
        r"(?<![\w.])(?<![\d.][eE][-+])(0)0*[1-9]\d*[lL]?(?![\w.])",
        lambda _: "1",
        statement("An octal number like 0755", "0o755"),
    ),
    (
        r"(?<![\w.])(?:\d+|0[xX][\da-fA-F]+)([lL])\b",
        _blank,
        statement("The suffix L", "the number alone"),
    ),
    (r'\b([uU])[rR]"', _blank, statement("The prefix ur", "r")),
    (
        r"\b(?:lambda|def[ \t]+\w+[ \t]*\()[ \t]*(?:\w+,[ \t]*)*"
        r"(\((?:[\w, \t]|\([\w, \t]+\))+\))(?=[ \t]*[:,)])",
        _without_brackets,
        statement("A tuple as a parameter", "one parameter and unpack it"),
    ),
]


def masked(text: str) -> str:
    """`text` with each comment blank, and each character of a string a double quote."""
    return _STRING_OR_COMMENT.sub(
        lambda found: re.sub(r".", " " if found[0][0] == "#" else '"', found[0]), text
    )


def rewritten(text: str) -> tuple[str, list[tuple[int, Problem]]]:
    """The text as Python 3, and the offset of each change."""
    code, characters, found = masked(text), list(text), []
    for pattern, overwrite, problem in _FORMS:
        for match in re.finditer(pattern, code, re.MULTILINE):
            start, end = match.span(1)
            characters[start:end] = overwrite("".join(characters[start:end]))
            found.append((start, problem))
    return "".join(characters), found
