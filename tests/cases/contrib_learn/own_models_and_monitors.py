"""contrib.learn's Estimator with model functions of one's own, arrays, metrics and monitors."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.learn.python.learn.estimators.estimator import GraphRewriteSpec

np.set_printoptions(formatter={"float": "{:.7f}".format}, linewidth=200)
learn, monitors = tf.contrib.learn, tf.contrib.learn.monitors
x = np.cos(np.arange(20, dtype=np.float32)).reshape(10, 2)
y = x[:, 0] * 2 + 1
classes = (y > 1).astype(np.int32)


def descent(loss):
    return tf.contrib.layers.optimize_loss(loss, tf.train.get_global_step(), 0.1, "SGD")


def regression(features, labels):
    features = features["x"] if isinstance(features, dict) else features
    scores, loss = learn.models.linear_regression_zero_init(features, tf.zeros([1]) if labels is None else labels)
    return scores, tf.identity(loss, "loss"), descent(loss)


class Steps(monitors.EveryN):
    def every_n_post_step(self, step, session):
        print("after step", step)


model = learn.Estimator(regression, "model")
try:
    model.predict(x)
except learn.NotFittedError:
    print("not fitted", isinstance(model, learn.BaseEstimator), model.get_params())
kept = monitors.CaptureVariable("loss", every_n=3)
model.fit(x, y, batch_size=4, monitors=[
    kept, Steps(4, 0), monitors.StopAtStep(6), monitors.PrintTensor(["loss"]), monitors.LoggingTrainable(),
    monitors.NanLoss("loss"), monitors.StepCounter(2), monitors.BaseMonitor()])
print(sorted((int(step), float(loss)) for step, loss in kept.values.items()))
model.partial_fit(iter(x), iter(y), batch_size=5).fit(x, y, max_steps=3)
scores = model.evaluate(x, y, batch_size=4, metrics={
    "spec": learn.MetricSpec(tf.metrics.mean_absolute_error),
    "bare": tf.contrib.metrics.streaming_mean_squared_error})
print(sorted((key, float(value)) for key, value in scores.items()))
print(np.array(list(model.predict(x[:3], batch_size=2))), learn.SKCompat(model).score(x, y)["loss"])
try:
    model.fit(x[:, :1], y, steps=1)
except ValueError:
    print("other features are refused")
with tf.Graph().as_default():
    serving = learn.utils.build_default_serving_input_fn({"x": tf.placeholder(tf.float32, [1, 2], "x")})
folder = model.export_savedmodel("export", serving, graph_rewrite_specs=[GraphRewriteSpec(["mine"], [])])
print(tf.contrib.predictor.from_saved_model(folder, tags="mine")({"x": x[:2]})["output"])
print(learn.infer_real_valued_columns_from_input_fn(lambda: ({"k": tf.zeros([3, 2])}, None))[0][:2])

# The validation loss rises from the start, so training stops early.
model = learn.Estimator(regression, config=learn.RunConfig(save_checkpoints_steps=1))
watch = monitors.ValidationMonitor(x, -y, every_n_steps=2, early_stopping_rounds=2, check_interval_secs=None)
model.fit(x, y, steps=50, monitors=[watch])
print(watch.early_stopped, watch.best_step, model.get_variable_value("global_step"))


def fixed():
    return tf.constant(x), tf.constant(y)


scores, _ = learn.Experiment(learn.Estimator(regression), fixed, fixed, train_steps=9, eval_steps=1,
                             train_monitors=[monitors.StopAtStep(last_step=3)], min_eval_frequency=0).train_and_evaluate()
print(scores["global_step"], scores["loss"])


def core_model(features, mode):
    return tf.estimator.EstimatorSpec(mode, loss=tf.constant(0.), train_op=tf.train.get_global_step().assign_add(1))


core = tf.estimator.Estimator(core_model)
learn.Experiment(core, lambda: {}, lambda: {}, train_monitors=[monitors.StopAtStep(last_step=1)]).train(0)
print(core.get_variable_value("global_step"))


def logistic(features, labels, mode):
    chances, loss = learn.models.logistic_regression_zero_init(features, tf.one_hot(labels, 2))
    return chances[:, 1], loss, descent(loss)


scores = learn.LogisticRegressor(logistic, [0.6]).fit(x, classes, steps=5).evaluate(x, classes)
print(sorted((key, round(float(value), 4)) for key, value in scores.items()))

with tf.Graph().as_default(), tf.Session() as sess:
    with tf.variable_scope("", initializer=tf.ones_initializer()):
        vectors = learn.ops.categorical_variable([[0, 1]], 3, 2, "word")
    total, counter = tf.reduce_sum(vectors), tf.train.create_global_step()
    watchers = monitors.get_default_monitors(total, tf.summary.scalar("total", total), output_dir="log")
    watchers.append(monitors.CheckpointSaver("log", save_steps=2, saver=tf.train.Saver()))
    step = counter.assign_add(1)
    with tf.train.MonitoredSession(hooks=[monitors.RunHookAdapterForMonitors(watchers)]) as watched:
        print(watched.run([total, step]), vectors.shape, tf.trainable_variables()[0].name)
    print(tf.train.latest_checkpoint("log"), [type(each).__name__ for each in watchers], learn.NanLossDuringTrainingError())
