"""Respells Python 2's numbers and strings."""

from __future__ import annotations

import codecs
import re

from tfcompat.python2.runtime import text

_STRING = re.compile(r"""(\w*)('''|\"\"\"|'|")(.*)\2""", re.DOTALL)
_ESCAPE = r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x[\da-fA-F]{2})"""
_CODE_POINT = r"\\u[\da-fA-F]{4}|\\U[\da-fA-F]{8}"
_IN_UNICODE = re.compile(rf"{_ESCAPE}|{_CODE_POINT}|\\N\{{[^}}]*\}}")
_IN_RAW_UNICODE = re.compile(rf"\\\\|({_CODE_POINT})")
_NOT_ASCII = r"[^\0-\x7f]+"


def number(token: str) -> str:
    digits = token.rstrip("lL")
    return f"0o{digits}" if re.fullmatch(r"0\d+", digits) else digits


def string(token: str, encoding: str, is_unicode: bool) -> str:
    """The same value over the same number of lines. `is_unicode` is for one without a prefix."""
    found = _STRING.fullmatch(token)
    assert found is not None
    prefix, body = found[1].lower(), found[3]
    is_unicode = "u" in prefix or (is_unicode and "b" not in prefix)
    if "f" in prefix or not re.search(rf"[\\\n]|{_NOT_ASCII}", body):
        return (
            "f" * ("f" in prefix) + "u" * (is_unicode and "f" not in prefix) + token[len(prefix) :]
        )
    is_raw = "r" in prefix
    value = _unicode(body, is_raw) if is_unicode else _bytes(body, is_raw, encoding)
    breaks = body.count("\n")
    padding = ' """' + "\\\n" * breaks + '"""' if breaks else ""
    return "u" * is_unicode + ascii(value) + padding


def docstring(token: str, encoding: str) -> str:
    """Python 3 encodes a docstring strictly, so it has to be text."""
    spelled = string(token, encoding, False)
    if "\\udc" not in spelled:
        return spelled
    value = text.to_bytes(eval(spelled)).decode(encoding, "replace")
    return ascii(value) + ' """' + "\\\n" * token.count("\n") + '"""'


def _character(escape: str) -> str:
    return codecs.decode(escape, "unicode_escape")


def _unicode(body: str, is_raw: bool) -> str:
    if is_raw:
        return _IN_RAW_UNICODE.sub(lambda found: _character(found[1] or "") or found[0], body)
    return _IN_UNICODE.sub(lambda found: _character(found[0]), body)


def _bytes(body: str, is_raw: bool, encoding: str) -> str:
    def as_bytes(found: re.Match[str]) -> str:
        if found[0].isascii():
            return text.from_bytes(bytes(ord(each) % 256 for each in _character(found[0])))
        return text.from_bytes(found[0].encode(encoding, "surrogateescape"))

    return re.sub(_NOT_ASCII if is_raw else f"{_ESCAPE}|{_NOT_ASCII}", as_bytes, body)
