"""Gives a string one form on both sides, whichever Python holds it."""

from __future__ import annotations

import six

from .types import Structure

TYPES = bytes, six.text_type


def as_bytes(text: Structure) -> bytes:
    """Under --python2, our side holds a byte from 0x80 up as a surrogate."""
    errors = "strict" if six.PY2 else "surrogateescape"
    encoded: bytes = text if isinstance(text, bytes) else text.encode("utf-8", errors)
    return encoded


def native(value: Structure) -> Structure:
    """Text as this Python's `str`."""
    return as_bytes(value) if six.PY2 and isinstance(value, TYPES) else value


def as_text(value: Structure) -> Structure:
    """This Python's `str` as text."""
    return value.decode("utf-8", "replace") if six.PY2 and isinstance(value, bytes) else value


def message_of(error: Exception) -> str:
    return str(native(getattr(error, "message", None) or error))


def spelled(value: object) -> str:
    """Like `repr`, which marks strings and integers in each Python's own way."""
    if isinstance(value, tuple):
        return "(" + ", ".join(map(spelled, value)) + "," * (len(value) == 1) + ")"
    return repr(as_bytes(value)).lstrip("b") if isinstance(value, TYPES) else str(value)
