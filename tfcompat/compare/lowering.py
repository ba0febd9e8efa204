"""Respells `inside/` for a reference that is Python 2.7.

This covers annotations, f-strings and `yield from`. For the rest, that package keeps to the syntax
that both Pythons have.
"""

from __future__ import annotations

import ast
import functools
import os
import re
import string
from pathlib import Path
from typing import Any, Sequence

import fissix
from fissix.pgen2 import driver, pgen

_AS_IN_PYTHON_3 = (
    "from __future__ import absolute_import, division, print_function; "
    "from future_builtins import filter, map, zip; __metaclass__ = type"
)


class _Text(str):
    """The parser sets an attribute on its result."""


def copy(source: Path, target: Path) -> None:
    target.mkdir(parents=True)
    for file in source.glob("*.py"):
        (target / file.name).write_text(lowered(file.read_text("utf-8")), "utf-8")


def lowered(source: str) -> str:
    return str(driver.Driver(_grammar(), _respelled).parse_string(source))


@functools.lru_cache(maxsize=None)
def _grammar() -> Any:
    return pgen.generate_grammar(os.path.join(os.path.dirname(fissix.__file__), "Grammar.txt"))


def _respelled(grammar: Any, raw: tuple[int, str, Any, Sequence[str]]) -> _Text:
    number, token, context, parts = raw
    if number in grammar.number2symbol:
        return _Text("".join(_kept(grammar.number2symbol[number], list(parts))))
    return _Text(context[0] + (_as_a_call(token[1:]) if token.startswith('f"') else token))


def _kept(kind: str, parts: list[str]) -> list[str]:
    words = [each.strip() for each in parts]
    if kind == "tname":
        return parts[:1]
    if kind == "annassign":
        return parts[2:]
    if kind == "funcdef" and words[3] == "->":
        return parts[:3] + parts[5:]
    if kind in ("arglist", "typedargslist") and words[-1] == ",":
        return parts[:-1]
    if kind == "yield_expr" and re.match(r"from\b", words[-1]):
        return [parts[0][: -len("yield")], f"for _each in{words[-1][len('from') :]}: yield _each"]
    if kind == "import_from":
        module = "".join(words[1 : words.index("import")])
        instead = {"__future__": _AS_IN_PYTHON_3, "typing": "pass", ".types": "pass"}
        return [parts[0][: -len("from")], instead[module]] if module in instead else parts
    return parts


def _as_a_call(literal: str) -> str:
    template, values = "", []
    for text, value, style, conversion in string.Formatter().parse(ast.literal_eval(literal)):
        template += re.sub("([{}])", r"\1\1", text)
        if value is not None:
            template += "{" + (f"!{conversion}" if conversion else "") + f":{style}}}"
            values.append(value)
    return f"{template!r}.format({', '.join(values)})"
