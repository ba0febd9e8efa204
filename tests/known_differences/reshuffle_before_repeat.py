"""1.13.1 ignored reshuffle_each_iteration=False directly before repeat."""
import tensorflow as tf

dataset = tf.data.Dataset.range(9).shuffle(9, seed=2, reshuffle_each_iteration=False).repeat(2).batch(9)
epoch = dataset.make_one_shot_iterator().get_next()
with tf.Session() as sess:
    print(sess.run(epoch).tolist() == sess.run(epoch).tolist())
