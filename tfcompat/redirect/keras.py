"""Decides whose `import keras` gives the view of stand-alone Keras 2.2.4."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from types import ModuleType

from tfcompat.core import legacy_code, modes
from tfcompat.names import standalone_keras
from tfcompat.redirect import graph_fallback

_VIEW = "tfcompat.standalone.keras"


def is_redirected(name: str, importer: legacy_code.Code) -> bool:
    importer_name = importer.get("__name__") or ""
    # The pickles of tf.keras name `keras.src` on some releases.
    if name.partition(".")[0] != "keras" or f"{name}.".startswith("keras.src."):
        return False
    if legacy_code.is_modern(importer_name) or "keras" in legacy_code.listed_as_modern():
        return False
    if not _is_later_or_absent():
        return False
    graph_fallback.review(importer.get("__file__"))
    if (modes.current() or modes.wanted()) != modes.GRAPH:
        return False
    legacy_code.note_legacy_importer(importer_name)
    return True


def _is_later_or_absent() -> bool:
    """False for a real old Keras, for a program's own `keras`, and for a mock."""
    try:
        spec = importlib.util.find_spec("keras")
    except ValueError:
        return False
    if spec is None:
        return "keras" not in sys.modules
    # A plain folder of that name is no package of the program's.
    is_folder = spec.origin in (None, "namespace")
    return is_folder or legacy_code.has_later_keras_files(spec.submodule_search_locations or [])


def imported(name: str, whole: bool = False) -> ModuleType:
    """The module `name` of the view, or the `whole` view if it has that module."""
    __tracebackhide__ = True
    if not standalone_keras.is_module(name.partition(".")[2]):
        raise ModuleNotFoundError(
            f"No module named {name!r} in Keras 2.2.4, which is what a legacy program gets in "
            "graph mode. To get the installed Keras, set TFCOMPAT_MODERN=keras.",
            name=name,
        )
    view = importlib.import_module(_VIEW)
    return view if whole else view._overlay_resolver.overlay(name.partition(".")[2])
