"""What pandas has removed, and the functions whose arguments or answers have changed."""

from __future__ import annotations

import copy
import io
import re
import sys
from types import ModuleType
from typing import Any, Iterable

import numpy as np
import pandas as pd

from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.libraries import pandas_views as views
from tfcompat.libraries.calls import accepts
from tfcompat.names.libraries.pandas import FREQUENCIES
from tfcompat.types import Array, Frame
from tfcompat.versions import release_of

_VERSION = release_of(pd.__version__)
_Table = (pd.DataFrame, pd.Series)
# As a separator it makes each line one field, as a line break did.
_IN_NO_TEXT = "\x01"
week = property(lambda dates: dates.isocalendar().week.astype("int64"))
weekday_name = property(lambda dates: dates.day_name())


def _caller_is_old() -> bool:
    return legacy_code.is_old(legacy_code.caller("pandas", "tfcompat.libraries", "contextlib"))


class _FutureOptions(dict):  # type: ignore[type-arg]
    def __getitem__(self, name: str) -> object:
        is_asked = (
            name == "infer_string" and sys._getframe(1).f_code.co_name == "using_string_dtype"
        )
        return False if is_asked and _caller_is_old() else super().__getitem__(name)


@patches(When.IMPORTED)
def repair(patch: Patch, pandas: ModuleType) -> None:
    """Columns of text held objects, and a column changed its type to fit an assigned value."""

    def widening(coerce: Function) -> Function:
        def coercing(block: object, other: object, raise_on_upcast: bool) -> object:
            return coerce(block, other, raise_on_upcast and not _caller_is_old())

        return coercing

    if _VERSION >= (3,):
        options = pandas._config.config._global_config
        options["future"] = _FutureOptions(options["future"])
        patch.note("pandas.options.future.infer_string")
        patch.wrap(pandas.core.internals.blocks.Block, "coerce_to_target_dtype", widening)


def as_matrix(table: Frame, columns: Iterable[object] | None = None) -> Array:
    return views.writable(type(table).to_numpy, table if columns is None else table[list(columns)])


def append(table: Frame, other: Any, ignore_index: bool = False, **options: Any) -> Frame:
    others = other if isinstance(other, (list, tuple)) else [other]
    if table.ndim == 2 and not all(isinstance(each, pd.DataFrame) for each in others):
        rows = pd.DataFrame(others)
        if isinstance(other, (dict, pd.Series)):
            options.setdefault("sort", False)
            new = rows.columns.difference(table.columns)
            rows = rows.reindex(columns=table.columns.append(new))
        others = [rows]
    return concat(pd.concat, [table, *others], ignore_index=ignore_index, **options)


def concat(real: Function, objs: Any, join_axes: Any = None, **options: Any) -> Frame:
    """The other axis was sorted unless all parts agreed on it. An empty part changed no type."""
    objs = objs if hasattr(objs, "keys") else [each for each in objs if each is not None]
    parts = list(objs.values()) if isinstance(objs, dict) else objs
    other = int(options.get("axis", 0) in (0, "index", "rows"))
    axes = [each.axes[other] for each in parts if len(getattr(each, "axes", ())) > other]
    if options.get("sort") is None:
        differ = any(len(each) and not each.equals(axes[-1]) for each in axes)
        options["sort"] = differ and options.get("join", "outer") == "outer"
    joined = real(objs, **options)
    if other and any(len(each) == 0 for each in parts):
        joined = joined.infer_objects()
    return joined.reindex(join_axes[0], axis=other) if join_axes else joined


def new_frame(real: Function, frame: Frame, *args: Any, **kwargs: Any) -> None:
    """The keys of a list of dictionaries were sorted."""
    if isinstance(kwargs.get("columns"), set):
        kwargs["columns"] = list(kwargs["columns"])
    data: Any = args[0] if args else kwargs.get("data")
    is_records = isinstance(data, list) and data and type(data[0]) is dict
    if is_records and len(args) < 3 and kwargs.get("columns") is None:
        keys = {key for row in data for key in row.keys()}
        if all(isinstance(key, str) for key in keys):
            kwargs["columns"] = sorted(keys)
    real(frame, *args, **kwargs)


def clip_lower(table: Frame, threshold: object, **options: object) -> Frame:
    return views.maybe_in_place(type(table).clip, table, lower=threshold, **options)


def clip_upper(table: Frame, threshold: object, **options: object) -> Frame:
    return views.maybe_in_place(type(table).clip, table, upper=threshold, **options)


def from_items(items: Iterable[tuple[object, object]], **options: object) -> Frame:
    return pd.DataFrame.from_dict(dict(items), **options)


frame_from_items = staticmethod(from_items)


def nonzero(series: Frame) -> tuple[Array]:
    return series.to_numpy().nonzero()


def ptp(series: Frame) -> object:
    return series.max() - series.min()


def mad(table: Frame, axis: int | str | None = None) -> object:
    numbers = table if table.ndim == 1 else table.select_dtypes(["number", "bool"])
    numbers = numbers.T if axis in (1, "columns") else numbers
    return (numbers - numbers.mean()).abs().mean()


def lookup(frame: Frame, row_labels: Iterable[object], col_labels: Iterable[object]) -> Array:
    return np.array([frame.at[place] for place in zip(row_labels, col_labels)])


def reindex_axis(table: Frame, labels: object, axis: int | str = 0, **options: object) -> Frame:
    return table.reindex(labels, axis=axis, **options)


def convert_objects(table: Frame, convert_numeric: bool = False) -> Frame:
    """Text that is no number becomes NaN, unless the column has no number at all."""
    if table.ndim == 2:
        return table.apply(convert_objects, convert_numeric=convert_numeric)
    if convert_numeric and table.dtype.kind == "O":
        numbers = pd.to_numeric(table, errors="coerce")
        table = numbers if numbers.notna().any() else table
    return table.infer_objects()


def from_csv(path: object, header: object = 0, sep: str = ",", **options: object) -> Frame:
    options = {"index_col": 0, "parse_dates": True, **options}
    return read_csv(pd.read_csv, path, header=header, sep=sep, **options)


frame_from_csv = staticmethod(from_csv)


def of_a_list(real: Function, values: Array, *args: object, **options: object) -> object:
    if isinstance(values, (list, tuple)):
        values = pd.Series(values).to_numpy()
    return real(values, *args, **options)


def read_json(real: Function, path_or_buf: object, **options: object) -> Frame:
    """It took the JSON itself as well as a path."""
    if isinstance(path_or_buf, str) and path_or_buf.lstrip().startswith(("{", "[")):
        path_or_buf = io.StringIO(path_or_buf)
    table = real(path_or_buf, **options)
    return _in_nanoseconds(table) if _VERSION >= (2,) else table


def set_option(real: Function, *names_and_values: Any) -> None:
    """A short name was one of `display`'s, and a width of -1 was no limit."""
    if len(names_and_values) < 2:
        real(*names_and_values)
    for name, value in zip(names_and_values[::2], names_and_values[1::2]):
        name = f"display.{name}" if name in dir(pd.options.display) else name
        real(name, None if name == "display.max_colwidth" and value == -1 else value)


def sort_index(real: Function, table: Frame, by: object = None, **options: Any) -> Frame:
    if by is not None:
        return views.maybe_in_place(type(table).sort_values, table, by, **options)
    return views.maybe_in_place(real, table, **options)


def to_dict(real: Function, frame: Frame, orient: str = "dict", **options: object) -> object:
    """Only the first letters counted, so programs have "record" and "rows"."""
    known = {"d": "dict", "i": "index", "l": "list", "r": "records", "s": "series"}
    orient = orient.lower()
    orient = "split" if orient.startswith("sp") else known.get(orient[:1], orient)
    return real(frame, orient, **options)


def between(real: Function, series: Frame, inclusive: object = True, **bounds: object) -> Frame:
    ends = {True: "both", False: "neither"}.get(inclusive, inclusive)  # type: ignore[call-overload]
    return real(series, inclusive=ends if _VERSION >= (1, 3) else inclusive, **bounds)


def position_as_label(real: Function, series: Frame, *args: object, **kwargs: object) -> object:
    return series.index[real(series, *args, **kwargs)]


def value_counts(values: Array, *args: object, **kwargs: object) -> Frame:
    return named_counts(pd.Series.value_counts, pd.Series(values), *args, **kwargs)


def named_counts(real: Function, series: Frame, *args: object, **kwargs: object) -> Frame:
    return real(series, *args, **kwargs).rename(series.name).rename_axis(None)


def fillna(
    real: Function, table: Frame, value: object = None, method: str = "", **options: Any
) -> Frame:
    if method:
        fill = type(table).ffill if method in ("ffill", "pad") else type(table).bfill
        return views.maybe_in_place(fill, table, **options)
    return inferring(real, table, value=value, **options)


def inferring(real: Function, table: Frame, *args: object, **options: Any) -> Frame:
    """A column of objects became one of numbers once it held nothing else."""
    inplace = options.pop("inplace", False)
    result = views.unshared(real(table, *args, **options).infer_objects(), table)
    if not inplace:
        return result
    views.in_place(type(table)._update_inplace, table, result)
    return None


def astype(real: Function, table: Frame, dtype: object, *args: object, **kwargs: object) -> Frame:
    is_bare = isinstance(dtype, str) and dtype in ("datetime64", "timedelta64")
    return views.unshared(real(table, f"{dtype}[ns]" if is_bare else dtype, *args, **kwargs), table)


def reduce(real: Function, frame: Frame, axis: object = None, **options: Any) -> Frame:
    """It went by column unless told otherwise, and left out those that it could not reduce."""
    level = options.pop("level", None)
    if level is not None:
        return getattr(frame.groupby(level=level, sort=False), real.__name__)(**options)
    return of_numbers(real, frame, axis=axis or 0, **options)


def of_numbers(real: Function, table: Frame, *args: object, **options: Any) -> Frame:
    try:
        return real(table, *args, **options)
    except (TypeError, ValueError):
        if options.get("numeric_only") is not None or not accepts(real, "numeric_only"):
            raise
    table = table.infer_objects() if isinstance(table, _Table) else table
    return real(table, *args, **{**options, "numeric_only": True})


def from_groups(real: Function, groups: Any, key: object) -> object:
    return real(groups, list(key) if isinstance(key, tuple) and key not in groups.obj else key)


def apply_to_groups(
    real: Function, groups: Any, func: Any, *args: object, **kwargs: object
) -> Frame:
    """Each group had all columns. Results with their groups' own labels got no keys added."""
    if _VERSION < (2,) or not callable(func):
        return real(groups, func, *args, **kwargs)
    is_whole = groups.obj.ndim == 2 and groups._selection is None
    groups = groups[list(groups.obj.columns)] if is_whole else copy.copy(groups)
    wants_keys, groups.group_keys = groups.group_keys, False

    def watched(group: Frame) -> object:
        result = func(group, *args, **kwargs)
        if not (isinstance(result, _Table) and result.index.equals(group.index)):
            groups.group_keys = wants_keys
        return result

    return real(groups, watched)


def aggregate_series(real: Function, groups: object, *args: Any, **kwargs: object) -> Frame:
    is_named = len(args) == 1 and isinstance(args[0], dict)
    return real(groups, list(args[0].items())) if is_named else real(groups, *args, **kwargs)


def replace_text(real: Function, texts: object, pat: object, *args: Any, **options: Any) -> Frame:
    """A pattern was a regular expression, unless it was a single character."""
    is_plain = isinstance(pat, str) and len(pat) == 1 and not any(map(callable, args))
    options.setdefault("regex", not is_plain)
    return real(texts, pat, *args, **options)


def _in_nanoseconds(dates: Any) -> Any:
    """Programs divide the integers of dates by 10**9."""
    if isinstance(dates, pd.DataFrame):
        for position, dtype in enumerate(dates.dtypes):
            if dtype.kind == "M":
                dates.isetitem(position, _in_nanoseconds(dates.iloc[:, position]))
        dates.index = _in_nanoseconds(dates.index)
    elif isinstance(dates, pd.Series) and dates.dtype.kind == "M":
        return dates.dt.as_unit("ns")
    return dates.as_unit("ns") if isinstance(dates, pd.DatetimeIndex) else dates


def with_frequency(real: Function, *args: object, **options: Any) -> object:
    for name in ("freq", "rule", "window"):
        if _VERSION >= (2, 2) and isinstance(options.get(name), str):
            options[name] = re.sub(
                r"(?<![A-Za-z])[A-Za-z]+",
                lambda unit: FREQUENCIES.get(unit[0], unit[0]),
                options[name],
            )
    if real.__name__ == "date_range" and accepts(real, "unit"):
        options.setdefault("unit", "ns")
    if "closed" in options and real.__name__.endswith("_range") and not accepts(real, "closed"):
        options["inclusive"] = options.pop("closed") or "both"
    return real(*args, **options)


def convert(real: Function, arg: object, **options: Any) -> object:
    """`errors="ignore"` gave back what could not be converted."""
    if options.get("errors") != "ignore":
        return real(arg, **options)
    try:
        return real(arg, **{**options, "errors": "raise"})
    except (TypeError, ValueError):
        return arg


def to_datetime(real: Function, arg: object, **options: Any) -> object:
    """With no format, each text was parsed by itself."""
    if _VERSION < (2,):
        return real(arg, **options)
    if not any(map(options.get, ["format", "unit"])) and not isinstance(arg, (pd.DataFrame, dict)):
        options["format"] = "mixed"
    return _in_nanoseconds(convert(real, arg, **options))


def read_csv(real: Function, *args: object, **options: Any) -> Frame:
    for name in ("sep", "delimiter"):
        if options.get(name) == "\n":
            options[name] = _IN_NO_TEXT
    if _VERSION < (2,):
        return real(*args, **options)
    squeeze, prefix = options.pop("squeeze", False), options.pop("prefix", None)
    warns = options.pop("warn_bad_lines", True)
    if not options.pop("error_bad_lines", True):
        options["on_bad_lines"] = "warn" if warns else "skip"
    if options.pop("delim_whitespace", False):
        options["sep"] = r"\s+"
    if options.get("header") == -1:
        options["header"] = None
    if options.get("iterator") or options.get("chunksize"):
        return real(*args, **options)
    dates, parser = options.get("parse_dates"), options.pop("date_parser", None)
    is_joined = isinstance(dates, list) and any(isinstance(each, list) for each in dates)
    if dates and (parser or is_joined or isinstance(dates, dict)):
        frame = _read_with_own_dates(real, args, options, parser)
    else:
        frame = real(*args, **options)
    frame = _in_nanoseconds(frame)
    if prefix and options.get("header", "infer") is None and options.get("names") is None:
        frame = frame.add_prefix(prefix)
    return frame.squeeze("columns") if squeeze else frame


def _read_with_own_dates(
    real: Function, args: tuple[object, ...], options: dict[str, Any], parser: Function | None
) -> Frame:
    """Dates that the program parses itself, or that span several columns and then come first."""
    dates, index = options.pop("parse_dates"), options.pop("index_col", None)
    keeps_parts = options.pop("keep_date_col", False)
    index = [] if index is None or index is False else index if isinstance(index, list) else [index]
    frame = real(*args, **options)

    def labels(keys: Any) -> list[object]:
        keys = keys if isinstance(keys, list) else [keys]
        return [frame.columns[key] if isinstance(key, int) else key for key in keys]

    if not isinstance(dates, dict):
        groups = map(labels, index if dates is True else dates)
        dates = {"_".join(map(str, each)) if each[1:] else each[0]: each for each in groups}
    else:
        dates = {name: labels(keys) for name, keys in dates.items()}
    for name, parts in reversed(list(dates.items())):
        texts = frame[parts].astype(str).agg(" ".join, axis=1)
        parsed = pd.to_datetime(texts.map(parser) if parser else texts, format="mixed")
        if parts == [name]:
            frame[name] = parsed
        else:
            frame = frame if keeps_parts else frame.drop(columns=parts)
            frame.insert(0, name, parsed)
    return frame.set_index(labels(index)) if index else frame
