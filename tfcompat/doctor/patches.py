"""Finds out which patches this environment gets, by loading all that can make one."""

from __future__ import annotations

import contextlib
import importlib
import pkgutil

import tfcompat
from tfcompat.core import patching
from tfcompat.names import libraries


def all_patches() -> list[patching.Patch]:
    """It turns this process into a legacy one."""
    tfcompat.install("graph")
    importlib.import_module("tfcompat.v1")
    packages = ["python", *libraries.FILES]
    others = [name for package in packages for name in libraries.modules_with_rows(package)]
    parts = pkgutil.walk_packages(tfcompat.__path__, "tfcompat.", onerror=lambda name: None)
    for name in [*others, *(part.name for part in parts if not part.name.endswith("__main__"))]:
        # What is not installed, or is not for this release, is not patched either.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    return patching.listed()
