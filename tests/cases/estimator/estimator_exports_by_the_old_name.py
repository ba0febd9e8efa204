"""Exporters call `export_savedmodel`, and an estimator that was made from an export has it too."""
import tensorflow as tf
from tensorflow_estimator.contrib.estimator.python.estimator import saved_model_estimator
from tensorflow_estimator.python.estimator import keras as keras_lib
from tensorflow_estimator.python.estimator import model_fn


def model(features, labels, mode):
    loss = tf.reduce_sum(features["x"] * tf.get_variable("w", initializer=2.0))
    step = tf.train.get_global_step().assign_add(1)
    return tf.estimator.EstimatorSpec(mode, {"y": loss[None]}, loss, step)


def receiver():
    given = {"x": tf.placeholder(tf.float32, [None])}
    return tf.estimator.export.ServingInputReceiver(given, given)


class Watched(object):
    def __init__(self, estimator):
        self.estimator = estimator

    def export_savedmodel(self, *args, **kwargs):
        print("strip_default_attrs", kwargs["strip_default_attrs"])
        return self.estimator.export_savedmodel(*args, **kwargs)


estimator = tf.estimator.Estimator(model, "model").train(lambda: {"x": tf.ones([1])}, steps=1)
path = tf.estimator.FinalExporter("last", receiver).export(Watched(estimator), "first", None, {}, True)
loaded = saved_model_estimator.SavedModelEstimator(path, "loaded")
again = loaded.export_savedmodel("second", receiver, checkpoint_path=estimator.latest_checkpoint())
print(tf.contrib.predictor.from_saved_model(again)({"x": [3.0]})["y"].tolist())
print(sorted(model_fn.EXPORT_TAG_MAP))

network = tf.keras.Sequential([tf.keras.layers.Dense(1, name="only", input_shape=(1,))])
network.compile(tf.train.GradientDescentOptimizer(0.1), "mse", ["kullback_leibler_divergence"])
converted = keras_lib.model_to_estimator(network, model_dir="converted")
print(converted.train(lambda: (tf.ones([1, 1]), tf.ones([1, 1])), steps=1).get_variable_names())
print(sorted(converted.evaluate(lambda: (tf.ones([1, 1]), tf.ones([1, 1])), steps=1)))
