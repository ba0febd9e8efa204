"""Finds flags that a program uses without defining them."""

from __future__ import annotations

import ast
import functools
import re
from typing import Iterator

from tfcompat.check import installed
from tfcompat.check.findings import NAME, Problem
from tfcompat.check.literals import literal

PREFIX = "FLAGS."
# Among the defined names, it says that the text does not show them all.
ANY = f"{PREFIX}*"
_FLAGS = re.compile(r"(?:absl|tensorflow|<modern>)(?:\.[\w.]+)?\.flags\.FLAGS(?:\.(\w+)|$)")
_PARSE = Problem(
    NAME,
    "FLAGS._parse_flags()",
    "FLAGS._parse_flags had been removed before TensorFlow 1.13.",
    "Use FLAGS(sys.argv).",
    AttributeError,
)


def problem(dotted: str) -> Problem | None:
    """It stands only if no file turns out to define the flag."""
    found = _FLAGS.match(dotted)
    name = found and found[1]
    if not name or name.startswith("__") or name in _of_absl():
        return None
    if name == "_parse_flags":
        return _PARSE
    remedy = "Define it with one of the DEFINE functions of tf.flags."
    return Problem(NAME, PREFIX + name, f"The flag {name} is not defined.", remedy, AttributeError)


def is_undefined(problem: Problem) -> bool:
    return problem.name.startswith(PREFIX) and problem is not _PARSE


def defined_by(call: ast.Call) -> Iterator[str]:
    """For a call of one of the `DEFINE` functions."""
    named = [x.value for x in call.keywords if x.arg in ("flag_name", "name", "short_name")]
    for name in map(literal, call.args[:1] + named):
        yield PREFIX + name if isinstance(name, str) else ANY
    yield from [ANY] * (not call.args and not named)


@functools.lru_cache(maxsize=None)
def _of_absl() -> frozenset[str]:
    """The methods of `FLAGS`, and the flags that absl defines for itself."""
    patterns = {
        "flags/_flagvalues.py": r"def (\w+)|^ +(\w+) = \w+$",
        **dict.fromkeys(
            ["app.py", "logging/__init__.py", "testing/absltest.py"],
            r"""(?:DEFINE_\w+|Flag)\(\s*['"](\w+)|NAME = ['"](\w+)""",
        ),
    }
    return frozenset(
        "".join(found)
        for folder in installed.folders("absl")
        for file, pattern in patterns.items()
        for found in re.findall(pattern, installed.text_of(folder / file), re.MULTILINE)
    )
