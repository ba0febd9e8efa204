"""Stock layers and functions whose masks, penalties or arguments Keras has since changed."""
import numpy as np
import tensorflow as tf

keras = tf.keras
K, layers = keras.backend, keras.layers
ids = np.array([[1, 2, 0], [3, 0, 0], [1, 1, 1]])
x = np.linspace(0, 1, 24, dtype="float32").reshape(4, 3, 2)


def show(title, *values):
    print(title, [np.round(np.asarray(each, float), 3).tolist() for each in values])


def model_of(*parts):
    model = keras.Sequential(list(parts))
    numbers = np.random.RandomState(1)
    model.set_weights([numbers.uniform(0.1, 0.6, each.shape) for each in model.get_weights()])
    model.compile(tf.train.GradientDescentOptimizer(0.0), "mse")
    return model


def words():
    return layers.Embedding(4, 2, mask_zero=True, input_length=3)


show("Softmax", model_of(words(), layers.Softmax()).predict(ids)[1])
show("Bidirectional", model_of(words(), layers.Bidirectional(layers.SimpleRNN(1))).predict(ids))
show("masked loss", model_of(words(), layers.Dense(1)).test_on_batch(ids, np.ones((3, 3, 1))))
penalty = keras.regularizers.l2(1.0)
each_step = layers.TimeDistributed(layers.Dense(2, activity_regularizer=penalty), input_shape=(3, 2))
both_ways = layers.Bidirectional(layers.LSTM(1, activity_regularizer=penalty), input_shape=(3, 2))
show("penalties", model_of(each_step).test_on_batch(x, x), model_of(both_ways).test_on_batch(x, x[:, 0]))

inner = layers.Dense(1, kernel_initializer="ones")
inner(tf.ones([1, 2]))
for function in (lambda v: inner(v), inner):
    model = model_of(layers.Lambda(function, input_shape=(3, 2)))
    show("Lambda", len(model.weights), model.predict(x)[0])
print([layers.RepeatVector(n)(tf.ones([1, 3])).shape.as_list() for n in (np.int64(2), tf.Dimension(4))])
show("ReLU", K.eval(layers.ReLU(threshold=-1.0)(tf.constant([[-2.0, -0.5, 1.0]]))) + 1)
show("softmax", K.eval(K.softmax(tf.constant([1.0, 2.0]))))
show("one target", K.eval(K.categorical_crossentropy(tf.ones([1, 1]), tf.constant([[0.2, 0.8]]))))
print(len(keras.Sequential([layers.Dense(1, name="same"), layers.Dense(1, name="same")]).layers))


class Pair(layers.Layer):
    def call(self, inputs):
        return inputs + 1, inputs + 2


given, pair = layers.Input((2,), name="given"), Pair()
print(len(pair(given) + [given]))
node = pair.inbound_nodes[0]
print([layer.name for layer in node.inbound_layers], node.node_indices, node.tensor_indices)
print([each["class_name"] for each in model_of(layers.Dense(1, input_dim=1)).get_config()["layers"]])
