"""A StatsAggregator counts the elements of stages before and after the options that name it."""

import tensorflow as tf
from tensorflow.python.data.experimental.ops import stats_ops

experimental = tf.data.experimental
aggregator = experimental.StatsAggregator()
options = tf.data.Options()
options.experimental_stats = experimental.StatsOptions()
options.experimental_stats.aggregator = aggregator
dataset = tf.data.Dataset.range(12).apply(experimental.latency_stats("records"))
dataset = dataset.with_options(options).map(tf.square).batch(4)
iterator = dataset.apply(experimental.latency_stats("batches")).make_initializable_iterator()
batch = iterator.get_next()
with tf.Session() as session:
    session.run(iterator.initializer)
    print([session.run(batch).tolist() for _ in range(3)])
    summary = tf.Summary.FromString(session.run(aggregator.get_summary()))
print([(each.tag, each.histo.num) for each in summary.value if each.tag == "batches"])
print([(each.tag, each.histo.num) for each in summary.value if each.tag == "records"])

sizes = experimental.StatsAggregator()
dataset = tf.data.Dataset.range(30).apply(stats_ops.bytes_produced_stats("bytes"))
iterator = dataset.apply(stats_ops.set_stats_aggregator(sizes)).make_initializable_iterator()
with tf.Session() as session:
    session.run(iterator.initializer)
    session.run([iterator.get_next() for _ in range(3)])
    print(tf.Summary.FromString(session.run(sizes.get_summary())).value[0].histo.sum)
