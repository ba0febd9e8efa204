"""Bad calls of tf.contrib.eager, and the class of the error that each raises."""
import tensorflow as tf
from tensorflow.contrib.eager.python.evaluator import Evaluator

tfe = tf.contrib.eager


def twice(function, first, second):
    function(*first)
    function(*second)


def called(metric):
    metric(tf.ones([2]))
    return metric


def shared(metric):
    Evaluator(None).track_metric(metric)
    Evaluator(None).track_metric(metric)


# Each line is both a call and its label.
CALLS = r"""
tfe.Iterator(tf.data.Dataset.range(2))
tfe.metrics.Metric().build()
tfe.metrics.Metric().call()
tfe.metrics.Metric().result()
tfe.metrics.Mean().aggregate([tfe.metrics.Accuracy()])
called(tfe.metrics.Mean("a")).aggregate([called(tfe.metrics.Mean("b"))])
called(tfe.metrics.Mean()).add_variable("late", [])
tfe.Network(name="a/b")
tfe.Network().name
tfe.Network.__new__(tfe.Network).track_layer(tf.layers.Dense(1))
tfe.Network().track_layer(tf.nn.relu)
twice(tfe.Network().track_layer, [tf.layers.Dense(1, name="a")], [tf.layers.Dense(1, name="a")])
tfe.Sequential([tf.nn.relu])(tf.ones([1, 1]), scope="mine")
[tfe.Sequential([tf.layers.Dense(1)], name="same")(tf.ones([1, 1])) for _ in range(2)]
tfe.Network().get_layer()
tfe.Network().get_layer(index=3)
tfe.Network().add_variable("v", [])
tfe.Sequential().add(1)
tfe.save_network_checkpoint(tfe.Network(), "saved")
tfe.Saver([])
tfe.restore_variables_on_create("saved").__enter__()
Evaluator(None).call(None)
Evaluator(None).track_metric("mean")
Evaluator.__new__(Evaluator).track_metric(tfe.metrics.Mean())
twice(Evaluator(None).track_evaluator, ["a", Evaluator(None)], ["a", Evaluator(None)])
shared(tfe.metrics.Mean())
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
