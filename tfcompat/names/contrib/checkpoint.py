"""The rows of `tf.contrib.checkpoint`."""

from tfcompat.names.rows import from_module

MOVED = {
    **from_module("contrib.checkpoint", "tfcompat.contrib.checkpoint", """
        NumpyState PythonStateWrapper UniqueNameTracker split_dependency
    """),
    **from_module("python.training.checkpointable.util", "tfcompat.contrib.checkpoint", """
        CheckpointableSaver
    """),
}

ADVICE = {
    "contrib.checkpoint": "Use tf.train.Checkpoint.",
}
