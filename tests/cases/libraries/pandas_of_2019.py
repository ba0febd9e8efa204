"""pandas' chained assignment, writable values, removed methods, old arguments and old types."""
import datetime
import io

import numpy as np
import pandas as pd


def show(*tables):
    for each in tables:
        kinds = [str(kind) for kind in (each.dtypes if each.ndim == 2 else [each.dtype])]
        print([[str(label) for label in axis] for axis in each.axes], each.values.tolist(), kinds)


def new():
    return pd.DataFrame({"a": [1.0, np.nan, 3.0], "b": [1, 2, 3], "c": ["x", "y", "x"]})


frame = new()
copy, column = frame.reset_index(drop=True), frame["b"]
frame["a"].fillna(0, inplace=True)
frame["b"][0] = 7
column[1] = 8
frame.loc[2, "b"] = 9
frame.c.replace({"x": 0, "y": 1}, inplace=True)
frame["a"][frame["a"] > 2] = -1
frame.a.iloc[0] = 5
frame[frame.b > 0]["b"][0] = 100
show(frame, column, copy)
column = frame["b"]
column += 1
copy = frame.rename(columns=str.upper)
frame["a"].values[1] = 4
frame.loc[:, "c"] = frame["c"] * 0.5
frame.loc[0, "b"] = 0.5
show(frame, copy)
numbers = pd.DataFrame(np.zeros((2, 2)), columns=["p", "q"])
before = numbers.drop([])
values = numbers.values
after = numbers.drop([])
values[0, 0] = 1
numbers.loc[1]["q"] = 2
for _, row in numbers.iterrows():
    row["p"] += 10
show(numbers, before, after)

frame = new()
show(frame.drop("c", 1), frame.fillna(method="ffill"), frame.mean(), np.mean(frame[["a", "b"]]), frame.corr(),
     frame.append({"a": 0.5, "b": 4, "c": "z"}, ignore_index=True), frame.append(frame[["b"]][:1]),
     pd.concat([frame.b, frame.a], 1), pd.get_dummies(frame.c), frame.ix[1:2, 0:2], frame.ix[:, "b"],
     frame.c.value_counts().reset_index(), frame.c.str.replace("[x]", "."), frame.b.clip_upper(2), frame.b.clip_lower(2),
     frame[["b"]].applymap(str), pd.DataFrame([{"z": 1, "y": "a"}]), frame.a.astype(str), pd.value_counts([1, 1, 2]),
     pd.DataFrame.from_items([("k", [1])]), frame.groupby("c").b.agg({"top": "max"}), frame.assign(t="s").groupby("c")["a", "t"].mean(),
     frame.groupby("c").b.apply(lambda part: part - part.min()), frame.groupby("c").apply(lambda part: part.c.iloc[0]))
frame.set_value(0, "b", 6).ix[1, 0] = 2
print(frame.get_value(0, "b"), frame.as_matrix(["a"]).tolist(), frame.iloc[0][1], frame.b[:, None].shape, frame.b.nonzero())
labelled = pd.Series([1, 5, 2], list("pqr"))
labelled[0] = 3
print(labelled[-1], labelled[[0, 1]].tolist(), labelled.argmax(), labelled.to_csv().split(), labelled.ravel())


def read(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


show(read("1 2\n3 4 5\n6  7", header=None, delim_whitespace=True, error_bad_lines=False, warn_bad_lines=False, prefix="x"),
     read("d,v\n1901-02,3", parse_dates=[0], index_col=0, squeeze=True,
          date_parser=lambda text: datetime.datetime.strptime(text, "%Y-%m")),
     read("n,d,t\n1,2019-01-02,03:04", parse_dates={"when": ["d", "t"]}, index_col="when", infer_datetime_format=True),
     pd.to_datetime(pd.Series(["2019-01-02", "3 Feb 2019"])).astype(np.int64), pd.to_numeric(frame.c, errors="ignore"))
hours = pd.Series(range(4), pd.date_range("2019-01-31", periods=4, freq="12H"))
show(hours.resample("M").sum(), hours.asfreq("1440T"), hours.index.to_series().dt.weekofyear, hours.to_frame()["2019-02"])

table = pd.DataFrame({"a": [3, 1, 2], "b": ["1", "x", "2"], "c": list("xyz")})
pd.set_option("max_columns", 30, "display.max_colwidth", -1), pd.set_option("precision", 6)
print(table.a.ptp(), table.a.mad(), table.mad().tolist(), table.lookup([0, 1], ["a", "a"]).tolist(),
      table.reindex_axis(["c"], axis=1).shape, table.convert_objects(convert_numeric=True).values.tolist())
print(table.sort_index(by="a").index.tolist(), table.to_dict("record")[0]["c"], table.a.between(1, 3, False).tolist(),
      pd.unique([2, 1, 2]).tolist(), pd.factorize(["b", "a", "b"])[0].tolist(), pd.DataFrame([1], columns={"a"}).a[0])
print(table.loc[[0, 7], "a"].tolist(), table.loc[:1, ["a", "z"]].values.tolist(), table.a.loc[[9, 1]].tolist())
table.to_csv("table.csv")
print(pd.DataFrame.from_csv("table.csv").shape, pd.read_csv("table.csv", sep="\n", header=None)[0].tolist(),
      pd.read_json('{"a": [1, 2]}').a.tolist())
print(table.a[[0, 9]].tolist(), table.set_index(["a", "c"]).loc[[1, 9]].shape)
