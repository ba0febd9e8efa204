"""`tfcompat compare` passes programs that agree, and finds the line of a planted difference."""

import os
import re
import shutil
import subprocess
import sys
import tempfile

import pytest

from tests.support.programs import python
from tfcompat.backend.features import IS_THE_REFERENCE
from tfcompat.compare import sandbox

REFERENCE = sys.executable if IS_THE_REFERENCE else os.environ.get("TFCOMPAT_TEST_REFERENCE", "")
HEAD = """
import os, random, sys, time
import numpy as np
import tensorflow as tf
def planted(name, usual, other):
    return other if "tfcompat" in sys.modules and name in sys.argv else usual
"""
FEEDS = """
np.random.seed(seed=int(time.time()))
words = list(set("one two three four five".split()))
x = tf.placeholder(tf.float32, [None, 4])
h = tf.layers.batch_normalization(tf.layers.dense(x, 8), training=True)
h = tf.nn.dropout(tf.nn.relu(h), 0.7)
h = tf.nn.leaky_relu(h - 1,  # tensor
                     planted("tensor", 0.2, 0.21))
loss = tf.reduce_mean(tf.square(tf.layers.dense(h, 1) - x[:, :1]))
step = tf.train.get_or_create_global_step()
rate = tf.where(step < 3, 1e-3, planted("update", 1e-3, 1.1e-3))
train = tf.train.AdamOptimizer(rate).minimize(loss, step)  # update
session = tf.Session()
session.run(tf.global_variables_initializer())
assert open("kept").read() == "mine" and not os.path.exists("checkpoint")
open("kept", "w").write("changed")
tf.train.Saver().save(session, os.path.abspath("model"))
while True:
    batch = np.random.rand(16, 4) + np.random.RandomState().rand() + random.random()
    session.run([train, loss, step], {x: batch + words.index("two")})
"""
PIPELINES = """
open("rows", "w").write("".join("%d\\n" % i for i in range(200)))
_, line = tf.TextLineReader().read(tf.train.string_input_producer(["rows"]))
value = tf.string_to_number(line) + tf.random_uniform([])
value = value / planted("record", 255.0, 256.0)  # record
queued = tf.train.shuffle_batch([value], 8, 64, 16, num_threads=3)
def noisy(number):
    number = tf.cast(number, tf.float32) * planted("map", 2.0, 3.0)  # map
    return number + tf.random_normal([])
numbers = tf.data.Dataset.range(20).shuffle(20).repeat().map(noisy, num_parallel_calls=4)
mapped = numbers.batch(8).prefetch(2).make_one_shot_iterator().get_next()
loss = tf.reduce_mean(tf.square(tf.get_variable("w", []) * queued - mapped))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss, tf.train.create_global_step())
with tf.train.MonitoredTrainingSession(checkpoint_dir="out", save_checkpoint_secs=0.02) as session:
    for _ in range(12):
        session.run([train, loss])
"""
FRAMEWORKS = """
x, y = np.random.rand(32, 3).astype("float32"), np.random.rand(32, 1).astype("float32")
layers = tf.keras.layers
first = layers.Dense(4, input_shape=[3])
model = tf.keras.Sequential([first, layers.Dropout(0.5), layers.Dense(1)])
model.compile("adam", "mse")
model.fit(x, y, batch_size=8, epochs=2, verbose=0)
model.predict(x)
def rows():
    return tf.data.Dataset.from_tensor_slices(({"x": x}, y)).shuffle(32).batch(8)
columns = [tf.feature_column.numeric_column("x", [3])]
tf.estimator.DNNRegressor([4], columns, dropout=0.2).train(rows).evaluate(rows)
"""
EAGER = """
tf.enable_eager_execution()
w = tf.Variable(tf.random_normal([3]))
optimizer = tf.train.AdamOptimizer(0.1)
for i in range(5):
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(tf.square(w - tf.random_uniform([3])))
    optimizer.apply_gradients([(tape.gradient(loss, w), w)])
    print(float(loss + planted("late", 0, i // 4)))  # late
"""


def protected(*command):
    with tempfile.TemporaryDirectory() as scratch:
        os.mkdir(f"{scratch}/side")
        arguments = [sys.executable, sandbox.__file__, f"{scratch}/side", "--", *command]
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8")
        subprocess.run(["chmod", "-R", "u+rwx", scratch])
    if done.returncode == sandbox.REFUSED:
        pytest.skip(f"this machine allows no overlay: {done.stderr}")
    return done


@pytest.fixture
def compare(script, tmp_path):
    if not shutil.which(REFERENCE):
        pytest.skip("TFCOMPAT_TEST_REFERENCE names no Python with TensorFlow 1.13.1")
    protected("true")

    def run(source, *arguments):
        script(HEAD + source, "my program.py")
        command = "compare", "--reference", REFERENCE, "--steps", 30, "my program.py", *arguments
        done = python("-m", "tfcompat", *command, cwd=tmp_path)
        return done.returncode, done.stdout

    return run


def place_of(name, source):
    lines = (HEAD + source).splitlines()
    return f"  my program.py:{[each.endswith('# ' + name) for each in lines].index(True) + 1}: "


def test_an_unseeded_program_agrees_and_changes_no_file(compare, tmp_path):
    (tmp_path / "kept").write_text("mine")
    code, printed = compare(FEEDS)
    assert (code, printed[:18]) == (0, "Same for 30 steps,"), printed
    assert re.search(r"[\d.]+ on 1.13.1, [\d.,]+ on tfcompat", printed)
    assert sorted(os.listdir(tmp_path)) == ["kept", "my program.py"]
    assert (tmp_path / "kept").read_text() == "mine"


@pytest.mark.parametrize("source", [PIPELINES, FRAMEWORKS], ids=["pipelines", "frameworks"])
def test_threads_keras_and_estimator_agree(compare, source):
    code, printed = compare(source)
    assert code == 0 and "to the program's end" in printed, printed
    assert "not compared" not in printed and "no twin" not in printed


@pytest.mark.parametrize(
    "name, source, step",
    [
        ("tensor", FEEDS, 2),
        ("update", FEEDS, 5),
        ("record", PIPELINES, 1),
        ("map", PIPELINES, 1),
        ("late", EAGER, 10),
    ],
    ids=lambda each: each if str(each).isalpha() else "",
)
def test_a_planted_difference_is_found_at_its_line(compare, tmp_path, name, source, step):
    (tmp_path / "kept").write_text("mine")
    code, printed = compare(source, name)
    assert code == 1 and printed.startswith(f"Different at step {step},"), printed
    assert place_of(name, source) in printed


def test_a_flip_that_comes_from_rounding_is_no_difference(compare):
    source = "x = tf.constant([1.0, planted('flip', 0.999999, 1.000001)]) * 2\n"
    code, printed = compare(source + "tf.Session().run(tf.argmax(x))", "flip")
    assert code == 0 and "In 1 step, a gap was only rounding" in printed, printed


@pytest.mark.parametrize("source, reason", [("1 / 0", "fails on 1.13.1"), ("", "computed nothing")])
def test_a_program_that_proves_nothing_is_not_the_same(compare, source, reason):
    code, printed = compare(source)
    assert code == 2 and reason in printed, printed


@pytest.mark.parametrize("reference", ["no such python", "false"])
def test_a_wrong_reference_gets_the_commands_that_make_one(script, tmp_path, reference):
    done = python("-m", "tfcompat", "compare", "--reference", reference, script(""), cwd=tmp_path)
    assert done.returncode == 2 and "pip install tensorflow==1.13.1" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="overlays are Linux's")
def test_a_protected_command_sees_its_changes_and_leaves_none(tmp_path):
    folder = tmp_path / "a, b: c"
    folder.mkdir()
    for name in "changed", "removed":
        (folder / name).write_text("old ")
    changes = 'cd "$0"; echo new >> changed; rm removed; touch added; cat changed; ls'
    assert protected("sh", "-c", changes, str(folder)).stdout == "old new\nadded\nchanged\n"
    assert {p.name: p.read_text() for p in folder.iterdir()} == {
        "changed": "old ",
        "removed": "old ",
    }
