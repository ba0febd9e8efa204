"""Input functions for tables from today's pandas."""

from __future__ import annotations

from tfcompat.adapters.wrapping import adapter
from tfcompat.core.patching import Function
from tfcompat.types import Frame


@adapter
def with_text_as_objects(
    pandas_input_fn: Function, x: Frame, y: Frame = None, *args: object, **kwargs: object
) -> Function:
    """pandas 3 gives text a dtype of its own, which TensorFlow does not know."""
    return pandas_input_fn(_plain(x), _plain(y), *args, **kwargs)


def _is_text(dtype: object) -> bool:
    return type(dtype).__name__ == "StringDtype"


def _plain(table: Frame) -> Frame:
    if hasattr(table, "columns"):
        table = table.astype({key: object for key, each in table.dtypes.items() if _is_text(each)})
    elif _is_text(getattr(table, "dtype", None)):
        table = table.astype(object)
    if _is_text(getattr(getattr(table, "index", None), "dtype", None)):
        table = table.set_axis(table.index.astype(object), axis=0)
    return table
