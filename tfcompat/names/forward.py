"""TensorFlow 2's data and record spellings, for the releases that lack them."""

from __future__ import annotations

from tfcompat.names.rows import spread, under

_PYTHON = "tensorflow.python"

# Names that are supplied where the installed release has none.
ADDED = {
    **{
        f"data.{name}": f"tensorflow:data.experimental.{name}"
        for name in ("AUTOTUNE", "INFINITE_CARDINALITY", "UNKNOWN_CARDINALITY")
    },
    "numpy_function": f"{_PYTHON}.ops.script_ops:py_func",
    "nest": f"{_PYTHON}.util.nest",
    "random.set_seed": f"{_PYTHON}.framework.random_seed:set_random_seed",
    "io.gfile.GFile": f"{_PYTHON}.platform.gfile:GFile",
}

# Names whose object is passed through a function of ours, which returns it if it needs nothing.
ADAPTED = spread({
    "data.Dataset": "tfcompat.inputs.data.forward:dataset_class",
    under("data", "FixedLengthRecordDataset TFRecordDataset TextLineDataset"):
        "tfcompat.inputs.data.forward:file_dataset_class",
    "strings.split": "tfcompat.inputs.data.forward:ragged_split",
})
