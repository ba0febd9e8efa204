"""Runs ops of a session by name, with none of the checks and conversions of `Session.run`."""

from __future__ import annotations

import threading
from typing import Any, Callable, List, Mapping, Sequence

import numpy as np

from tfcompat.types import Array

# Takes the names of the feeds, the fetches and the targets, and whether the call is brief.
Prepare = Callable[[Sequence[str], Sequence[str], Sequence[str], bool], Callable[..., List[Array]]]


class Calls:
    def __init__(self, prepare: Prepare) -> None:
        self._prepare = prepare
        self._prepared: dict[tuple[object, ...], Callable[..., list[Array]]] = {}
        self._lock = threading.Lock()

    def run(
        self,
        feeds: Mapping[str, Array],
        fetches: Sequence[str] = (),
        targets: Sequence[str] = (),
        is_brief: bool = False,
    ) -> list[Array]:
        """A brief call runs in this thread. Handing it to the pool would cost more than it does."""
        wanted = tuple(name for name in dict.fromkeys(fetches) if name not in feeds)
        values = dict(feeds)
        if wanted or targets:
            call = self.prepared(tuple(feeds), wanted, tuple(targets), is_brief)
            values.update(zip(wanted, map(as_array, call(*feeds.values()))))
        return [values[name] for name in fetches]

    def prepared(self, *names: Any) -> Callable[..., list[Array]]:
        """The call for the arguments of `Prepare`, given as tuples."""
        if names not in self._prepared:
            with self._lock:
                if names not in self._prepared:
                    self._prepared[names] = self._prepare(*names)
        return self._prepared[names]


def as_array(value: Array | bytes) -> Array:
    return np.asarray(value, object if isinstance(value, bytes) else None)
