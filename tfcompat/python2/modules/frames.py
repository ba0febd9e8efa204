"""pandas, which read and wrote bytes unless it was given an encoding."""

from __future__ import annotations

from typing import Any

from tfcompat.core.patching import Function
from tfcompat.python2.runtime import files, text
from tfcompat.types import Frame


def read_text(real: Function, *args: object, **kwargs: Any) -> object:
    if kwargs.get("encoding"):
        return real(*args, **kwargs)
    found = real(*args, **{**kwargs, "encoding": "latin-1"})
    return _as_read(found) if hasattr(found, "index") else map(_as_read, found)


def _as_str(value: object) -> object:
    is_changed = isinstance(value, str) and text.is_unicode(value) and max(value) < "\u0100"
    return text.from_bytes(str(value).encode("latin-1")) if is_changed else value


def _as_read(frame: Frame) -> Frame:
    import pandas as pd

    for name in frame.columns if frame.ndim == 2 else ():
        if frame[name].dtype.kind == "O" and frame[name].dtype.name != "category":
            frame[name] = pd.Series(list(map(_as_str, frame[name])), frame.index, object)
    for axis in ("index", "columns")[: frame.ndim]:
        labels = getattr(frame, axis)
        if labels.dtype.kind == "O" and labels.nlevels == 1:
            setattr(frame, axis, pd.Index(list(map(_as_str, labels)), object, name=labels.name))
    return frame


def to_csv(real: Function, path_or_buf: Any = None, *args: object, **kwargs: Any) -> object:
    if kwargs.get("encoding") or not isinstance(path_or_buf, (str, files.File)):
        return real(path_or_buf, *args, **kwargs)
    return real(path_or_buf, *args, **{"errors": "surrogateescape", **kwargs})
