"""Prints an uncaught exception without the frames of the runner and the adapters."""

from __future__ import annotations

import sys
from types import TracebackType

from tfcompat.core.patching import Patch, When, patches


@patches(When.INSTALLED)
def install(patch: Patch) -> None:
    plain = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        seen, pending = set(), [error]
        while pending:
            link = pending.pop()
            seen.add(id(link))
            link.__traceback__ = _without_our_frames(link.__traceback__, is_outermost=link is error)
            pending += [e for e in (link.__cause__, link.__context__) if e and id(e) not in seen]
        plain(kind, error, error.__traceback__)

    patch.set(sys, "excepthook", report)


def _without_our_frames(entry: TracebackType | None, is_outermost: bool) -> TracebackType | None:
    kept: list[TracebackType] = []
    while entry is not None:
        module = str(entry.tb_frame.f_globals.get("__name__"))
        if module == "tfcompat.cli.run" and is_outermost:
            kept.clear()  # What came before is the launcher.
        elif module.partition(".")[0] not in ("tfcompat", "runpy", "importlib"):
            kept.append(entry)
        entry = entry.tb_next
    for each in reversed(kept):
        entry = TracebackType(entry, each.tb_frame, each.tb_lasti, each.tb_lineno)
    return entry
