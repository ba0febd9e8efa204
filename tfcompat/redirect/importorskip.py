"""`pytest.importorskip` takes its result from `sys.modules`, where the real TensorFlow is."""

from __future__ import annotations

import builtins
import contextlib
import sys
from types import ModuleType

from tfcompat.core.overlay import Overlay
from tfcompat.core.patching import Function, Patch, When, patches


@patches(When.IMPORTED)
def repair(patch: Patch, pytest: ModuleType) -> None:
    def through_the_redirect(importorskip: Function) -> Function:
        def importing(modname: str, *args: object, **kwargs: object) -> ModuleType:
            __tracebackhide__ = True
            if modname.partition(".")[0] in ("keras", "tensorflow"):
                # pytest tries again, and then decides whether to skip.
                with contextlib.suppress(ImportError):
                    found = builtins.__import__(
                        modname, sys._getframe(1).f_globals, {}, ["__doc__"]
                    )
                    if isinstance(found, Overlay):
                        modname = found.__name__
                        sys.modules.setdefault(modname, found)
            return importorskip(modname, *args, **kwargs)

        return importing

    patch.wrap(pytest, "importorskip", through_the_redirect)
