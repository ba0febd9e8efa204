"""Reads a command line's yes or no."""

from __future__ import annotations


def strtobool(val: str) -> int:
    for answer, words in enumerate(["n no f false off 0", "y yes t true on 1"]):
        if val.lower() in words.split():
            return answer
    raise ValueError(f"{val!r} means neither yes nor no")
