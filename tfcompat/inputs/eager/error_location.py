"""Adds to an input error the file that caused it, which TensorFlow's message leaves out."""

from __future__ import annotations

import re
import time
from typing import Any, Callable, Iterable, Sequence

import numpy as np
import six

from tfcompat.backend import tf
from tfcompat.backend.native_errors import recovering
from tfcompat.inputs.tags import Tags
from tfcompat.types import Array

_SEARCH_SECONDS = 3.0
_NAMES_SHOWN = 5
_FRAMING_BYTES = 16
# For a record that the program parses itself: gives a note, from the error, the parser, and whether
# that takes a batch.
locators: Tags[Callable[[Any, Any, bool], str]] = Tags()


def with_note(error: tf.errors.OpError, note: str) -> Any:
    """A new error of the same class, whose message begins with `note`."""
    if not isinstance(error, tf.errors.OpError):
        return error
    noted = type(error)(None, None, f"{note}: {error.message}" if note else error.message)
    vars(noted).update(
        (key, value) for key, value in vars(error).items() if key.startswith("tfcompat")
    )
    return noted


def find(
    files: Sequence[str], check: Callable[[str], Iterable[object]] | None, error: tf.errors.OpError
) -> str:
    """A note on which of `files` caused `error`: those in which `check` raises its like."""
    files = list(dict.fromkeys(files))
    if len(files) > 1 and any(name in error.message for name in files):
        return ""
    if len(files) > 1 and check is not None:
        deadline = time.monotonic() + _SEARCH_SECONDS
        files = [name for name in files if _fails(check, name, type(error), deadline)] or files
    shown = ", ".join(map(repr, files[:_NAMES_SHOWN]))
    if len(files) > _NAMES_SHOWN:
        shown += f" and {len(files) - _NAMES_SHOWN} more"
    return f"In {'one of ' if len(files) > 1 else ''}{shown}" if files else ""


def _fails(
    check: Callable[[str], Iterable[object]], name: str, kind: type, deadline: float
) -> bool:
    @recovering
    def read() -> None:
        for _ in check(name):
            if time.monotonic() > deadline:
                break

    try:
        if time.monotonic() < deadline:
            read()
    except tf.errors.OpError as error:
        return type(error) is kind
    return False


def damage_check(
    compression: str | None, error: tf.errors.OpError
) -> Callable[[str], Iterable[object]]:
    """Reads a record file as far as the offset that `error` names."""
    named = re.search(r"record at (\d+)", error.message)

    def check(name: str) -> Iterable[object]:
        offset = 0
        try:
            for record in tf.io.tf_record_iterator(name, compression):
                offset += len(record) + _FRAMING_BYTES
                if named and offset > int(named.group(1)):
                    return
                yield record
        except tf.errors.DataLossError:
            # The offset is that of the record's header or of its data.
            if not named or int(named.group(1)) - offset < _FRAMING_BYTES:
                raise

    return check


def file_names(names: Array) -> list[str]:
    return [
        six.ensure_text(name, errors="backslashreplace") for name in np.array(names, object).flat
    ]
