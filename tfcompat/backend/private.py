"""TensorFlow's private names, each looked up on first use in whichever module has it.

Use them as `private.name` where they are needed. Then a release that has lost one loses only the
feature that needs it, and a new home is one more choice in the name's row.
"""

from __future__ import annotations

import sys
from typing import Any

from tfcompat.backend.loading import import_tensorflow
from tfcompat.backend.private_homes import HOMES
from tfcompat.core.targets import resolve
from tfcompat.errors import PrivateNameMissingError


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"{name!r} has no row in private_homes")
    tensorflow = import_tensorflow()
    homes = [each if each.startswith("core.") else f"python.{each}" for each in HOMES[name].split()]
    try:
        found = resolve("|".join(f"tensorflow.{each}" for each in homes))
    except (ImportError, AttributeError) as error:
        spelled = f"tensorflow.{homes[0]}".replace(":", ".")
        raise PrivateNameMissingError(spelled, tensorflow.__version__) from error
    return globals().setdefault(name, found)


def optional(name: str, default: object = None) -> Any:
    """For a name that older releases lack."""
    try:
        return getattr(sys.modules[__name__], name)
    except PrivateNameMissingError:
        return default
