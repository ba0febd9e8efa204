"""Without prefetch, an element is computed when it is asked for, with that moment's variables."""
import time

import tensorflow as tf

Dataset, made = tf.data.Dataset, []


def count():
    for n in range(100):
        made.append(n)
        yield n


scale = tf.get_variable("scale", initializer=tf.constant(1, tf.int64), use_resource=True)
frozen = tf.Variable(1, dtype=tf.int64)
generated = Dataset.from_generator(count, tf.int64).batch(2).make_one_shot_iterator().get_next()
iterator = Dataset.range(1, 50).map(lambda n: (n * scale, n * frozen)).batch(2).make_initializable_iterator()
scaled = iterator.get_next()
shared = tf.data.Iterator.from_structure(tf.int64, [None])
reinitialised = shared.get_next()
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run([iterator.initializer, shared.make_initializer(Dataset.range(1, 50).map(lambda n: n * scale).batch(2))])
    for factor in (10, 100, 1000):
        print(sess.run(generated).tolist(), [part.tolist() for part in sess.run(scaled)], sess.run(reinitialised).tolist())
        time.sleep(0.1)
        print("generated so far", len(made))
        sess.run([scale.assign(factor), frozen.assign(factor)])
