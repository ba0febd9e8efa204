"""contrib.eager's networks, metrics, savers and checks, with contrib.checkpoint and contrib.summary."""
import glob

import numpy as np
import tensorflow as tf
from tensorflow.python.eager import execution_callbacks

tf.contrib.eager.enable_eager_execution(device_policy=tf.contrib.eager.DEVICE_PLACEMENT_SILENT, execution_mode=tf.contrib.eager.SYNC)
tfe = tf.contrib.eager
x = tf.constant([[1.0, -2.0], [0.5, 3.0]])


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def dense(units, **more):
    return tf.layers.Dense(units, kernel_initializer=tf.constant_initializer(np.arange(2 * units) / 4), **more)


class Inner(tf.contrib.eager.Network):
    def __init__(self, name=None):
        super().__init__(name=name)
        self.first, self.second = self.track_layer(dense(2)), self.track_layer(dense(2, kernel_regularizer=tf.nn.l2_loss))

    def call(self, inputs):
        return self.second(self.first(inputs))


class TwoParts(tfe.Network):
    def __init__(self):
        super().__init__()
        self.parts = [self.track_layer(each) for each in (Inner(), Inner(), dense(1, name="top"))]

    def call(self, inputs):
        for part in self.parts:
            inputs = part(inputs)
        return inputs


net, twin = TwoParts(), TwoParts()
value, pairs = tf.contrib.eager.implicit_value_and_gradients(lambda: tf.reduce_sum(net(x)))()
print(net.name, rounded(value), [v.name for v in net.variables], rounded(net.losses), net.get_layer("top") is net.get_layer(index=2))
optimizer = tf.train.MomentumOptimizer(0.01, 0.5)
optimizer.apply_gradients(pairs)
print(rounded(net(x)), len(tf.contrib.eager.get_optimizer_variables(optimizer)))
saved = tf.contrib.eager.save_network_checkpoint(net, "./net", 3)
tf.contrib.eager.restore_network_checkpoint(twin, saved)
print(saved, tf.train.list_variables(saved)[:2], rounded(twin(x)), twin.variables[0].name)
with tf.variable_scope("outer"):
    steps = tf.contrib.eager.Sequential([dense(2), tf.nn.relu, tf.layers.Dropout(0.99), Inner("named")])
print(rounded(steps(x, training=False)), steps.name, [v.name for v in steps.trainable_variables])

w = tf.contrib.eager.Variable([1.0, 2.0], name="w")
saved = tf.contrib.eager.Saver([w]).save("./w", global_step=2)
with tf.contrib.eager.restore_variables_on_create(saved, lambda name: name[0]):
    print(saved, rounded(tfe.Variable([0.0, 0.0], name="w2").numpy()))
    try:
        tfe.Variable(0.0, name="other")
    except tf.errors.NotFoundError:
        print("not saved")
with tfe.restore_variables_on_create(saved):
    print(rounded(tf.get_variable("w", [2]).numpy()))
store = tf.contrib.eager.EagerVariableStore()
for _ in range(2):
    with store.as_default():
        tf.layers.dense(x, 1, name="stored", reuse=tf.AUTO_REUSE)
template = tf.contrib.eager.make_template("template", lambda: tf.get_variable("v", initializer=2.0))
print([v.name for v in store.trainable_variables()], template() is template())


class Largest(tf.contrib.eager.metrics.Metric):
    def build(self, values):
        self.best = self.add_variable("best", [], tf.float32, tf.constant_initializer(-9))

    def call(self, values):
        return self.best.assign(tf.maximum(self.best, tf.reduce_max(values)))

    def result(self):
        return tf.identity(self.best)


for metric, batch in [(tf.contrib.eager.metrics.Mean("a mean"), (x, x * x)), (Largest(), (x,)),
                      (tf.contrib.eager.metrics.Accuracy(), ([1, 2, 3], [1, 0, 3])),
                      (tf.contrib.eager.metrics.CategoricalAccuracy(), ([[1, 0], [1, 0]], x, [1.0, 3.0])),
                      (tf.contrib.eager.metrics.BinaryAccuracy(0.6), ([1, 0], x[:, 0]))]:
    metric(*batch)
    print(metric.name, rounded(metric.result()), [v.name for v in metric.variables], end=" ")
    metric.init_variables()
    print([rounded(v.numpy()) for v in metric.variables])
sparse, more = tf.contrib.eager.metrics.SparseAccuracy(), tfe.metrics.SparseAccuracy()
sparse([0, 0], x), more([0, 1], x), sparse.aggregate([more])
print(rounded(sparse.value()()), sparse.name, more.name)
with tf.Graph().as_default(), tf.Session() as sess:
    mean, fed = tfe.metrics.Mean(), tf.placeholder(tf.float32)
    update = mean(fed)
    sess.run(mean.init_variables())
    sess.run(update, {fed: [1, 2]}), sess.run(update, {fed: 6})
    print(sess.run(mean.result()), [v.name for v in tf.local_variables()])


class Note(tf.contrib.checkpoint.PythonStateWrapper):
    text = ""

    def _serialize(self):
        return self.text

    def _deserialize(self, string_value):
        self.text = tf.compat.as_str(string_value)


def holder():
    names = tf.contrib.checkpoint.UniqueNameTracker()
    names.track(tfe.Variable(1.0), "v"), names.track(tfe.Variable(2.0), "v")
    return tf.contrib.eager.Checkpoint(arrays=tf.contrib.checkpoint.NumpyState(), names=names, note=Note(), metric=sparse)


first, second = holder(), holder()
first.arrays.counts, first.note.text = np.arange(3), "kept"
saved = tf.contrib.checkpoint.CheckpointManager(first, "objects", 1).save()
second.restore(saved)
print(second.arrays.counts.tolist(), second.note.text, [name for name, _ in tf.train.list_variables(saved) if "VALUE" in name or "py_" in name])

kept = tf.contrib.eager.Checkpointable()
kept.row, kept.table = tf.contrib.checkpoint.List([w]), tf.contrib.checkpoint.Mapping(a=tfe.Variable(1.0))
kept.ignored, kept.inner = tf.contrib.checkpoint.NoDependency(tfe.Variable(2.0)), tf.contrib.checkpoint.Checkpointable()
saved = tfe.Checkpoint(kept=kept).save("./kept")
print([name for name, _ in tf.train.list_variables(saved) if "VALUE" in name], len(tf.contrib.checkpoint.list_objects(kept)),
      sorted(child.local_name for child in tf.contrib.checkpoint.object_metadata(saved).nodes[0].children),
      isinstance(kept, tf.contrib.checkpoint.CheckpointableBase))

owner = tf.contrib.checkpoint.Checkpointable()
with tf.variable_scope("owner") as owner.variable_scope, tf.contrib.checkpoint.capture_dependencies(owner):
    tf.get_variable("captured", initializer=1.0)
print([name for name, _ in tf.train.list_variables(tfe.Checkpoint(owner=owner).save("./owner")) if "owner" in name])


@tf.contrib.eager.run_all_tests_in_graph_and_eager_modes
class Twice(tf.test.TestCase):
    def test_mode(self):
        print(tf.executing_eagerly())

    @tf.contrib.eager.run_test_in_graph_and_eager_modes
    def mode(self):
        print(tf.executing_eagerly())


Twice("test_mode").test_mode(), Twice("mode").mode()


@tf.contrib.eager.custom_gradient
def blunt(t):
    return t * t, lambda upstream: upstream


with tf.contrib.eager.GradientTape() as tape:
    y = tf.contrib.eager.py_func(lambda t: t * 3, [blunt(w * 1)], tf.float32)
signed = tf.contrib.eager.defun(lambda t: t + w, [tf.contrib.eager.TensorSpec([None], tf.float32)])
print(rounded(tape.gradient(y, w)), rounded(signed(x[0])), rounded(tf.contrib.eager.function(tf.abs)(x[0])),
      rounded(tf.contrib.eager.value_and_gradients_function(lambda t: t * t)(3.0)[1]), rounded(tf.contrib.eager.gradients_function(lambda t: tf.exp(t))(0.0)),
      len(tf.contrib.eager.implicit_gradients(lambda: w * w)()), [int(n) for n in tf.contrib.eager.Iterator(tf.data.Dataset.range(2))])
print(tf.contrib.eager.executing_eagerly(), tf.contrib.eager.in_eager_mode(), tf.contrib.eager.num_gpus() >= 0, tf.contrib.eager.list_devices()[0],
      len({tf.contrib.eager.DEVICE_PLACEMENT_EXPLICIT, tf.contrib.eager.DEVICE_PLACEMENT_WARN}))
with tf.contrib.eager.execution_mode(tf.contrib.eager.ASYNC):
    total = tf.reduce_sum(x)
    tf.contrib.eager.async_wait(), tf.contrib.eager.async_clear_error()
tf.contrib.eager.set_execution_mode(tfe.SYNC)
print(rounded(total))


def outcome(value):
    try:
        return rounded(tf.log(value))
    except execution_callbacks.InfOrNanError as error:
        return type(error).__name__


with tf.contrib.eager.errstate(tf.contrib.eager.ExecutionCallback.RAISE):
    print(outcome(0.0), outcome(1.0), tf.contrib.eager.seterr()["inf_or_nan"].value)
for check in (tf.contrib.eager.inf_callback, tf.contrib.eager.nan_callback, tf.contrib.eager.inf_nan_callback):
    tf.contrib.eager.add_execution_callback(check)
    print(outcome(0.0), outcome(-1.0))
    tf.contrib.eager.clear_execution_callbacks()

step = tf.train.get_or_create_global_step()
writer = tf.contrib.summary.create_file_writer("logs", flush_millis=10000)
with writer.as_default():
    tf.contrib.summary.scalar("off by default", 1.0)
    print(bool(tf.contrib.summary.should_record_summaries()), isinstance(writer, tf.contrib.summary.SummaryWriter))
    with tf.contrib.summary.record_summaries_every_n_global_steps(2):
        for _ in range(3):
            tf.contrib.summary.scalar("loss", 0.5, family="train")
            step.assign_add(1)
    with tf.contrib.summary.always_record_summaries():
        sparse.result()
        tf.contrib.summary.histogram("h", x), tf.contrib.summary.image("i", tf.zeros([1, 2, 2, 1]))
        tf.contrib.summary.audio("a", tf.zeros([1, 4]), 8000.0, 1), tf.contrib.summary.generic("g", x, step=7)
        tf.contrib.summary.graph(tf.Graph())
        tf.contrib.summary.import_event(tf.Event(step=9, summary={"value": [{"tag": "imported"}]}).SerializeToString())
        with tf.contrib.summary.never_record_summaries():
            tf.contrib.summary.scalar("never", 1.0)
    tf.contrib.summary.flush()
with tf.Graph().as_default(), tf.Session() as sess:
    with tf.contrib.summary.create_summary_file_writer(tf.contrib.summary.eval_dir("logs")).as_default(), tf.contrib.summary.always_record_summaries():
        tf.contrib.summary.scalar("in_a_graph", 2.0, step=4)
        tf.train.get_or_create_global_step().initializer.run()
        tf.contrib.summary.initialize()
        sess.run(tf.contrib.summary.all_summary_ops()), sess.run(tf.contrib.summary.flush())
        print(len(tf.contrib.summary.summary_writer_initializer_op()))
for path in glob.glob("logs/events*") + glob.glob("logs/eval/events*"):
    print([(event.step, value.tag, rounded(value.simple_value)) for event in tf.train.summary_iterator(path) for value in event.summary.value])
