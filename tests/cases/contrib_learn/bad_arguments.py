"""Bad calls of tf.contrib.learn, and the class of the error that each raises."""
import gzip
import json
import os
from unittest import mock

import numpy as np
import tensorflow as tf

learn = tf.contrib.learn


def estimator():
    return tf.estimator.Estimator(lambda features: None, "model")


def experiment(*_, output_dir=None, **options):
    return learn.Experiment(estimator(), None, None, **options)


def written(content):
    with open("data", "wb") as file:
        file.write(content)
    return "data"


def idx(content):
    with open(written(content), "rb") as file:
        return learn.datasets.mnist.extract_labels(file)


def configured(settings, **options):
    with mock.patch.dict(os.environ, TF_CONFIG=json.dumps(settings)):
        return learn.RunConfig(**options)


def scheduled(settings):
    config = configured(settings, model_dir="out", master="")
    chosen = tf.estimator.Estimator(lambda features: None, config=config)
    return learn.learn_runner.run(lambda *_: learn.Experiment(chosen, None, None), run_config=config)


# Each line is both a call and its label.
CALLS = r"""
learn.datasets.load_dataset("other")
learn.datasets.base.load_csv_with_header(written(b"a,b\n"), int, float)
learn.datasets.base.retry(1, 2, factor=0.5)
learn.datasets.base.retry(0.001, 0.002)(int)("one")
idx(gzip.compress(bytes(8)))
learn.datasets.mnist.DataSet(None, None, dtype=tf.int32)
learn.datasets.mnist.DataSet(np.ones([2, 2, 2, 1]), np.ones([3]))
learn.datasets.mnist.DataSet(np.ones([2, 2, 2, 3]), np.ones([2]))
learn.datasets.synthetic.spirals(mode="other")
experiment(eval_metrics={})
learn.Experiment("estimator", None, None)
experiment(train_steps_per_iteration=1.5)
experiment().continuous_train_and_eval(continuous_eval_predicate_fn=1)
experiment(export_strategies=[1])
learn.Experiment(tf.estimator.Estimator(lambda features: None, config=learn.RunConfig()), None, None).run_std_server()
learn.ExportStrategy("a", lambda estimator, export_path, eval_result: None).export(None, "out")
learn.make_export_strategy(None, "key").export(estimator(), "out")
learn.learn_runner.run(experiment)
learn.learn_runner.run(experiment, "out", hparams=tf.contrib.training.HParams())
learn.learn_runner.run(experiment, "out", "other")
learn.learn_runner.run(experiment, run_config="config")
learn.learn_runner.run(experiment, run_config=learn.RunConfig(model_dir="out"), hparams={"a": 1})
learn.learn_runner.run(experiment, run_config=learn.RunConfig(model_dir="out"))
learn.learn_runner.run(lambda output_dir: None, "out")
learn.ModeKeys.validate("other")
configured({"cluster": {"ps": ["a:1", "b:1"]}, "task": {"type": "worker", "index": 0}})
configured({"model_dir": "a"}, model_dir="b")
learn.preprocessing.CategoricalVocabulary(support_reverse=False).reverse(0)
scheduled({"cluster": {"other": ["a:1", "b:1"]}, "task": {"type": "other", "index": 0}})
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
