"""contrib.learn's RunConfig, Experiment and learn_runner drive a core estimator."""
import json
import os
import sys
from types import SimpleNamespace as Record

import numpy as np
import tensorflow as tf
from tensorflow.contrib.learn.python.learn import learn_runner
from tensorflow.contrib.learn.python.learn.estimators import run_config as run_config_lib


def model_fn(features, labels, mode):
    loss = tf.square(tf.get_variable("w", initializer=0.0) - labels)
    train_op = tf.train.GradientDescentOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train_op)


def inputs():
    return tf.constant(0.0), tf.constant(1.0)


def export(estimator, path, checkpoint_path, eval_result):
    return os.path.basename(path), checkpoint_path, int(eval_result["global_step"])


def build(run_config, hparams, **options):
    return tf.contrib.learn.Experiment(
        tf.estimator.Estimator(model_fn, config=run_config), inputs, inputs, train_steps=4, eval_steps=1,
        eval_delay_secs=0, continuous_eval_throttle_secs=0, train_steps_per_iteration=2,
        export_strategies=tf.contrib.learn.ExportStrategy("served", export), **options)


def config(folder):
    return tf.contrib.learn.RunConfig(model_dir=folder, save_checkpoints_steps=2)


def show(scores, exports=None):
    print(int(scores["global_step"]), np.round(float(scores["loss"]), 4), exports)


show(*learn_runner.run(build, run_config=config("a")))
show(*tf.contrib.learn.learn_runner.run(lambda output_dir: build(config(output_dir), None), "b", "continuous_train_and_eval"))
show(*build(config("c"), None, checkpoint_and_export=True).train_and_evaluate())
show(build(config("d"), None).test())
experiment = build(config("a"), None)
experiment.continuous_eval()
experiment.continuous_eval_on_train_data(continuous_eval_predicate_fn=lambda scores: not scores)
show(experiment.evaluate())
print([sorted(name for name in os.listdir(folder) if name.startswith("eval")) for folder in "abcd"])


class Tuner:
    trials = [None, 1]

    def next_trial(self):
        return self.trials.pop()

    def run_experiment(self, make):
        print(make(config("e"), tf.contrib.training.HParams(a=1)).train_steps)


tf.contrib.learn.learn_runner.tune(build, Tuner())

cluster = {"master": ["localhost:1"], "ps": ["localhost:2"], "worker": ["localhost:3", "localhost:4"]}
for environment, job, index in (("cloud", tf.contrib.learn.TaskType.MASTER, 0), ("cloud", "worker", 0), ("local", "worker", 0), ("cloud", "ps", 0)):
    os.environ["TF_CONFIG"] = json.dumps({"cluster": cluster, "environment": environment, "task": {"type": job, "index": index}})
    c = tf.contrib.learn.RunConfig(num_cores=2)
    print(c.is_chief, c.master, c.task_type, c.num_ps_replicas, c.num_worker_replicas, c.save_checkpoints_secs,
          c.session_config, c.tf_config.inter_op_parallelism_threads, c.replace(tf_random_seed=1).uid() == c.uid())

place = run_config_lib.ClusterConfig(evaluation_master="other")
print(place.master, place.evaluation_master, place.environment == run_config_lib.Environment.CLOUD)

described = tf.contrib.cluster_resolver.TFConfigClusterResolver()
simple = tf.contrib.cluster_resolver.SimpleClusterResolver(tf.train.ClusterSpec({"extra": ["localhost:5"]}), task_type="extra", task_index=0)
union = tf.contrib.cluster_resolver.UnionClusterResolver(described, simple)
print(described.task_index, described.master("worker", task_index=1), simple.task_index, sorted(union.cluster_spec().jobs),
      isinstance(simple, tf.contrib.cluster_resolver.ClusterResolver))
del os.environ["TF_CONFIG"]
for name in ("", "local", "grpc://127.0.0.1:1"):
    tpu = tf.contrib.cluster_resolver.TPUClusterResolver(name)
    print(repr(tpu.master()), tpu.cluster_spec() and tpu.cluster_spec().as_dict())

sys.modules["kubernetes"] = None  # The resolver must ask only the client that it is given.
pods = [Record(metadata=Record(name=name), status=Record(phase="Running", host_ip=ip)) for name, ip in (("b", "127.0.0.2"), ("a", "127.0.0.1"))]
client = Record(list_pod_for_all_namespaces=lambda label_selector: Record(items=pods))
kubernetes = tf.contrib.cluster_resolver.KubernetesClusterResolver({"worker": ["job=x"]}, 1, "grpc", client)
print(kubernetes.cluster_spec().as_dict(), kubernetes.task_index, kubernetes.master("worker", task_index=1))

os.environ["TF_CONFIG"] = json.dumps({"cluster": {"worker": ["localhost:0"]}, "task": {"type": "worker"}})
with tf.Session(tf.contrib.distribute.run_standard_tensorflow_server().target) as sess, tf.device("/job:worker"):
    print(sess.run(tf.add(1, 2)))
