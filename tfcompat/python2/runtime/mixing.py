"""What a `str` and a `unicode` made together, in a program that sets the default encoding."""

from __future__ import annotations

import functools
import re
from typing import Any

from tfcompat.python2.runtime.text import (
    by_default,
    encode,
    is_bytes,
    is_unicode,
    to_bytes,
)


def unmixed(made: Any, has_unicode: bool) -> Any:
    """`made` was put together from parts. If one was a `unicode`, so is the whole."""
    if not isinstance(made, str) or not is_bytes(made):
        return made
    if not has_unicode and len(to_bytes(made)) == len(made):
        return made
    return "".join(by_default(each) for each in _runs(made))


def _runs(made: str) -> list[str]:
    return re.findall("[\0-\x7f\udc80-\udcff]+|[^\udc80-\udcff]+", made)


def _alike(*values: Any) -> tuple[Any, ...]:
    if not any(isinstance(each, str) and is_unicode(each) for each in values):
        return values
    return tuple(by_default(each) if isinstance(each, str) else each for each in values)


def eq(left: Any, right: Any) -> object:
    if isinstance(left, str) and isinstance(right, str) and not left.isascii():
        try:
            left, right = _alike(left, right)
        except UnicodeDecodeError:
            return False
    return left == right


def ne(left: Any, right: Any) -> object:
    return (
        not eq(left, right) if isinstance(left, str) and isinstance(right, str) else left != right
    )


def is_in(item: Any, container: Any) -> bool:
    """Sets and dictionaries missed, because the two had different hashes."""
    if item in container:
        return True
    if not isinstance(item, str) or item.isascii():
        return False
    if isinstance(container, str):
        item, container = _alike(item, container)
        return item in container
    try:
        is_searched = isinstance(container, (list, tuple))
        return is_searched and (by_default(item) if is_bytes(item) else encode(item)) in container
    except UnicodeError:
        return False


def is_not_in(item: object, container: object) -> bool:
    return not is_in(item, container)


def searched(owner: object) -> object:
    return _Searched(owner) if isinstance(owner, str) else owner


class _Searched:
    def __init__(self, text: str) -> None:
        self._text = text

    def __getattr__(self, name: str) -> object:
        return functools.partial(self._call, name)

    def _call(self, name: str, *args: object) -> object:
        text, *arguments = _alike(self._text, *args)
        return getattr(text, name)(*arguments)
