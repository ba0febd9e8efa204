"""The tags of a dataset's statistics carry the prefix and the kind of stage."""
import tensorflow as tf

for prefix in ["", "train"]:
    options = tf.data.Options()
    options.experimental_stats = tf.data.experimental.StatsOptions()
    options.experimental_stats.aggregator = aggregator = tf.data.experimental.StatsAggregator()
    options.experimental_stats.prefix = prefix
    numbers = tf.data.Dataset.range(6).filter(lambda n: n > 1).prefetch(1)
    numbers = numbers.apply(tf.data.experimental.latency_stats("wait")).with_options(options)
    iterator = numbers.make_initializable_iterator()
    number, summary = iterator.get_next(), aggregator.get_summary()
    with tf.Session() as session:
        session.run(iterator.initializer)
        print([int(session.run(number)) for _ in range(3)], summary.shape)
        tags = [value.tag for value in tf.Summary.FromString(session.run(summary)).value]
    print(sorted(tag for tag in tags if "execution_time" not in tag))
