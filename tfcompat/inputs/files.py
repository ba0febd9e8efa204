"""`tf.gfile`, and the functions and ops that match file names."""

from __future__ import annotations

import os
import re
from typing import Any

from tfcompat.adapters.wrapping import adapter, adapter_by_name, like, only_if, subclass
from tfcompat.backend import constant_value, features, tf
from tfcompat.core.patching import Function
from tfcompat.types import Tensor, TensorLike

_WILDCARD = re.compile(r"[*?\[\\]")


def file_class(original: Any) -> type:
    """Closing a file that was never written to left it as it was. Today it is emptied."""
    if not hasattr(original, "closed"):
        return original

    def close(self: Any) -> None:
        self._closed = True
        original.close(self)

    return subclass(original, close=like(original.close)(close))


@only_if(not features.GLOB_REFUSES_MISSING_FOLDERS)
@adapter
def strict_glob(glob: Function, *args: Any, **kwargs: Any) -> list[str]:
    """A pattern under a missing folder raised `NotFoundError`. Today it matches nothing."""
    (given,) = (*args, *kwargs.values())
    matches: list[str] = []
    for each in [given] if isinstance(given, (str, bytes, os.PathLike)) else given:
        pattern = tf.compat.as_str(os.fspath(each))
        found = [] if pattern.endswith("/") else glob(_anchored(pattern))
        if not found and _folder(pattern):
            _check_folder(_folder(pattern))
        matches += found
    return matches


@only_if(not features.GLOB_REFUSES_MISSING_FOLDERS)
@adapter_by_name
def strict_matching(match: Function, options: dict[str, Any]) -> Tensor:
    """An op that matches files raised `NotFoundError` too. We check patterns that are constant."""
    if "pattern" in options:
        options["pattern"] = checked_patterns(options["pattern"])
    return match(**options)


def checked_patterns(patterns: TensorLike) -> TensorLike:
    if features.GLOB_REFUSES_MISSING_FOLDERS:
        return patterns
    patterns = tf.convert_to_tensor(patterns, tf.string)
    known = constant_value(patterns)
    if known is None:
        return patterns
    texts = [tf.compat.as_str(each) for each in getattr(known, "flat", [known])]
    folders = sorted(set(filter(None, map(_folder, texts))))
    with tf.name_scope("check_folders"), tf.control_dependencies(
        [_folder_check(each) for each in folders]
    ):
        return tf.reshape([_anchored(each) for each in texts] or patterns, patterns.shape)


def _anchored(pattern: str) -> str:
    """1.13.1 put "./" before every match in the working folder, with a wildcard or without."""
    return f"./{pattern}" if pattern and not os.path.dirname(pattern) else pattern


def _folder(pattern: str) -> str:
    """The folder of `pattern`, if it could be missing. Object stores have no folders."""
    folder = os.path.dirname(_WILDCARD.split(pattern, maxsplit=1)[0])
    return folder if folder.strip("./") and "://" not in pattern else ""


def _check_folder(folder: str) -> None:
    if not tf.gfile.Exists(folder):
        raise tf.errors.NotFoundError(None, None, f"{folder}; No such file or directory")
    if not tf.gfile.IsDirectory(folder):
        raise tf.errors.FailedPreconditionError(None, None, f"{folder}; Not a directory")


def _folder_check(folder: str) -> Tensor:
    # Only an attempt to read raises `NotFoundError` from inside a graph.
    is_missing = tf.equal(tf.size(tf.matching_files(folder)), 0)
    return tf.cond(is_missing, lambda: tf.read_file(folder), lambda: tf.constant(""))
