"""1.13.1 stored an iterator's position under another key."""
import tensorflow as tf

iterator = tf.data.Dataset.range(3).make_one_shot_iterator()
saver = tf.train.Saver([tf.data.experimental.make_saveable_from_iterator(iterator)])
with tf.Session() as sess:
    print([key for key, _ in tf.train.list_variables(saver.save(sess, "./position"))])
