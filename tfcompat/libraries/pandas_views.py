"""Columns, rows and `.values` that write through to their frame, as they did before pandas 3.

pandas 3 lets separate frames share memory until one is written to, so a true view could corrupt
them. Instead, a series that old code takes from a frame remembers its place and is written back.
"""

from __future__ import annotations

import contextlib
import weakref
from typing import Any, Iterator, NamedTuple

import numpy as np
import pandas as pd

from tfcompat.core.patching import Function
from tfcompat.types import Array, Frame
from tfcompat.versions import release_of

COPIES_ON_WRITE = release_of(pd.__version__) >= (3,)
ROW, COLUMN = 0, 1
_PLACE, _PARTS, _IS_EXPOSED = "_tfcompat_place", "_tfcompat_parts", "_tfcompat_is_exposed"


class _Place(NamedTuple):
    frame: weakref.ref[Frame]
    axis: int
    label: object
    # Labels of rows may repeat.
    position: int | None


def link(part: Frame, frame: Frame, axis: int, position: int | None = None) -> Frame:
    if COPIES_ON_WRITE and isinstance(part, pd.Series):
        part.__dict__[_PLACE] = _Place(weakref.ref(frame), axis, part.name, position)
        if _PARTS not in frame.__dict__:
            frame.__dict__[_PARTS] = weakref.WeakValueDictionary()
        frame.__dict__[_PARTS][id(part)] = part
    return part


def _parts(frame: Frame) -> list[Frame]:
    return [part for part in frame.__dict__.get(_PARTS, {}).values() if _PLACE in part.__dict__]


def unlink_column(frame: Frame, label: object) -> None:
    for part in _parts(frame):
        if part.__dict__[_PLACE][1:3] == (COLUMN, label):
            del part.__dict__[_PLACE]


def _locate(part: Frame) -> tuple[Frame, int, int] | None:
    """The frame, axis and position of a series that would still be a view."""
    place: Any = part.__dict__.get(_PLACE)
    frame = place and place.frame()
    if frame is None or not part.index.equals(frame.axes[1 - place.axis]):
        return None
    labels, position = frame.axes[place.axis], place.position
    if position is None or position >= len(labels) or labels[position] != place.label:
        position = labels.get_loc(place.label) if place.label in labels else None
    # A row was a view only if all columns had one type.
    if not isinstance(position, int) or place.axis == ROW and set(frame.dtypes) != {part.dtype}:
        return None
    return frame, place.axis, position


def _refresh(part: Frame) -> None:
    found = _locate(part)
    current = found and found[0].iloc(axis=found[1])[found[2]]
    if current is not None and current.dtype == part.dtype:
        part._update_inplace(current)
    else:
        part.__dict__.pop(_PLACE, None)


def _refresh_parts(frame: Frame) -> None:
    for part in _parts(frame):
        if part.__dict__[_PLACE].axis == COLUMN:
            _refresh(part)


@contextlib.contextmanager
def changing(table: Frame) -> Iterator[None]:
    """A change to a series reaches its frame, and a change to a frame reaches its columns."""
    _refresh(table)
    yield
    found = _locate(table)
    if found:
        frame, axis, position = found
        if axis == COLUMN:
            frame.isetitem(position, table)
        else:
            frame.iloc[position] = table.to_numpy()
        table = frame
    _refresh_parts(table)


def in_place(real: Function, table: Frame, *args: object, **kwargs: object) -> Frame:
    with changing(table):
        return real(table, *args, **kwargs)


def maybe_in_place(real: Function, table: Frame, *args: object, **kwargs: object) -> Frame:
    if not kwargs.get("inplace"):
        return unshared(real(table, *args, **kwargs), table)
    in_place(real, table, *args, **kwargs)
    return None


def unshared(result: Frame, source: Frame) -> Frame:
    """Once the program can write to an array of `source`, a copy may not be put off."""
    return result.copy() if _IS_EXPOSED in source.__dict__ else result


def _owns_its_memory(table: Frame, block: Any) -> bool:
    users = sum(each() is not None for each in block.refs.referenced_blocks)
    return users <= 1 + sum(part._mgr.blocks[0].refs is block.refs for part in _parts(table))


def writable(real: Function, table: Frame, *args: object, **kwargs: object) -> Array:
    array = real(table, *args, **kwargs)
    if not COPIES_ON_WRITE or not isinstance(array, np.ndarray) or array.flags.writeable:
        return array
    _refresh(table)
    frame, axis, position = _locate(table) or (table, ROW, 0)
    owner = frame if axis == COLUMN else table
    if not _owns_its_memory(owner, table._mgr.blocks[0]):
        if owner is table:
            table._update_inplace(table.copy())
        else:
            frame.isetitem(position, table.copy())
        _refresh_parts(owner)
    owner.__dict__[_IS_EXPOSED] = table.__dict__[_IS_EXPOSED] = True
    array = real(table, *args, **kwargs)
    try:
        array.flags.writeable = True
    except ValueError:  # The memory itself is read-only.
        return array.copy()
    return array


def attribute(real: Function, frame: Frame, name: str) -> object:
    return link(real(frame, name), frame, COLUMN)


def iterrows(real: Function, frame: Frame) -> Iterator[tuple[object, Frame]]:
    for position, (label, row) in enumerate(real(frame)):
        yield label, link(row, frame, ROW, position)


def copied_if_read_only(real: Function, index: pd.Index) -> Array:
    """Programs shuffle the values of an index to get a random order."""
    array = real(index)
    return array.copy() if isinstance(array, np.ndarray) and not array.flags.writeable else array
