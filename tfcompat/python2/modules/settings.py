"""`ConfigParser`, which read bytes, let a later option win, and allowed comments after a value."""

from __future__ import annotations

import configparser
from typing import Any, Iterable

from tfcompat.python2.runtime import files, incoming


class RawConfigParser(configparser.RawConfigParser):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, strict=False, inline_comment_prefixes=(";",), **kwargs)

    def read(self, filenames: Any, encoding: str | None = None) -> list[Any]:
        found = []
        for name in [filenames] if isinstance(filenames, str) else filenames:
            try:
                file = files.open_file(name)
            except OSError:
                continue
            with file:
                self.read_file(file, name)
            found.append(name)
        return found

    def readfp(self, fp: Iterable[str], filename: str | None = None) -> None:
        self.read_file(incoming.each(fp), filename)


class ConfigParser(RawConfigParser):
    """A percent sign that started no reference was plain text."""

    def get(  # type: ignore[override]
        self, section: str, option: str, raw: bool = False, vars: Any = None, **more: Any
    ) -> Any:
        value = super().get(section, option, raw=True, vars=vars, **more)
        if raw or not isinstance(value, str) or "%(" not in value:
            return value
        known = {**dict(super().items(section, raw=True)), **(vars or {})}
        return configparser.BasicInterpolation().before_get(self, section, option, value, known)

    def items(self, section: str, raw: bool = False, vars: Any = None) -> Any:  # type: ignore[override]
        return [(name, self.get(section, name, raw, vars)) for name, _ in super().items(section)]


class SafeConfigParser(RawConfigParser):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, interpolation=configparser.BasicInterpolation(), **kwargs)
