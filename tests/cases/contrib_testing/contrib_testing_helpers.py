"""The helpers with which libraries test their summaries and checkpoints."""
import tensorflow as tf
from absl import flags
from tensorflow.core.protobuf import config_pb2

flags.FLAGS(["program"])
testing = tf.contrib.testing


class Checker(tf.test.TestCase):
    def runTest(self):
        pass


def outcome(check, *args, **kwargs):
    try:
        check(*args, **kwargs)
    except (AssertionError, ValueError) as error:
        return type(error).__name__
    return "holds"


step = tf.train.get_or_create_global_step()
advance = tf.assign_add(step, 1)
summary = tf.summary.scalar("twice", 2 * advance)


def train(folder):
    hook = tf.train.SummarySaverHook(save_steps=1, output_dir=folder, summary_op=summary)
    with tf.train.SingularMonitoredSession([hook]) as session:
        session.run(advance)
        session.run(advance)
    return tf.summary.FileWriterCache.get(folder)


testing.FakeSummaryWriter.install()
print(outcome(testing.FakeSummaryWriter.install))
fake = train("fake")
testing.FakeSummaryWriter.uninstall()
print(outcome(testing.FakeSummaryWriter.uninstall), sorted(map(int, fake.summaries)))
for value in (2.0, 3.0):
    print(outcome(fake.assert_summaries, Checker(), "fake", expected_summaries={1: {"twice": value}}))
print(outcome(fake.add_graph, None, -1))

tf.get_default_graph()._unsafe_unfinalize()
train("real").flush()
print(testing.latest_event_file("fake"), testing.latest_event_file("real").startswith("real/events."))
print(len(testing.latest_summaries("real")), testing.simple_values_from_events(testing.latest_events("real"), ["twice"]))
parsed = testing.to_summary_proto(testing.latest_summaries("real")[0].summary.SerializeToString())
for tags, values in [(["twice"], {"twice": 2.001}), (["twice"], {"twice": 3}), (["other"], {})]:
    print(outcome(testing.assert_summary, tags, values, parsed))
print(outcome(Checker().assertArrayNear, [1.0, 2.0], tf.Session().run(tf.constant([[1.0], [2.0]])), 0.1))
print(config_pb2.RPCOptions(use_rpc_for_inprocess_master=True).use_rpc_for_inprocess_master)

with tf.Graph().as_default(), tf.Session() as session:
    holder = tf.contrib.checkpoint.Checkpointable()
    holder.value = tf.Variable(5.0, use_resource=True)
    saver = tf.contrib.eager.CheckpointableSaver(holder)
    session.run(holder.value.initializer)
    path = saver.save("./held", 3)
    session.run(holder.value.assign(0.0))
    saver.restore(path).assert_consumed().run_restore_ops()
    print(path, session.run(holder.value))
