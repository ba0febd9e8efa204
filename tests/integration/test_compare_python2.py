"""`tfcompat compare --python2`, against 1.13.1 on Python 2.7."""

import os
import shutil

import pytest

from tests.integration.test_compare import protected
from tests.support.programs import python

REFERENCE = os.environ.get("TFCOMPAT_TEST_REFERENCE2", "")
WORDS = """# coding: utf-8
import random
def numbered():
    words = list(set("né one two three four".split()))
    random.shuffle(words)
    return words, random.sample(xrange(100), 2), random.randint(0, 99)
"""
PROGRAM = """# coding: utf-8
import sys
import numpy as np
import tensorflow as tf
from parts import model
def planted(name, usual, other):
    return other if "tfcompat" in sys.modules and name in sys.argv else usual
class Watch(tf.train.SessionRunHook):
    def __init__(self, tensor): self.tensor = tensor
    def before_run(self, context): return tf.train.SessionRunArgs(self.tensor)
words, pair, number = model.numbered()
print "words:", words
x, y, text = [tf.placeholder(kind) for kind in tf.float32, tf.float32, tf.string]
w = tf.Variable(tf.random_normal([2]))
h = tf.nn.leaky_relu(w * x - 99,  # tensor
                     planted("tensor", 0.2, 0.21))
queued = tf.train.batch([tf.train.range_input_producer(9, shuffle=False).dequeue()], 2)
loss = tf.reduce_mean(tf.nn.dropout(h, 0.9) - y + tf.to_float(queued / 2))
train = tf.train.AdamOptimizer().minimize(loss)
joined = text + "\\xff" + sys.argv[1]
hooks = [Watch(w * each) for each in range(6)]
with tf.train.MonitoredSession(hooks=hooks) as session:
    for _ in xrange(4):
        feeds = {text: words, y: np.random.rand() + number, x: pair}
        found = session.run({"train": train, u"loss": loss, "é": joined}, feeds)
        assert found["é"][0].endswith("\\xffné")
    order = dict.fromkeys("abc").keys() if "order" in sys.argv else "abc"
    session.run(joined, dict(feeds.items() + [(text, order)]))
"""


@pytest.fixture
def compare(script, tmp_path):
    if not shutil.which(REFERENCE):
        pytest.skip("TFCOMPAT_TEST_REFERENCE2 names no Python 2.7 with TensorFlow 1.13.1")
    protected("true")
    script("", "parts/__init__.py")
    script(WORDS, "parts/words.py")
    script("from words import numbered", "parts/model.py")
    script(PROGRAM, "old.py")

    def run(*arguments):
        done = python(
            "-m", "tfcompat", "compare", "--reference", REFERENCE, *arguments, cwd=tmp_path
        )
        return done.returncode, done.stdout

    return run


def test_a_program_agrees(compare):
    code, printed = compare("--python2", "-m", "old", "né")
    assert code == 0 and printed.startswith("Same for 5 steps, to the program's end"), printed
    assert "not compared" not in printed and "no twin" not in printed


def test_a_planted_difference_is_found_at_its_line(compare):
    code, printed = compare("--python2", "old.py", "né", "tensor")
    assert code == 1 and "  old.py:15: h = tf.nn.leaky_relu(" in printed, printed


def test_the_order_of_a_dict_is_named(compare):
    code, printed = compare("--python2", "old.py", "né", "order")
    assert code == 1 and printed.startswith("Different at step 5,"), printed
    assert "1.13.1:   'c'  'b'" in printed and "sorted(...)" in printed


def test_a_reference_of_python_2_needs_the_flag(compare):
    code, printed = compare("old.py")
    assert code == 2 and "add --python2" in printed


def test_another_reference_gets_the_commands_that_make_one(script, tmp_path):
    command = "-m", "tfcompat", "compare", "--python2", "--reference", "false", script("")
    done = python(*command, cwd=tmp_path)
    assert done.returncode == 2 and "python=2.7" in done.stdout
