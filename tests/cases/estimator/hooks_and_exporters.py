"""Early stopping, exporters, warm starts and the hooks, with queues and datasets as inputs."""
import os

import numpy as np
import tensorflow as tf
from tensorflow.python.estimator import estimator as estimator_lib
from tensorflow.python.estimator import model_fn as model_fn_lib
from tensorflow.python.estimator.canned import head as head_lib
from tensorflow_estimator.python.estimator.run_config import RunConfig

print(RunConfig is tf.estimator.RunConfig, estimator_lib.Estimator is tf.estimator.Estimator, model_fn_lib.LOSS_METRIC_KEY)
print(head_lib._regression_head(label_dimension=2).logits_dimension)


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def model_fn(features, labels, mode):
    slope = tf.get_variable("slope", initializer=0.0)
    if mode == "infer":
        return tf.estimator.EstimatorSpec(mode, {"y": features * slope})
    # The slope passes its best value after two steps.
    loss = tf.losses.mean_squared_error(labels, features * slope)
    train_op = tf.group(slope.assign_add(1.0), tf.train.get_global_step().assign_add(1))
    return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train_op, eval_metric_ops={"slope": tf.metrics.mean(slope)})


def from_a_queue(epochs=None):
    x, = tf.train.slice_input_producer([[1.0, 2.0, 3.0, 4.0]], epochs, shuffle=False)
    return tuple(tf.train.batch([x, x * 2], 2))


def from_an_iterator():
    return tf.data.Dataset.from_tensors(([1.0], [2.0])).make_one_shot_iterator().get_next()


def serving():
    x = tf.placeholder(tf.float32, [None])
    return tf.estimator.export.TensorServingInputReceiver(x, x)


model = tf.estimator.Estimator(model_fn, config=RunConfig("model", save_checkpoints_steps=1))
exporters = [tf.estimator.BestExporter("best", serving), tf.estimator.LatestExporter("latest", serving, exports_to_keep=1)]
stop = tf.contrib.estimator.stop_if_no_decrease_hook(model, "loss", 1, run_every_secs=None, run_every_steps=1)
scores, _ = tf.estimator.train_and_evaluate(
    model, tf.estimator.TrainSpec(from_a_queue, 20, [stop]),
    tf.estimator.EvalSpec(lambda: from_a_queue(1), None, exporters=exporters, throttle_secs=0))
print([(step, rounded(row["loss"])) for step, row in tf.contrib.estimator.read_eval_metrics(model.eval_dir()).items()][:3])
print(scores["global_step"] < 20, model.get_variable_names())
for name in ("best", "latest"):
    folders = os.listdir("model/export/" + name)
    served = tf.contrib.predictor.from_saved_model("model/export/%s/%s" % (name, max(folders)))
    print(name, len(folders), rounded(served({"input": [1.0]})["y"]) == [2.0], served.graph is served.session.graph)

often = dict(run_every_secs=None, run_every_steps=1, eval_dir=model.eval_dir())
for make in (lambda new: tf.contrib.estimator.stop_if_higher_hook(new, "slope", 1.5, **often),
             lambda new: tf.estimator.experimental.stop_if_higher_hook(new, "slope", 99, **often),
             lambda new: tf.contrib.estimator.stop_if_lower_hook(new, "loss", 0.5, **often),
             lambda new: tf.contrib.estimator.stop_if_no_increase_hook(new, "slope", 1, **often),
             lambda new: tf.contrib.estimator.make_early_stopping_hook(new, lambda: False),
             lambda new: tf.estimator.experimental.make_early_stopping_hook(new, lambda: True),
             lambda new: tf.estimator.experimental.make_stop_at_checkpoint_step_hook(new, 2),
             lambda new: tf.estimator.StopAtStepHook(2)):
    new = tf.estimator.Estimator(model_fn)
    print(new.train(lambda: (tf.ones([1]), tf.ones([1])), [make(new)], max_steps=3).get_variable_value("global_step"), end=" ")
print()


class Watch(tf.estimator.SessionRunHook):
    def before_run(self, context):
        return tf.estimator.SessionRunArgs("slope:0")

    def after_run(self, context, values):
        print(isinstance(context, tf.estimator.SessionRunContext), isinstance(values, tf.estimator.SessionRunValues))


class Listen(tf.estimator.CheckpointSaverListener):
    def after_save(self, session, step):
        print("saved", step)


warm = tf.estimator.Estimator(model_fn, "warm", warm_start_from=tf.estimator.WarmStartSettings("model/model.ckpt-2"))
hooks = [Watch(), tf.estimator.experimental.InMemoryEvaluatorHook(warm, from_an_iterator, name="live", every_n_iter=1),
         tf.estimator.LoggingTensorHook(["slope"], 1), tf.estimator.StepCounterHook(1), tf.estimator.GlobalStepWaiterHook(0),
         tf.estimator.FeedFnHook(dict), tf.estimator.CheckpointSaverHook("warm", save_steps=5, listeners=[Listen()])]
print(rounded(warm.train(from_an_iterator, hooks, steps=1).get_variable_value("slope")), os.path.isdir("warm/eval_live"))
print(tf.estimator.VocabInfo("new", 3, 0, "old").old_vocab_size, tf.estimator.SecondOrStepTimer(every_steps=2).should_trigger_for_step(1))

loss = tf.log(tf.cast(tf.train.get_or_create_global_step(), tf.float32) + 1) + tf.placeholder_with_default(0.0, [], "noise")
final = tf.estimator.FinalOpsHook(loss)
hooks = [final, tf.estimator.NanTensorHook(loss), tf.estimator.SummarySaverHook(1, output_dir="logs", summary_op=tf.summary.scalar("l", loss))]
with tf.train.MonitoredSession(hooks=hooks) as sess:
    try:
        sess.run(loss, {"noise:0": np.nan})
    except tf.estimator.NanLossDuringTrainingError:
        print("not a number")
print(rounded(final.final_ops_values))
