"""1.13.1 did not pass a MixtureSameFamily's seed on to its components."""
import tensorflow as tf

def draw():
    with tf.Graph().as_default(), tf.Session() as sess:
        tfd = tf.contrib.distributions
        mixture = tfd.MixtureSameFamily(tfd.Categorical([0., 0.]), tfd.Normal([-5., 5.], [1., 1.]))
        return sess.run(mixture.sample(6, seed=3)).tolist()


print(draw() == draw())
