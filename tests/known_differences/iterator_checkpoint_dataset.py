"""1.13.1 saved the dataset with the iterator, and restored it over the one in the code."""
import numpy as np
import tensorflow as tf

def last_value(scale, prepare):
    with tf.Graph().as_default(), tf.Session() as sess:
        iterator = tf.data.Dataset.from_tensor_slices(np.arange(999) * scale).make_initializable_iterator()
        element = iterator.get_next()
        sess.run(iterator.initializer)
        prepare(tf.train.Saver([tf.data.experimental.make_saveable_from_iterator(iterator)]), sess)
        return [sess.run(element) for _ in range(500)][-1]


print(last_value(1, lambda saver, sess: saver.save(sess, "./it")))
print(last_value(10, lambda saver, sess: saver.restore(sess, "./it")))
