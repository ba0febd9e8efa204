"""How pandas looked things up and assigned to them: positions among labels, and `ix`."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable, is_integer, is_list_like

from tfcompat.core.patching import Function
from tfcompat.libraries import pandas_views as views
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.types import Frame

# A label, a position, a slice, a mask, a list of labels or positions, or one for each axis.
Key = Any
_NUMBERS = "empty floating integer integer-na interval mixed-integer mixed-integer-float".split()
_SOME_MISSING = "not in index"


def _is_positional(key: Key, labels: pd.Index) -> bool:
    """Integers were positions, unless the labels were numbers too."""
    if isinstance(key, slice):
        are_integers = is_integer(key.start) or is_integer(key.stop)
    elif isinstance(key, (list, np.ndarray, pd.Series)):
        are_integers = np.asarray(key).dtype.kind in "iu"
    else:
        are_integers = is_integer(key)
    if not are_integers:
        return False
    labels = labels.levels[0] if isinstance(labels, pd.MultiIndex) else labels
    return getattr(labels, "categories", labels).inferred_type not in _NUMBERS


def _is_everything(key: Key) -> bool:
    return isinstance(key, slice) and key == slice(None)


def from_series(real: Function, series: Frame, key: Key) -> object:
    if isinstance(key, tuple) and any(each is None for each in key):
        return np.asarray(series)[key]
    try:
        return real(series, key)
    except KeyError as error:
        if _is_positional(key, series.index):
            return series.iloc[key]
        if _SOME_MISSING not in str(error):
            raise
    return _with_missing_labels(series, key)


def into_series(real: Function, series: Frame, key: Key, value: object) -> None:
    with views.changing(series):
        if _is_positional(key, series.index):
            series.iloc[key] = value
        else:
            real(series, key, value)


def from_frame(real: Function, frame: Frame, key: Key) -> Frame:
    key = list(key) if isinstance(key, (set, dict)) else key
    if isinstance(key, str) and isinstance(frame.index, pd.DatetimeIndex) and key not in frame:
        return frame.loc[key]
    found = real(frame, key)
    if isinstance(key, list):
        return views.unshared(found, frame)
    return found if callable(key) else views.link(found, frame, views.COLUMN)


def into_frame(real: Function, frame: Frame, key: Key, value: object) -> None:
    if is_hashable(key) and not isinstance(key, slice):
        views.unlink_column(frame, key)
    with views.changing(frame):
        real(frame, key, value)


def from_indexer(real: Function, indexer: Any, key: Key) -> object:
    table, key = indexer.obj, list(key) if isinstance(key, set) else key
    try:
        found = real(indexer, key)
    except KeyError as error:
        if _SOME_MISSING not in str(error) or indexer.axis is not None:
            raise
        return _with_missing_labels(table, key)
    if table.ndim == 1 or indexer.axis is not None or not isinstance(found, pd.Series):
        return found
    rows, columns = key if isinstance(key, tuple) and len(key) == 2 else (key, slice(None))
    if _is_everything(rows):
        return views.link(found, table, views.COLUMN)
    if _is_everything(columns):
        return views.link(found, table, views.ROW, int(rows) if indexer.name == "iloc" else None)
    return found


def _with_missing_labels(table: Frame, key: Key) -> object:
    """As long as one label of a list was there, the others gave NaN."""
    keys = list(key) if isinstance(key, tuple) else [key]
    for axis, each in enumerate(keys):
        if is_list_like(each) and not isinstance(each, tuple) and np.asarray(each).dtype != bool:
            labels = table.axes[axis]
            if isinstance(labels, pd.MultiIndex) and not isinstance(next(iter(each)), tuple):
                keys[axis] = [label for label in each if label in labels]
            else:
                table, keys[axis] = table.reindex(**{("index", "columns")[axis]: each}), slice(None)
    return table.loc[tuple(keys) if keys[1:] else keys[0]]


def into_indexer(real: Function, indexer: Any, key: Key, value: Any) -> None:
    table = indexer.obj
    is_pair = table.ndim == 2 and isinstance(key, tuple) and len(key) == 2
    with views.changing(table):
        if not (is_pair and _is_everything(key[0]) and _replace_columns(indexer, key[1], value)):
            real(indexer, key, value)


def _replace_columns(indexer: Any, key: Key, value: Any) -> bool:
    """Whole columns took the type of their new values. False if pandas is to do the work."""
    frame = indexer.obj
    if not frame.columns.is_unique or frame.columns.nlevels > 1 or isinstance(value, dict):
        return False
    try:
        labels = getattr(frame.columns.to_series(), indexer.name)[key]
    except (KeyError, IndexError):
        return False
    shape = (len(frame), len(labels)) if isinstance(labels, pd.Series) else (len(frame),)
    labels = list(labels) if len(shape) == 2 else labels
    if isinstance(value, (pd.Series, pd.DataFrame)) and value.ndim == len(shape):
        if indexer.name == "loc" and value.ndim == 2:
            value = value.reindex(columns=labels)
    elif not is_list_like(value):
        if isinstance(value, (int, float)) and value % 1 == 0:
            return False
    elif getattr(value, "shape", (len(value),)) != shape:
        return False
    frame[labels] = value
    return True


class _Ix:
    def __init__(self, table: Frame) -> None:
        self._table = table

    def _keys(self, key: Key) -> tuple[Key, ...]:
        return key if isinstance(key, tuple) and self._table.ndim == 2 else (key,)

    def __getitem__(self, key: Key) -> object:
        found = self._table
        for axis, each in reversed(list(enumerate(self._keys(key)))):
            indexer = found.iloc if _is_positional(each, found.axes[axis]) else found.loc
            found = as_old_code(indexer, "__getitem__")((slice(None), each) if axis else each)
        return found

    def __setitem__(self, key: Key, value: object) -> None:
        pairs = zip(self._keys(key), self._table.axes)
        keys = tuple(axis[each] if _is_positional(each, axis) else each for each, axis in pairs)
        as_old_code(self._table.loc, "__setitem__")(keys if len(keys) == 2 else keys[0], value)


ix = property(_Ix)


def get_value(table: Frame, *labels: object, takeable: bool = False) -> object:
    return (table.iat if takeable else table.at)[labels if table.ndim == 2 else labels[0]]


def set_value(table: Frame, *labels_and_value: object, takeable: bool = False) -> Frame:
    *labels, value = labels_and_value
    with views.changing(table):
        (table.iat if takeable else table.at)[tuple(labels) if table.ndim == 2 else labels[0]] = (
            value
        )
    return table
