"""A layer gets `training` from its caller alone, and otherwise asks for the learning phase."""
import numpy as np
import tensorflow as tf

keras = tf.keras
K, layers = keras.backend, keras.layers
x = np.arange(8, dtype="float32").reshape(4, 2)


def show(title, *values):
    print(title, [np.round(np.asarray(each, float), 3).tolist() for each in values])


def step_and_test(model):
    model.compile(tf.train.GradientDescentOptimizer(0.0), "mse")
    return model.train_on_batch(x, x), model.test_on_batch(x, x)


class Forgetful(keras.Model):
    def __init__(self):
        super(Forgetful, self).__init__()
        self.normalize = layers.BatchNormalization()

    def call(self, inputs, training=None):
        return self.normalize(inputs)


class Branching(Forgetful):
    def call(self, inputs, training=False):
        if training:
            inputs = inputs + 100
        return self.normalize(inputs, training=training) + inputs


class Doubles(layers.Layer):
    def call(self, inputs, training=True):
        return inputs * 2 if training else inputs


show("not passed on", K.eval(Forgetful()(tf.constant(x), training=True))[0])
show("the phase reaches it", *step_and_test(Forgetful()))
show("a step passes None", *step_and_test(Branching()))

scale = layers.Dense(2, kernel_initializer="identity")
by_phase = layers.Lambda(lambda v: v * tf.cast(K.learning_phase(), "float32"), input_shape=(2,))
show("asked for", *step_and_test(keras.Sequential([by_phase, scale])))
show("own default", keras.Sequential([Doubles(input_shape=(2,))]).predict(x)[1])
doubles = layers.Lambda(lambda v, training=True: v * 2 if training else v, input_shape=(2,))
show("in a Lambda", keras.Sequential([doubles]).predict(x)[1])

given = layers.Input((2,))
nested = keras.Model(given, keras.Sequential([layers.BatchNormalization(input_shape=(2,))])(given))
show("a network passes it", *(K.eval(nested(tf.constant(x), training=flag))[0] for flag in (False, True)))
show("in a step too", step_and_test(nested)[0])

K.set_learning_phase(0)
show("the phase is no argument", K.eval(Doubles()(tf.constant(x)))[1])
