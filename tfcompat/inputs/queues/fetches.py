"""Lets a session remember what a list of fetches means.

Working that out anew in each run takes longer than taking a batch from a column queue does.
"""

from __future__ import annotations

from tfcompat.backend import SymbolicTensor, nest, private, tf
from tfcompat.core.patching import Patch, When, target_name
from tfcompat.types import Array, Graph, Structure

_session, _FetchHandler = private.session_module, private.FetchHandler
_MOST_REMEMBERED = 64
_PATCH = Patch(
    When.LEGACY,
    "A session with a sped-up queue remembers what a list of fetches means.",
    target_name(_session, "_FetchHandler"),
)


def remember_for(graph: Graph) -> None:
    graph.fetch_handlers = {}
    _PATCH.set(_session, "_FetchHandler", _handler)


def _handler(
    graph: Graph,
    fetches: Structure,
    feeds: dict[object, Array],
    feed_handles: dict[object, object] | None = None,
) -> object:
    known = getattr(graph, "fetch_handlers", None)
    key = None if known is None or feeds else _key(fetches)
    if known is None or key is None:
        return _FetchHandler(graph, fetches, feeds, feed_handles)
    found = known.get(key)
    if found is None:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        # The program may change its own list. Keeping the copy also keeps the ids in use.
        copy = nest.map_structure(lambda each: each, fetches)
        found = known[key] = _FetchHandler(graph, copy, {}), copy
    return found[0]


def _key(fetches: Structure) -> object:
    kind = type(fetches)
    if kind in (SymbolicTensor, tf.SparseTensor, tf.Operation):
        return id(fetches)
    if kind is dict and all(type(name) is str for name in fetches):
        parts = [*fetches, *map(_key, fetches.values())]
    elif kind in (list, tuple):
        parts = list(map(_key, fetches))
    else:
        return None
    return None if None in parts else (kind, *parts)
