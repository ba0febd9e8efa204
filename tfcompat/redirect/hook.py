"""Redirects `import tensorflow` to the legacy view, for legacy importers only.

A `meta_path` finder cannot answer by importer, and replacing `sys.modules["tensorflow"]` would
mislead modern libraries, so this wraps the two entry points of the import system.
"""

from __future__ import annotations

import builtins
import functools
import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from typing import Any, Mapping, Sequence, cast

from tfcompat.core import imports, legacy_code
from tfcompat.core.legacy_code import is_modern
from tfcompat.core.overlay import Overlay, descend, imported_from
from tfcompat.core.patching import Patch, When
from tfcompat.libraries import expressions, removed, repairs, tfds
from tfcompat.names import api
from tfcompat.redirect import graph_fallback, importorskip, keras, workers

_VIEW = "tfcompat.v1"
_WATCHED = ("tensorflow", "tensorflow_estimator", "tfcompat")
_PATCH = Patch(
    When.INSTALLED, "Legacy code gets the view for `tensorflow`, and modern code does not."
)
_installed = False


def install() -> None:
    global _installed
    if _installed:
        return
    _installed = True
    plain_import, plain_import_module = builtins.__import__, importlib.import_module

    def redirecting_import(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        __tracebackhide__ = True
        if level == 0 and name.startswith(("tensorflow", "tfcompat")):
            importer = globals if globals and "__name__" in globals else sys._getframe(1).f_globals
            if _review(name, importer):
                module = imported_from(cast(Overlay, plain_import_module(_VIEW)), name, fromlist)
                if module is not None:
                    return module
        package = "" if level else name.partition(".")[0]
        # Only C code, such as pickle's, passes a list. It goes on to look in `sys.modules`.
        if package == "keras" and fromlist != [] and not _tensorflow_is_loading():
            importer = globals if globals and "__name__" in globals else sys._getframe(1).f_globals
            if keras.is_redirected(name, importer):
                return keras.imported(name, whole=not fromlist)
        try:
            return plain_import(name, globals, locals, fromlist or (), level)
        except ModuleNotFoundError:
            if fromlist and name.startswith("tensorflow_estimator.contrib."):
                return descend(plain_import_module(_VIEW), name.split(".")[1:])
            importer = sys._getframe(1).f_globals
            stand_in = package and removed.module_for(name, importer)
            if not stand_in:
                raise
            return (
                stand_in
                if fromlist
                else removed.module_for(package, importer) or sys.modules[package]
            )

    @functools.wraps(plain_import_module)
    def redirecting_import_module(name: str, package: str | None = None) -> Any:
        __tracebackhide__ = True
        absolute = importlib.util.resolve_name(name, package) if package else name
        if _review(absolute, sys._getframe(1).f_globals):
            return descend(plain_import_module(_VIEW), absolute.split(".")[1:])
        if (
            keras.is_redirected(absolute, sys._getframe(1).f_globals)
            and not _tensorflow_is_loading()
        ):
            return keras.imported(absolute)
        return plain_import_module(name, package)

    _PATCH.set(builtins, "__import__", redirecting_import)
    _PATCH.set(importlib, "__import__", redirecting_import)
    _PATCH.set(importlib, "import_module", redirecting_import_module)
    workers.install()
    repairs.install()
    tfds.install()
    expressions.install()
    imports.after_import("pytest", importorskip.repair)


def _review(name: str, importer: Mapping[str, Any]) -> bool:
    """Take note of a legacy importer, and say whether its import is redirected."""
    package = name.partition(".")[0]
    if name == api.PICKLED_ROOT:
        importlib.import_module(_VIEW)  # It registers itself under this name.
        return False
    if package not in _WATCHED or is_modern(importer.get("__name__") or ""):
        return False
    if name.startswith("tensorflow.compat.v2") or _tensorflow_is_loading() or _is_replaced():
        return False
    legacy_code.note_legacy_importer(importer.get("__name__") or "")
    graph_fallback.review(importer.get("__file__"))
    if package == "tensorflow_estimator":
        view = importlib.import_module(_VIEW)
        from tfcompat.companions import loader

        loader.prepare(package)
        view.estimator.Estimator  # noqa: B018  Loading it restores 1.13.1's behaviour.
    return package == "tensorflow"


def _is_replaced() -> bool:
    """Whether the program has put a mock, or None, in TensorFlow's place in `sys.modules`."""
    if "tensorflow" not in sys.modules:
        return False
    return not isinstance(getattr(sys.modules["tensorflow"], "__spec__", None), ModuleSpec)


def _tensorflow_is_loading() -> bool:
    """Whatever TensorFlow imports while it loads is modern, listed or not."""
    frame = sys._getframe().f_back
    if not getattr(getattr(sys.modules.get("tensorflow"), "__spec__", None), "_initializing", 0):
        return False
    # It may be loading in another thread, and then this import waits for it as usual.
    while frame and frame.f_globals.get("__name__") != "tensorflow":
        frame = frame.f_back
    return frame is not None
