"""Carries the redirect into workers that `multiprocessing` starts from scratch."""

from __future__ import annotations

from multiprocessing import forkserver, spawn
from typing import Any

import tfcompat
from tfcompat.core import modes
from tfcompat.core.patching import Patch, When, patches


class _InstallsWhenUnpickled:
    def __reduce__(self) -> tuple[Any, ...]:
        return _install_in_worker, (modes.current() or modes.requested(),)


def _install_in_worker(mode: str | None) -> None:
    if mode == modes.HOST:
        tfcompat.install()
        modes.yield_to_tf2()
    else:
        tfcompat.install(mode)


@patches(When.INSTALLED)
def install(patch: Patch) -> None:
    plain = spawn.get_preparation_data

    def get_preparation_data(name: str) -> dict[str, Any]:
        # A worker unpickles this before it imports the main module.
        return {**plain(name), "tfcompat": _InstallsWhenUnpickled()}

    patch.set(spawn, "get_preparation_data", get_preparation_data)
    # The fork server would otherwise import the main module before any worker is prepared.
    server: Any = forkserver._forkserver
    server.set_forkserver_preload([name for name in server._preload_modules if name != "__main__"])
    patch.note("the modules that multiprocessing's fork server preloads")
