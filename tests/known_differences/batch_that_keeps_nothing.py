"""In 1.13.1 a batch that kept no input never saw the end of its data."""
import tensorflow as tf

number = tf.train.limit_epochs(tf.constant(1), 3)
batch = tf.train.maybe_batch([number], False, 2)
with tf.Session() as sess:
    sess.run(tf.local_variables_initializer())
    coord = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(sess, coord)
    try:
        sess.run(batch, options=tf.RunOptions(timeout_in_ms=3000))
    except tf.errors.OpError as error:
        print(type(error).__name__)
    coord.request_stop()
    coord.join(threads)
