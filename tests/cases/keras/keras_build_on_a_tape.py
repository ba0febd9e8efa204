"""Under eager execution a tape records what a layer computes in `build`, and `call` gets no extra keyword."""
import tensorflow as tf

tf.enable_eager_execution()


class Scaled(tf.keras.layers.Layer):
    def build(self, shape):
        self.root = self.add_weight("root", [], initializer=tf.constant_initializer(3.0))
        self.scale = self.root * self.root

    def call(self, x, **kwargs):
        print(sorted(kwargs.items()))
        return self.scale * x


layer = Scaled()
with tf.GradientTape() as tape:
    y = layer(tf.constant(2.0))
print(float(tape.gradient(y, layer.root)))
layer(y, training=True)
