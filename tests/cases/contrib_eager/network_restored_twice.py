"""Of two restorations that wait for one variable, the later wins, whichever network got it."""
import tensorflow as tf

tf.enable_eager_execution()
tfe = tf.contrib.eager


class Inner(tfe.Network):
    def __init__(self):
        super(Inner, self).__init__()
        self.dense = self.track_layer(tf.layers.Dense(1, use_bias=False))

    def call(self, x):
        return self.dense(x)


class Outer(tfe.Network):
    def __init__(self):
        super(Outer, self).__init__()
        self.inner = self.track_layer(Inner())

    def call(self, x):
        return self.inner(x)


def saved(network, value, path):
    network(tf.ones([1, 1]))
    network.variables[0].assign([[value]])
    return tfe.save_network_checkpoint(network, path)


whole, part = saved(Outer(), 1.0, "./whole"), saved(Inner(), 2.0, "./part")
for step in (1, -1):
    network = Outer()
    for target, path in [(network, whole), (network.inner, part)][::step]:
        tfe.restore_network_checkpoint(target, path)
    print(network(tf.ones([1, 1])).numpy().tolist())
