"""Repairs to operators and to members of built-in types, which no patch can reach."""

import sys

from tfcompat.core import legacy_source

# Earlier Pythons have those members, and no NumPy 2.
IS_AVAILABLE = sys.version_info >= (3, 9)


def install() -> None:
    if IS_AVAILABLE:
        from tfcompat.libraries.expressions import rewriting

        legacy_source.add_step(rewriting.rewrite)
