"""Export outputs and exporters of one's own, SDCA, the profiler hook and strategies' helpers."""
import glob

import numpy as np
import tensorflow as tf


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


class Doubled(tf.estimator.export.ExportOutput):
    def __init__(self, value):
        self.value = value * 2

    def as_signature_def(self, receiver_tensors):
        return tf.saved_model.predict_signature_def(receiver_tensors, {"twice": self.value})


class Names(tf.estimator.Exporter):
    name = "names"

    def export(self, estimator, export_path, checkpoint_path, eval_result, is_the_final_export):
        return export_path, checkpoint_path, is_the_final_export


def model_fn(features, labels, mode, params, config):
    logits = tf.estimator.experimental.call_logit_fn(
        tf.estimator.experimental.linear_logit_fn_builder(2, [tf.feature_column.numeric_column("x")]), features, mode, params, config)
    outputs = {"serving_default": tf.estimator.export.ClassificationOutput(tf.nn.softmax(logits)), "twice": Doubled(logits)}
    loss = tf.reduce_sum(tf.square(logits - [1.0, 0.0]))
    train_op = tf.train.GradientDescentOptimizer(0.1).minimize(loss, tf.train.get_global_step()) if mode == "train" else None
    return tf.estimator.EstimatorSpec(mode, logits, loss, train_op, export_outputs=outputs)


def serving():
    text = tf.placeholder(tf.string, [None])
    return tf.estimator.export.ServingInputReceiver({"x": tf.string_to_number(text)}, {"text": text})


def inputs():
    return {"x": tf.constant([1.0, -2.0]), "id": tf.constant(["a", "b"])}, tf.constant([1, 0])


model = tf.estimator.Estimator(model_fn, "model")
hooks = [tf.estimator.ProfilerHook(1, output_dir="model")]
print(tf.estimator.train_and_evaluate(model, tf.estimator.TrainSpec(inputs, 2, hooks), tf.estimator.EvalSpec(inputs, 1, exporters=Names()))[1])
print(bool(glob.glob("model/timeline*")))
for key in (None, "twice"):
    served = tf.contrib.predictor.from_estimator(model, serving, key)
    print([(name, rounded(value)) for name, value in served(dict.fromkeys(served.feed_tensors, ["2"])).items()])
served = tf.contrib.predictor.from_saved_model(model.export_savedmodel("exported", serving), input_names={"in": "Placeholder:0"}, output_names={"out": "StringToNumber:0"})
print(served({"in": ["2.5"]})["out"].tolist())

sdca = tf.estimator.LinearClassifier([tf.feature_column.numeric_column("x")], optimizer=tf.estimator.experimental.LinearSDCA("id", symmetric_l2_regularization=0.1))
print(sdca.train(inputs, steps=30).evaluate(inputs, 1)["accuracy"], sdca.get_variable_names())

with tf.Graph().as_default():
    features = {"x": tf.placeholder(tf.float32, [None])}
    print(sorted(tf.estimator.experimental.build_raw_supervised_input_receiver_fn(features, features["x"])().receiver_tensors))
    deep = tf.estimator.experimental.dnn_logit_fn_builder(2, [3], [tf.feature_column.numeric_column("x")], None, 0.5, None, True)
    print(deep(features, "train").shape.as_list(), [v.name for v in tf.global_variables()])

with tf.Graph().as_default():
    strategy = tf.contrib.distribute.MirroredStrategy(["/cpu:0"])
    print(isinstance(strategy, tf.contrib.distribute.DistributionStrategy), strategy.worker_devices == strategy.parameter_devices,
          isinstance(strategy.extended, tf.contrib.distribute.DistributionStrategyExtended), tf.contrib.distribute.has_distribution_strategy(),
          isinstance(tf.contrib.distribute.AllReduceCrossDeviceOps("hierarchical_copy", 2, 0, 10), tf.contrib.distribute.CrossDeviceOps))

    def replica(by):
        context = tf.contrib.distribute.get_replica_context()
        tf.contrib.distribute.require_replica_context(context)
        print(isinstance(context, tf.contrib.distribute.ReplicaContext), tf.contrib.distribute.in_cross_replica_context())
        return total * by

    with strategy.scope():
        total = tf.get_variable("total", initializer=2.0)
        print(tf.contrib.distribute.get_distribution_strategy() is strategy)
        tripled = strategy.call_for_each_replica(replica, args=(3.0,))
        summed, = strategy.batch_reduce(tf.distribute.ReduceOp.SUM, [(tripled, total)])
        update = strategy.update(total, lambda variable, by: variable.assign_add(by), summed)
        value = strategy.read_var(total)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(strategy.unwrap(update))
        print(sess.run(value))
    options = tf.contrib.distribute.DistributeConfig(train_distribute=strategy)
    print(tf.estimator.RunConfig(experimental_distribute=options).train_distribute is strategy)

with tf.Graph().as_default():
    strategy, optimizer = tf.contrib.distribute.MirroredStrategy(["/cpu:0", "/cpu:1"]), tf.train.GradientDescentOptimizer(0.25)

    def step():
        loss = tf.losses.mean_squared_error(3.0, weight * 1)
        print(tf.contrib.distribute.get_loss_reduction().name)
        return optimizer.minimize(loss)

    with strategy.scope():
        weight = tf.get_variable("weight", initializer=1.0)
        train_op = strategy.group(strategy.call_for_each_replica(step))
    with tf.Session(config=tf.ConfigProto(device_count={"CPU": 2})) as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(train_op)
        print(sess.run(weight))
