"""1.13.1 restored a reinitializable iterator that had not been initialized."""
import tensorflow as tf

iterator = tf.data.Iterator.from_structure(tf.int64, [])
start, element = iterator.make_initializer(tf.data.Dataset.range(9)), iterator.get_next()
saver = tf.train.Saver([tf.data.experimental.make_saveable_from_iterator(iterator)])
with tf.Session() as sess:
    sess.run(start)
    sess.run(element)
    saver.save(sess, "./it")
with tf.Session() as sess:
    try:
        saver.restore(sess, "./it")
        print(sess.run(element))
    except tf.errors.OpError as error:
        print("refused", type(error).__name__)
