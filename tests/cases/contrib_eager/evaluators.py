"""contrib.eager's evaluators, in a graph and eagerly, and forward gradients."""
import glob

import tensorflow as tf
from tensorflow.contrib.eager.python import evaluator
from tensorflow.contrib.nn.python.ops.fwd_gradients import fwd_gradients
from tensorflow.python.eager import context

tfe = tf.contrib.eager


class Model:
    def eval_data(self, x):
        return {"loss": x, "label": x > 1, "predicted_class": x > 2, "weights": x}


class Outer(evaluator.Evaluator):
    def __init__(self):
        super().__init__(Model())
        self.inner = self.track_evaluator("inner", evaluator.SparseSoftmaxEvaluator(self.model))
        self.mean = self.track_metric(tfe.metrics.Mean("plain"))

    def call(self, eval_data):
        self.inner.call(eval_data)
        self.mean(eval_data["loss"])


def data():
    return tf.data.Dataset.from_tensor_slices([1.0, 2.0, 3.0, 4.0]).batch(2)


def show(results):
    print(sorted((name, round(float(value), 4)) for name, value in results.items()))


with tf.Graph().as_default(), tf.Session() as session:
    scorer = Outer()
    tf.train.get_or_create_global_step().initializer.run()
    show(scorer.run_evaluation(*scorer.evaluate_on_dataset(data(), summary_logdir="logs")))
    print([(prefix, metric.name) for prefix, metric in scorer.metrics], len(scorer.metric_variables))
    events = [each for path in glob.glob("logs/*") for each in tf.train.summary_iterator(path)]
    print(sorted(round(value.simple_value, 4) for each in events for value in each.summary.value))

    x, unused = tf.constant([1.0, 2.0, 3.0]), tf.constant(1.0)
    print(session.run(fwd_gradients([x * x], [x, unused], [tf.constant([1.0, 0.0, 2.0]), 1.0]))[0].tolist())
    print(session.run(fwd_gradients([tf.gather(x, [2, 2])], [x], assert_unused=True))[0].tolist())

with context.eager_mode():
    scorer = Outer()
    show(scorer.evaluate_on_dataset(data()))
    network = tfe.Sequential([tf.layers.Dense(1)])
    network(tf.ones([1, 1]))
    for mistake in [
        scorer.init_variables,
        lambda: scorer.track_metric(scorer.inner.accuracy),
        lambda: scorer.track_metric("mean"),
        lambda: scorer.track_evaluator("inner", Outer()),
        lambda: tf.train.Checkpoint(network=network).save("./network"),
    ]:
        try:
            mistake()
        except (RuntimeError, TypeError, ValueError) as error:
            print(type(error).__name__)
