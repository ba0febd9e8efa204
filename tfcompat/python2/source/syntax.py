"""Turns Python 2's text into text that Python 3 can parse, line for line.

What cannot be spelled in place is carried in a name, for `statements` to finish.
"""

from __future__ import annotations

import functools
import io
import os
import re
import tokenize
from typing import Any, NamedTuple, Sequence, Union

from tfcompat.core.python2 import masked
from tfcompat.python2.source import literals
from tfcompat.python2.source.building import helper

# These were ordinary names.
RESERVED = {name: helper(name) for name in ("async", "await", "nonlocal")}
_TARGET = re.compile(helper(r"target_(\w+)_\d+"))


class Translated(NamedTuple):
    text: str
    futures: frozenset[str]


class _Token:
    def __init__(self, kind: str, prefix: str, text: str, place: int) -> None:
        self.kind, self.prefix, self.text, self.place = kind, prefix, text, place
        self.original, self.first, self.last = text, self, self
        self.children: Sequence[_Part] = ()


class _Node:
    def __init__(self, kind: str, children: Sequence[_Part]) -> None:
        self.kind, self.children = kind, children
        self.first: _Token = children[0].first
        self.last: _Token = children[-1].last


_Part = Union[_Token, _Node]


def decoded(source: bytes, path: str = "") -> tuple[str, str]:
    """The text and its encoding. Comments and byte strings could hold any bytes."""
    start = io.BytesIO(source[:3] + re.sub(rb"[\x80-\xff]", b"?", source[3:4096]))
    encoding = tokenize.detect_encoding(start.readline)[0]
    if path == "<string>" and encoding == "utf-8" and b"coding" not in source[:200]:
        encoding = "latin-1"
    return source.decode(encoding, "surrogateescape"), encoding.replace("-sig", "")


def translate(
    text: str, path: str, encoding: str = "utf-8", futures: frozenset[str] = frozenset()
) -> Translated:
    """`futures` are the features that the text inherits. Raises `SyntaxError`."""
    from fissix.pgen2 import driver, parse
    from fissix.pgen2 import tokenize as old_tokenize

    text = re.sub(r"\r\n?", "\n", text) + "\n"
    futures |= _futures(text)
    editor = _Editor(encoding, "unicode_literals" in futures)
    try:
        driver.Driver(_grammar("print_function" in futures), editor.reduce).parse_string(text)
    except parse.ParseError as error:
        raise _error("invalid syntax for Python 2", text, path, *error.context[1]) from None
    except old_tokenize.TokenError as error:
        raise _error(error.args[0], text, path, *error.args[1]) from None
    except IndentationError as error:
        error.filename = path
        raise
    edited = "".join(_without_comments(each.prefix) + each.text for each in editor.tokens)
    # No string has an indented line any more.
    edited = re.sub(r"(?m)^[ \t\f]+", lambda found: found[0].split("\f")[-1].expandtabs(), edited)
    return Translated(edited, futures)


def target_in(name: str | None) -> str | None:
    """The target of an assignment that a parameter's or an exception's name stands for."""
    found = _TARGET.fullmatch(name or "")
    return bytes.fromhex(found[1]).decode() if found else None


def _futures(text: str) -> frozenset[str]:
    lists = re.findall(r"from\s+__future__\s+import\s*(\([^)]*|(?:\\\n|[^\n;])*)", masked(text))
    return frozenset(re.findall(r"\w+", " ".join(lists)))


def _without_comments(prefix: str) -> str:
    return re.sub(r"#.*", "", prefix) if "#" in prefix else prefix


def _error(message: str, text: str, path: str, line: int, column: int) -> SyntaxError:
    lines = text.split("\n")
    line = min(line, len(lines) - 1)
    return SyntaxError(message, (path, line, column + 1, lines[line - 1]))


@functools.lru_cache(maxsize=None)
def _grammar(prints_by_function: bool) -> Any:
    # `fissix.pygram` would write its tables to the user's home folder.
    import fissix
    from fissix.pgen2 import pgen

    grammar = pgen.generate_grammar(os.path.join(os.path.dirname(fissix.__file__), "Grammar.txt"))
    del grammar.keywords["nonlocal"]
    if prints_by_function:
        del grammar.keywords["print"]
    return grammar


class _Editor:
    """Edits the tokens of each piece of syntax as the parser completes it."""

    def __init__(self, encoding: str, has_unicode_literals: bool) -> None:
        from fissix.pgen2.token import tok_name

        self.tokens: list[_Token] = []
        self._kinds, self._encoding, self._is_unicode = tok_name, encoding, has_unicode_literals

    def reduce(self, grammar: Any, raw: tuple[int, str, Any, Sequence[_Part]]) -> _Part:
        number, text, context, children = raw
        if number not in grammar.number2symbol:
            return self._token(self._kinds[number], context[0], text)
        kind = grammar.number2symbol[number]
        if len(children) == 1 and kind != "print_stmt":
            return children[0]
        edit = getattr(self, f"_{kind}", None)
        if edit is not None:
            edit(*children)
        return _Node(kind, children)

    def _token(self, kind: str, prefix: str, text: str) -> _Token:
        token = _Token(kind, prefix, text, len(self.tokens))
        self.tokens.append(token)
        if kind == "STRING":
            token.text = literals.string(text, self._encoding, self._is_unicode)
        elif kind == "NUMBER":
            token.text = literals.number(text)
        else:
            token.text = "!=" if text == "<>" else RESERVED.get(text, text)
        return token

    def _span(self, part: _Part) -> list[_Token]:
        return self.tokens[part.first.place : part.last.place + 1]

    def _simple_stmt(self, statement: _Part, *rest: _Part) -> None:
        if statement.first.kind == "STRING" and not self._is_unicode:
            tokens = self._span(statement)
            if all(each.kind == "STRING" for each in tokens):
                for each in tokens:
                    each.text = literals.docstring(each.original, self._encoding)

    def _print_stmt(self, keyword: _Token, *parts: _Part) -> None:
        """`print >>f, a, b` becomes `print(f)(a)(b)(end)`, since each item was written at once."""
        last = parts[-1].last if parts else keyword
        has_a_stream = bool(parts) and parts[0].kind == "RIGHTSHIFT"
        keyword.text = helper("print_to") + ("(" if has_a_stream or not parts else "()(")
        for part in parts:
            if part.kind in ("RIGHTSHIFT", "COMMA"):
                part.first.text = ")(" if part.kind == "COMMA" and part is not parts[-1] else ""
        last.text += ")" if last.kind == "COMMA" else f")({helper('end')})"

    def _exec_stmt(self, keyword: _Token, *parts: _Part) -> None:
        keyword.text = helper("exec") + "("
        if len(parts) > 1:
            parts[1].first.text = ","
        parts[-1].last.text += ")"

    def _raise_stmt(self, keyword: _Token, *parts: _Part) -> None:
        if len(parts) > 1 and parts[1].kind == "COMMA":
            keyword.text = f"raise {helper('exception')}("
            parts[-1].last.text += ")"

    def _except_clause(self, *parts: _Part) -> None:
        if len(parts) == 4:
            parts[2].first.text = " as "
            if parts[3].kind != "NAME":
                self._carry_in_a_name(parts[3])

    def _atom(self, first: _Part, *rest: _Part) -> None:
        if first.kind == "BACKQUOTE":
            first.first.text, rest[-1].last.text = helper("repr") + "((", "))"

    def _testlist_safe(self, first: _Part, *rest: _Part) -> None:
        first.first.text = "(" + first.first.text
        rest[-1].last.text += ")"

    def _parameters(self, *parts: _Part) -> None:
        for part in parts[1].children if parts[1].kind.endswith("argslist") else parts[1:2]:
            if part.kind in ("tfpdef", "vfpdef"):
                self._carry_in_a_name(part)

    _lambdef = _old_lambdef = _parameters

    def _carry_in_a_name(self, target: _Part) -> None:
        tokens = self._span(target)
        spelled = " ".join(each.text for each in tokens)
        for each in tokens:
            each.text = ""
        tokens[0].text = " " + helper(f"target_{spelled.encode().hex()}_{tokens[0].place}")
