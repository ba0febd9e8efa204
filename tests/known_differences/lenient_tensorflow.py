"""Today's TensorFlow accepts some things that 1.13.1 refused."""
import tensorflow as tf

table = tf.contrib.lookup.HashTable(tf.contrib.lookup.KeyValueTensorInitializer(["a"], [1]), 0)
with tf.Session() as sess:
    sess.run(table.initializer)
    try:
        sess.run(table.initializer)
    except tf.errors.OpError as error:
        print("second initialization", type(error).__name__)
    try:
        print(sess.run(tf.decode_csv("+1", [[0]])))
    except tf.errors.OpError as error:
        print("plus sign", type(error).__name__)
try:
    tf.data.Dataset.range(3).map(lambda x: x if x > 0 else -x)
except TypeError as error:
    print("if on a tensor", type(error).__name__)
