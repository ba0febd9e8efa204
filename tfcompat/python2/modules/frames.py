"""pandas, which read and wrote bytes unless it was given an encoding."""

from __future__ import annotations

import functools
import pickle
from typing import Any, Callable

from tfcompat.core.patching import Function
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.python2.modules import pickles
from tfcompat.python2.runtime import files, text
from tfcompat.python2.runtime import incoming as values
from tfcompat.python2.runtime.outgoing import with_strings
from tfcompat.types import Frame


class _Unicode(str):
    """The program's own `unicode`, among strings that pandas has decoded."""


def _marked(value: str) -> str:
    return _Unicode(value) if text.is_unicode(value) else text.as_unicode(value)


def _unmarked(value: str) -> str:
    return str(value) if isinstance(value, _Unicode) else text.as_str(value)


def incoming(series: Any) -> Frame:
    """A column of bytes, such as one that was made from fetched strings."""
    kind = getattr(series.dtype, "kind", None)
    holds_bytes = kind in ("O", "S") and len(series) and isinstance(series.array[0], bytes)
    return series.astype(object).map(values.value) if holds_bytes else series


def read_text(real: Function, *args: object, **kwargs: Any) -> object:
    """pandas parses only UTF-8, from which any byte can be had back."""
    kwargs = {name: _for_the_parser(each) for name, each in kwargs.items()}
    if kwargs.get("encoding"):
        return real(*args, **kwargs)
    converters = kwargs.get("converters")
    if converters:
        kwargs["converters"] = {key: _converter(each) for key, each in converters.items()}
    found = real(*args, **{**kwargs, "encoding_errors": "surrogateescape"})
    if hasattr(found, "index"):
        return _changed(_unmarked, found)
    read = found.read
    found.read = lambda nrows=None: _changed(_unmarked, read(nrows))
    return found


def _for_the_parser(option: object) -> object:
    if isinstance(option, dict):
        return {with_strings(_marked, key): _for_the_parser(option[key]) for key in option}
    return with_strings(_marked, option)


def _converter(convert: Function) -> Function:
    return lambda field: with_strings(_marked, convert(text.as_str(field)))


def _changed(change: Callable[[str], str], frame: Frame) -> Frame:
    """A copy, with each string among its values and labels changed."""
    import pandas as pd

    def each(value: Any) -> Any:
        return change(value) if isinstance(value, str) and not value.isascii() else value

    def labels(index: Any) -> Any:
        if index.nlevels > 1:
            index = index.set_levels(list(map(labels, index.levels)))
        elif index.dtype.kind == "O" and index.dtype.name != "interval":
            index = pd.Index(list(map(each, index)), object, name=index.name, tupleize_cols=False)
        return index.set_names(list(map(each, index.names)))

    def column(series: Any) -> Any:
        if series.dtype.name == "category":
            return series.cat.rename_categories(labels(series.cat.categories))
        if series.dtype.kind != "O":
            return series.copy(deep=False)
        return pd.Series(list(map(each, series)), series.index, object)

    if frame.ndim == 1:
        made = column(frame).rename(each(frame.name))
    else:
        columns = (column(series).reset_index(drop=True) for _, series in frame.items())
        made = pd.DataFrame(dict(enumerate(columns)), pd.RangeIndex(len(frame)))
        made.columns = labels(frame.columns)
    made.index = labels(frame.index)
    return made


def _decoded(name: str, frame: Frame, *args: object, **kwargs: object) -> object:
    """These writers took a `str` for UTF-8."""
    return as_old_code(_changed(text.as_unicode, frame), name)(*args, **kwargs)


to_excel, to_json = (functools.partial(_decoded, name) for name in ("to_excel", "to_json"))


def to_csv(frame: Frame, path_or_buf: Any = None, *args: object, **kwargs: Any) -> object:
    write = as_old_code(frame, "to_csv")
    if kwargs.get("encoding") not in (None, "utf-8", "utf8"):
        write = functools.partial(_decoded, "to_csv", frame)
        kwargs = with_strings(text.as_unicode, kwargs)
    if isinstance(path_or_buf, (str, files.File)):
        kwargs.setdefault("errors", "surrogateescape")
    return write(path_or_buf, *args, **kwargs)


def decode(strings: Any, encoding: str, errors: str = "strict") -> Frame:
    return strings.encode("utf-8", "surrogateescape").str.decode(encoding, errors).astype(object)


def read_pickle(real: Function, path: Any, *args: object, **kwargs: object) -> object:
    """pandas would take a `str` for Latin-1. It is left the files that only it can read."""
    try:
        if hasattr(path, "read"):
            return pickles.load(path)
        with open(path, "rb") as file:
            return pickles.load(file)
    except (AttributeError, ImportError, pickle.UnpicklingError):
        return real(path, *args, **kwargs)
