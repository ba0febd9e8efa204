"""Parallel stages report no statistics about their calls."""
import tensorflow as tf

aggregator = tf.data.experimental.StatsAggregator()
options = tf.data.Options()
options.experimental_stats = tf.data.experimental.StatsOptions()
options.experimental_stats.aggregator = aggregator
dataset = tf.data.Dataset.range(8).map(tf.square, num_parallel_calls=2).with_options(options)
iterator = dataset.make_initializable_iterator()
with tf.Session() as sess:
    sess.run(iterator.initializer)
    sess.run(iterator.get_next())
    summary = tf.Summary.FromString(sess.run(aggregator.get_summary()))
print(sorted(each.tag for each in summary.value if "parallel_calls" in each.tag))
