"""An Evaluator reports the metrics of evaluators at any depth."""
import tensorflow as tf
from tensorflow.contrib.eager.python.evaluator import Evaluator

tf.enable_eager_execution()
outer, middle, inner = [Evaluator(None) for _ in range(3)]
inner.track_metric(tf.contrib.eager.metrics.Mean("mean"))(1.)
middle.track_evaluator("inner", inner)
outer.track_evaluator("middle", middle)
print(sorted(outer.all_metric_results()))
