"""Test decorators that libraries take from TensorFlow's own test_util."""
import io
import unittest

import tensorflow as tf
from absl import flags
from tensorflow.python.framework import test_util

flags.FLAGS(["program"])


class Both(tf.test.TestCase):
    def setUp(self):
        events.append("set up")

    @test_util.run_in_graph_and_eager_modes(reset_test=False)
    def test_kept(self):
        events.append(tf.executing_eagerly())

    @test_util.run_in_graph_and_eager_modes(reset_test=True)
    def test_reset(self):
        events.append(self.evaluate(tf.constant(2)).tolist())


print(test_util.CudaSupportsHalfMatMulAndConv() in (True, False))
for name in ("test_kept", "test_reset"):
    events = []
    print(unittest.TextTestRunner(stream=io.StringIO()).run(Both(name)).wasSuccessful(), events)
