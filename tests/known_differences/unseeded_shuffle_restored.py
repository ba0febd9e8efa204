"""An unseeded shuffle that is saved before its first element restores to another order."""
import tensorflow as tf

def order(prepare):
    with tf.Graph().as_default(), tf.Session() as sess:
        iterator = tf.data.Dataset.range(50).shuffle(50).repeat(2).make_initializable_iterator()
        element = iterator.get_next()
        sess.run(iterator.initializer)
        prepare(tf.train.Saver([tf.data.experimental.make_saveable_from_iterator(iterator)]), sess)
        return [sess.run(element) for _ in range(100)]


print(order(lambda saver, sess: saver.save(sess, "./it")) == order(lambda saver, sess: saver.restore(sess, "./it")))
