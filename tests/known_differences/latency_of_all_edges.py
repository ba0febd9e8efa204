"""The option latency_all_edges adds no statistics."""
import tensorflow as tf

aggregator = tf.data.experimental.StatsAggregator()
options = tf.data.Options()
options.experimental_stats = tf.data.experimental.StatsOptions()
options.experimental_stats.aggregator = aggregator
options.experimental_stats.latency_all_edges = True
iterator = tf.data.Dataset.range(8).map(tf.square).with_options(options).make_initializable_iterator()
with tf.Session() as sess:
    sess.run(iterator.initializer)
    sess.run(iterator.get_next())
    summary = tf.Summary.FromString(sess.run(aggregator.get_summary()))
print(any("record_latency" in each.tag for each in summary.value))
