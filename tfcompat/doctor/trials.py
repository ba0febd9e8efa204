"""Tries each part of tfcompat in a process of its own, which a broken TensorFlow may crash."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from typing import NamedTuple

from tfcompat import versions
from tfcompat.check import installed

_SECONDS = 300
_BRIDGES = "tfcompat.dataset and module"
GPU = "GPU"
_TRIALS = {
    "Records, queues and datasets": """
with tf.python_io.TFRecordWriter("rows.tfr") as writer:
    writer.write(b"1")
record = tf.TFRecordReader().read(tf.train.string_input_producer(["rows.tfr"])).value
batch = tf.train.batch([tf.string_to_number(record)], 2)
other = tf.data.Dataset.range(3).batch(2).make_one_shot_iterator().get_next()
with tf.train.MonitoredSession() as sess:
    assert sess.run(batch).sum() + sess.run(other).sum() == 3
""",
    "Layers, RNN cells and Keras": """
rows = tf.layers.dense(tf.ones([1, 2, 3]), 2)
tf.nn.dynamic_rnn(tf.nn.rnn_cell.GRUCell(2), tf.keras.layers.Dense(2)(rows), dtype=tf.float32)
""",
    "contrib.slim and contrib.layers": "tf.contrib.slim.fully_connected(tf.ones([1, 2]), 2)",
    "Estimator": 'tf.estimator.LinearRegressor([tf.feature_column.numeric_column("x")], "model")',
    _BRIDGES: """
from tfcompat.backend import context
with context.eager_mode():
    (row,) = tfcompat.dataset(lambda: tf.data.Dataset.from_tensors([1.0]))
    assert tfcompat.module(lambda x: x + x, [tf.TensorSpec([1])])(row).numpy() == 2
""",
    GPU: """
from tfcompat.patches.gpus import why_a_gpu_is_unused
if tf.test.is_gpu_available():
    with tf.device("/gpu:0"), tf.Session() as sess:
        pixels = tf.random_uniform([1, 4, 4, 1])
        edges = tf.nn.conv2d(pixels, tf.ones([2, 2, 1, 1]), [1] * 4, "SAME")
        sess.run(tf.matmul(edges[0, :, :, 0], tf.ones([4, 4])))
else:
    problem = why_a_gpu_is_unused()
    state = "none found, so programs run on the CPU" if problem is None else f"no: {problem}"
""",
}
_PROGRAM = """
import sys
import tfcompat
for title, trial in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        import tfcompat.v1 as tf
        with tfcompat.graph():
            state = "yes"
            exec(trial)
        print(f"\\n{title}={state}", flush=True)
    except Exception as error:
        cause = str(error).strip().partition("\\n")[0][:200]
        print(f"\\n{title}=no: {type(error).__name__}: {cause}", flush=True)
        if "tf" not in globals():
            break
"""


class Outcome(NamedTuple):
    title: str
    state: str

    @property
    def has_failed(self) -> bool:
        return self.state.startswith("no:")


def run() -> list[Outcome]:
    release = installed.tensorflow_release()
    is_old = bool(release) and not versions.has_bridges(release)
    trials = {title: code for title, code in _TRIALS.items() if not (is_old and title == _BRIDGES)}
    printed, ending = _output([part for trial in trials.items() for part in trial])
    states = dict(line.partition("=")[::2] for line in printed.splitlines())
    if is_old:
        states[_BRIDGES] = "from TensorFlow 2.4 on, as are the speed-ups"
    unreached = next((title for title in trials if title not in states), None)
    if unreached and ending:
        states[unreached] = f"no: {ending}"
    return [Outcome(title, states.get(title, "not tried")) for title in _TRIALS]


def _output(arguments: list[str]) -> tuple[str, str]:
    """What the trials printed, and how their process ended if that was not well."""
    # This copy of tfcompat is the one to try, even if only the working folder had it.
    path = [*filter(os.path.exists, sys.path), str(installed.folders("tfcompat")[0].parent)]
    settings = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, path)), "TFCOMPAT_MODE": "eager"}
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [sys.executable, "-c", _PROGRAM, *arguments],
                cwd=folder,
                env={**os.environ, **settings},
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return "", f"it had not finished after {_SECONDS} seconds"
    return done.stdout, f"Python ended with status {done.returncode}" * bool(done.returncode)
