"""Frozen layers, shared layers and datasets, in Keras models that are part of a graph."""
import numpy as np
import tensorflow as tf

keras = tf.keras
layers = keras.layers
keras.backend.set_session(tf.Session())
x = np.arange(12, dtype="float32").reshape(12, 1)
still = tf.train.GradientDescentOptimizer(0.0)


def show(title, value):
    print(title, np.round(np.asarray(value, float), 3).tolist())


def dense(units=1, **settings):
    return layers.Dense(units, kernel_initializer="ones", **settings)


frozen, thawed = dense(trainable=False, name="frozen"), dense(name="thawed")
thawed(frozen(tf.placeholder(tf.float32, [None, 1])))
print([each.name for each in tf.trainable_variables()])

critic = keras.Sequential([layers.BatchNormalization(input_shape=(1,))])
critic.compile("sgd", "mse")
critic.trainable = False
print("updates", len(critic.updates))
critic.train_on_batch(x, x)
show("frozen after compile", critic.get_weights())
whole = keras.Sequential([dense(input_shape=(1,)), critic])
whole.compile(still, "mse")
whole.train_on_batch(x, x)
show("inside another", critic.get_weights())

shared = layers.BatchNormalization(activity_regularizer=keras.regularizers.l2(1.0))
given = layers.Input((1,))
first = keras.Model(given, shared(given))
shared(layers.Input((1,)))
print("shared", len(first.losses), len(first.updates), len(shared.losses), len(shared.updates))

model = keras.Model(given, [dense(name="a")(given), tf.layers.Dense(1, kernel_initializer="ones", name="b")(given)])
model.add_metric(keras.metrics.Mean(name="seen")(given))
model.add_metric(tf.reduce_max(given), name="largest", aggregation="mean")
model.add_loss(1000 * tf.reduce_sum(model.weights[0]))
model.add_loss(tf.reduce_mean(given))
model.compile(still, "mse")
print(model.metrics_names, len(model.layers))
show("two outputs", model.evaluate(x, [x * 0, x * 3], 5, 0))

model = keras.Sequential([dense(3, input_shape=(1,))])
accuracy = keras.metrics.SparseCategoricalAccuracy()
model.compile("sgd", tf.losses.sparse_softmax_cross_entropy, weighted_metrics=[accuracy])
show("classes", model.evaluate(x, np.arange(12) % 3, verbose=0))
show("left in the metric", keras.backend.eval(accuracy.count))
model.save("model.h5")
known = {"sparse_softmax_cross_entropy": tf.losses.sparse_softmax_cross_entropy}
print(keras.models.load_model("model.h5", known).metrics_names)


class Counts(keras.callbacks.Callback):
    def set_model(self, model):
        print("slots", len(model.optimizer.weights))


model = keras.Sequential([dense(input_shape=(1,))])
model.compile(keras.optimizers.SGD(0.0), "mae")
model.fit_generator(((x, x) for _ in range(9)), 1, verbose=0, callbacks=[Counts()], workers=0)
train, held_out = (tf.data.Dataset.from_tensor_slices((x, x * k)).batch(2).repeat() for k in (0, 2))
for _ in range(2):
    done = model.fit(train, steps_per_epoch=1, epochs=3, validation_data=held_out, validation_steps=2, verbose=0)
    show("validation goes on", done.history["val_loss"])
    tf.get_default_graph().finalize()
