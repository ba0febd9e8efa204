"""`tf.gfile`."""

from __future__ import annotations

import os
import re
from typing import Any

from tfcompat.facades.wrapping import like
from tfcompat.namespace.backend import IS_TF1, tf


def strict_glob(glob: Any) -> Any:
    """A pattern under a missing folder raised `NotFoundError`. Today it matches nothing."""
    if IS_TF1:
        return glob

    @like(glob)
    def globbing(*args: Any, **kwargs: Any) -> Any:
        (given,) = (*args, *kwargs.values())
        matches = []
        for pattern in [given] if isinstance(given, (str, bytes, os.PathLike)) else given:
            found = glob(tf.compat.as_str(os.fspath(pattern)))
            if not found:
                _check_folder(tf.compat.as_str(os.fspath(pattern)))
            matches += found
        return matches

    return globbing


def _check_folder(pattern: str) -> None:
    folder = os.path.dirname(re.split(r"[*?\[\\]", pattern, maxsplit=1)[0])
    # Object stores have no folders to miss.
    if folder and "://" not in folder and not tf.gfile.Exists(folder):
        raise tf.errors.NotFoundError(None, None, f"{folder}; No such file or directory")
