"""contrib.estimator's heads, towers and wrappers, and the strategies of contrib.distribute."""
import numpy as np
import tensorflow as tf

extras = tf.contrib.estimator
X = np.random.RandomState(0).randn(4, 2).astype("float32")
TAGS = tf.SparseTensorValue([[0, 0], [0, 1], [2, 0], [3, 0]], ["a", "c", "b", "a"], [4, 2])
TWO_CPUS = tf.ConfigProto(device_count={"CPU": 2})


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def show(label, values):
    print(label, [(name, rounded(values[name])) for name in sorted(values)])


def logit_fn(features, params):
    start = tf.constant_initializer(np.random.RandomState(1).randn(2, params["units"]))
    return tf.layers.dense(features["x"], params["units"], kernel_initializer=start, name="top")


def tagged():
    labels = {"tags": tf.SparseTensor.from_value(TAGS), "size": X[:, 0]}
    return tf.data.Dataset.from_tensors(({"x": X, "key": np.arange(4), "w": [1.0, 2.0, 1.0, 0.5]}, labels))


def two_heads(features, labels, mode, config):
    tags = tf.contrib.estimator.multi_label_head(
        3, "w", [0.5], ["a", "b", "c"], classes_for_class_based_metrics=["b"], name="tags")
    head = tf.contrib.estimator.multi_head([tags, tf.contrib.estimator.regression_head(name="size")], [1.0, 0.5])
    logits = tf.contrib.estimator.call_logit_fn(logit_fn, features, mode, {"units": head.logits_dimension}, config)
    optimizer = tf.contrib.estimator.clip_gradients_by_norm(tf.train.MomentumOptimizer(0.5, 0.5), 0.3)
    return head.create_estimator_spec(features, mode, logits, labels, optimizer)


model = tf.estimator.Estimator(two_heads, "heads").train(lambda: tagged().repeat(3))
print(model.get_variable_names())
wider = tf.contrib.estimator.add_metrics(model, lambda features: {"mean key": tf.metrics.mean(features["key"])})
show("scores", tf.estimator.add_metrics(wider, lambda labels: {"size": tf.metrics.mean(labels["size"])}).evaluate(tagged))
row = list(tf.contrib.estimator.forward_features(model, "key").predict(tagged))[2]
show("row", {str(key): value for key, value in row.items()})
raw = tf.estimator.export.build_raw_serving_input_receiver_fn({"x": tf.placeholder(tf.float32, [None, 2])})
folder = tf.contrib.estimator.export_saved_model_for_mode(model, "heads/export", raw)
show("served", tf.contrib.predictor.from_saved_model(folder, "predict")({"x": X[:1]}))

with tf.Graph().as_default(), tf.Session() as sess:
    head = tf.contrib.estimator.multi_label_head(2, loss_reduction=tf.losses.Reduction.SUM)
    for labels in (tf.constant([[0, 1], [1, 1], [0, 0], [1, 0]]), tf.SparseTensor([[0, 0], [3, 0]], [1, 0], [4, 1])):
        spec = head.create_estimator_spec({}, "train", X, labels, train_op_fn=tf.identity, regularization_losses=[0.25])
        print(rounded(sess.run(spec.loss)), sorted(op.op.name for op in tf.get_collection("summaries"))[:3])
    numbers = [tf.feature_column.numeric_column("x", 2)]
    for logits in (tf.contrib.estimator.linear_logit_fn_builder(3, numbers)({"x": X}),
                   tf.contrib.estimator.dnn_logit_fn_builder(2, [3], numbers, None, None, None, False)({"x": X}, "eval")):
        print(logits.shape.as_list())
    print([v.name for v in tf.global_variables()])


def rows():
    return tf.data.Dataset.from_tensor_slices(({"x": X}, X[:, :1] * 2)).batch(2)


def line(wrap):
    def model_fn(features, labels, mode):
        guess = logit_fn(features, {"units": 1})
        if mode == "infer":
            return tf.estimator.EstimatorSpec(mode, {"y": guess})
        loss = tf.losses.mean_squared_error(labels, guess)
        if mode == "eval":
            metrics = {"error": tf.metrics.mean_absolute_error(labels, guess)}
            return tf.estimator.EstimatorSpec(mode, {"y": guess}, loss, eval_metric_ops=metrics)
        train_op = wrap(tf.train.MomentumOptimizer(0.05, 0.5)).minimize(loss, tf.train.get_global_step())
        return tf.estimator.EstimatorSpec(mode, {"y": guess}, loss, train_op)
    return model_fn


for devices in (None, ["/cpu:0", "/cpu:1"]):
    towers = tf.contrib.estimator.replicate_model_fn(line(tf.contrib.estimator.TowerOptimizer), devices=devices)
    model = tf.estimator.Estimator(towers, config=tf.estimator.RunConfig(session_config=TWO_CPUS))
    show("towers", model.train(rows).evaluate(rows))
    print(" ", model.get_variable_names(), [rounded(row["y"]) for row in model.predict(rows)])

for strategy in (tf.contrib.distribute.OneDeviceStrategy("/cpu:0"), tf.contrib.distribute.MirroredStrategy(num_gpus=0),
                 tf.contrib.distribute.MirroredStrategy(
                     ["/cpu:0", "/cpu:1"], cross_device_ops=tf.contrib.distribute.ReductionToOneDeviceCrossDeviceOps())):
    config = tf.estimator.RunConfig(session_config=TWO_CPUS, train_distribute=strategy)
    model = tf.estimator.Estimator(line(lambda optimizer: optimizer), config=config)
    show(strategy.num_replicas_in_sync, model.train(lambda: rows().repeat(), steps=3).evaluate(rows))
    print(" ", model.get_variable_names())

receivers = {"train": tf.contrib.estimator.build_supervised_input_receiver_fn_from_input_fn(rows), "infer": raw,
             "eval": tf.contrib.estimator.build_raw_supervised_input_receiver_fn(
                 {"x": tf.placeholder(tf.float32, [None, 2])}, tf.placeholder(tf.float32, [None, 1]))}
model = tf.estimator.Estimator(line(lambda optimizer: tf.train.GradientDescentOptimizer(0.1))).train(rows)
again = tf.contrib.estimator.SavedModelEstimator(tf.contrib.estimator.export_all_saved_models(model, "all", receivers))
show("from its export", again.train(rows).evaluate(rows))
