"""What old code needs from pandas."""

from tfcompat.names.libraries import OURS, Call, by_owner, renamed, same
from tfcompat.names.rows import spread

LAST_OLD_RELEASE = (0, 25)
_HERE, _VIEWS, _INDEXING = f"{OURS}.pandas", f"{OURS}.pandas_views", f"{OURS}.pandas_indexing"
_OF_BOTH = {
    **same(_HERE, "append as_matrix clip_lower clip_upper convert_objects mad reindex_axis"),
    **same(_INDEXING, "get_value ix set_value"),
    "get_values": f"{_HERE}:as_matrix",
}
_OF_DATES = renamed(_HERE, {"week weekofyear": "week", "weekday_name": "weekday_name"})
# Old code reaches NumPy through our own wrappers.
_NUMPY = f"numpy {OURS}.numpy {OURS}.numpy_arguments {OURS}.expressions"
_FRAME, _SERIES = "pandas:DataFrame", "pandas:Series"
_GROUPS = "pandas.core.groupby:DataFrameGroupBy"
_SERIES_GROUPS = "pandas.core.groupby:SeriesGroupBy"
_LOC = "pandas.core.indexing:_LocIndexer pandas.core.indexing:_iLocIndexer"
_DATES = "pandas.core.indexes.accessors:DatetimeProperties"


def _maybe_in_place(order: str = "") -> Call:
    return Call(order, through=f"{_VIEWS}:maybe_in_place")


def _with_frequency(order: str) -> Call:
    return Call(order, through=f"{_HERE}:with_frequency")


FREQUENCIES = spread({
    "A Y": "YE", "AS": "YS", "BA BY": "BYE", "BAS": "BYS", "BH": "bh", "BM": "BME", "BQ": "BQE",
    "H": "h", "L": "ms", "M m": "ME", "N": "ns", "Q": "QE", "S": "s", "SM": "SME", "T": "min",
    "U": "us", "d": "D", "w": "W",
})

NAMES = {
    "pandas": {
        **renamed("pandas", {"Float64Index Int64Index": "Index"}),
        **same(_HERE, "value_counts"), "datetime": "datetime:datetime", "np": "numpy",
    },
    "pandas.io.json": same("pandas", "json_normalize"),
    _FRAME: {
        **_OF_BOTH, "applymap": f"{_FRAME}.map", "iteritems": f"{_FRAME}.items",
        "from_csv": f"{_HERE}:frame_from_csv", "from_items": f"{_HERE}:frame_from_items",
        **same(_HERE, "lookup"),
    },
    _SERIES: {
        **_OF_BOTH, **same(_HERE, "nonzero ptp"), "iteritems": f"{_SERIES}.items",
        "ravel": f"{_HERE}:as_matrix", "is_monotonic": f"{_SERIES}.is_monotonic_increasing",
    },
    "pandas:Index": {"get_values": "pandas:Index.to_numpy"},
    "pandas:DatetimeIndex": _OF_DATES,
    _DATES: _OF_DATES,
}

MODULES = {"pandas.util.testing": "pandas.testing"}
REPAIRS = {"pandas": f"{_HERE}:repair"}

CALLS = by_owner({
    "pandas": {
        "concat": Call("_ axis join join_axes ignore_index keys", through=f"{_HERE}:concat"),
        "date_range": _with_frequency("start end periods freq"),
        "factorize unique": Call(through=f"{_HERE}:of_a_list"),
        "get_dummies": Call(defaults={"dtype": "uint8"}),
        "read_csv read_table": Call(
            "_ sep delimiter header names index_col usecols", through=f"{_HERE}:read_csv",
            dropped="infer_datetime_format mangle_dupe_cols tupleize_cols verbose",
        ),
        "read_excel":
            Call("_ sheet_name header names index_col", {"sheetname": "sheet_name"}, "encoding"),
        "read_json": Call("path_or_buf orient typ", through=f"{_HERE}:read_json"),
        "set_option": Call(through=f"{_HERE}:set_option"),
        "to_datetime": Call(
            "_ errors dayfirst", dropped="infer_datetime_format", through=f"{_HERE}:to_datetime",
        ),
        "to_numeric": Call("_ errors downcast", through=f"{_HERE}:convert"),
    },
    f"{_FRAME} {_SERIES}": {
        "__array__ to_numpy values": Call(through=f"{_VIEWS}:writable"),
        "__iadd__ __ifloordiv__ __imod__ __imul__ __ipow__ __isub__ __itruediv__ update":
            Call(through=f"{_VIEWS}:in_place"),
        "any all": Call("axis bool_only skipna"),
        "asfreq": _with_frequency("freq method"),
        "astype": Call(through=f"{_HERE}:astype"),
        "bfill ffill": _maybe_in_place("axis inplace limit"),
        "clip": _maybe_in_place("lower upper axis inplace"),
        "drop": _maybe_in_place("labels axis index columns level inplace errors"),
        "fillna": Call("value method axis inplace limit", through=f"{_HERE}:fillna"),
        "groupby": Call(defaults={"observed": False}),
        "interpolate": _maybe_in_place("method axis limit inplace"),
        "mask where": _maybe_in_place("cond other inplace axis"),
        "reindex rename": _maybe_in_place(),
        "replace": Call("to_replace value inplace", through=f"{_HERE}:inferring"),
        "resample": _with_frequency("rule"),
        "rolling": _with_frequency("window min_periods center"),
        "sort_index": Call("axis level ascending inplace", through=f"{_HERE}:sort_index"),
    },
    _FRAME: {
        "__getattr__": Call(through=f"{_VIEWS}:attribute"),
        "__getitem__": Call(through=f"{_INDEXING}:from_frame"),
        "__init__": Call(through=f"{_HERE}:new_frame"),
        "__setitem__": Call(through=f"{_INDEXING}:into_frame"),
        "assign": _maybe_in_place(),
        "corr cov quantile": Call(through=f"{_HERE}:of_numbers"),
        "drop_duplicates": _maybe_in_place("subset keep inplace"),
        "dropna": _maybe_in_place("axis how thresh subset inplace"),
        "info": Call(renamed={"null_counts": "show_counts"}),
        "iterrows": Call(through=f"{_VIEWS}:iterrows"),
        "kurt max mean median min prod sem skew std sum var":
            Call("axis skipna", through=f"{_HERE}:reduce", via=_NUMPY),
        "pivot": Call("index columns values"),
        "reset_index": _maybe_in_place("level drop inplace"),
        "set_index": _maybe_in_place("keys drop append inplace"),
        "sort_values": _maybe_in_place("by axis ascending inplace"),
        "to_csv": Call("path_or_buf sep na_rep", {"line_terminator": "lineterminator"}),
        "to_dict": Call("orient", through=f"{_HERE}:to_dict"),
        "to_hdf": Call("_ key mode"),
    },
    _SERIES: {
        "__getitem__": Call(through=f"{_INDEXING}:from_series"),
        "__setitem__": Call(through=f"{_INDEXING}:into_series"),
        "argmax argmin": Call(through=f"{_HERE}:position_as_label", via=_NUMPY),
        "between": Call("left right inclusive", through=f"{_HERE}:between"),
        "to_csv": Call(renamed={"path": "path_or_buf"}, defaults={"header": False}),
        "value_counts": Call(through=f"{_HERE}:named_counts"),
    },
    "pandas:Series.str": {
        "replace": Call(through=f"{_HERE}:replace_text"),
        "rsplit split": Call("pat n expand"),
    },
    "pandas:Index": {"values": Call(through=f"{_VIEWS}:copied_if_read_only")},
    f"{_DATES} pandas:DatetimeIndex": {"ceil floor round": _with_frequency("freq")},
    _GROUPS: {
        "__getitem__": Call(through=f"{_HERE}:from_groups"),
        "mean median sem std var": Call(through=f"{_HERE}:of_numbers"),
    },
    _SERIES_GROUPS: {"agg aggregate": Call(through=f"{_HERE}:aggregate_series")},
    f"{_GROUPS} {_SERIES_GROUPS}": {"apply": Call(through=f"{_HERE}:apply_to_groups")},
    _LOC: {"__getitem__": Call(through=f"{_INDEXING}:from_indexer")},
    f"{_LOC} pandas.core.indexing:_AtIndexer pandas.core.indexing:_iAtIndexer": {
        "__setitem__": Call(through=f"{_INDEXING}:into_indexer"),
    },
})
