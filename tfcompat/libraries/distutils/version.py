"""Version numbers that can be compared with each other and with strings."""

from __future__ import annotations

import functools
import re
from typing import Any


@functools.total_ordering
class Version:
    def __init__(self, vstring: str) -> None:
        self.vstring = vstring
        self._key = self._read(vstring)

    def _read(self, text: str) -> Any:
        raise NotImplementedError

    def _key_of(self, other: str | Version) -> Any:
        return (type(self)(other) if isinstance(other, str) else other)._key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (str, Version)) and self._key == self._key_of(other)

    def __lt__(self, other: str | Version) -> bool:
        return self._key < self._key_of(other)

    def __str__(self) -> str:
        return self.vstring

    def __repr__(self) -> str:
        return f"{type(self).__name__} ({self.vstring!r})"


class LooseVersion(Version):
    def _read(self, text: str) -> Any:
        parts = re.findall(r"\d+|[a-z]+|[^\da-z.]+", text)
        self.version = [int(part) if part.isdigit() else part for part in parts]
        return self.version


class StrictVersion(Version):
    def _read(self, text: str) -> Any:
        found = re.fullmatch(r"(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?", text)
        if not found:
            raise ValueError(f"{text!r} is not a version number such as 1.2, 1.2.3 or 1.2b1")
        *numbers, stage, count = found.groups()
        self.version = tuple(int(number or 0) for number in numbers)
        self.prerelease = (stage, int(count)) if stage else None
        return self.version, self.prerelease or ("final", 0)
