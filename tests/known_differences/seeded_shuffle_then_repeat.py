"""1.13.1 fused a shuffle with the repeat that directly follows it, and seeded the pair in another way."""
import tensorflow as tf

epoch = tf.data.Dataset.range(6).shuffle(6, seed=2).repeat(2).batch(6).make_one_shot_iterator().get_next()
with tf.Session() as sess:
    print([sess.run(epoch).tolist() for _ in range(2)])
