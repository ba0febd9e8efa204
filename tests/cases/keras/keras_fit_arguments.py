"""What `fit` and its kin make of lists, weights, steps and iterators, and what callbacks hear."""
import json

import numpy as np
import tensorflow as tf

keras = tf.keras
x = np.arange(12, dtype="float32").reshape(12, 1)
zeros = x * 0


def show(title, value):
    def plain(each):
        if isinstance(each, dict):
            return {key: plain(each[key]) for key in sorted(each)}
        return np.round(np.asarray(each, float), 3).tolist()

    print(title, plain(value))


def compiled(model, loss="mae", **settings):
    model.compile(tf.train.GradientDescentOptimizer(0.0), loss, **settings)
    return model


def dense(units=1, **settings):
    return keras.layers.Dense(units, kernel_initializer="ones", **settings)


def copying(**settings):
    return compiled(keras.Sequential([dense(input_shape=(1,))]), **settings)


class Copying(keras.Model):
    def __init__(self):
        super(Copying, self).__init__()
        self.dense = dense()

    def call(self, inputs):
        return self.dense(inputs)


def batches(size=2, factor=0):
    return tf.data.Dataset.from_tensor_slices((x, x * factor)).batch(size)


model = copying(metrics=["mse"], weighted_metrics=["mae"])
print(model.metrics_names)
show("lists", model.train_on_batch([1, 2], [0, 0]))
show("lists", model.predict_on_batch([1, 2]))
show("lists", model.evaluate(x[:, 0], list(range(12, 0, -1)), verbose=0))
show("a batch alone", model.test_on_batch(x[:2], zeros[:2]))
print("each step takes all", model.predict(x, steps=2).shape)
show("each batch counts the same", model.evaluate(batches(5), steps=3, verbose=0))

model, iterator = compiled(Copying()), batches().make_one_shot_iterator()
for source in (iterator, iterator, batches(factor=3).make_one_shot_iterator()):
    show("iterators", model.evaluate(source, steps=2, verbose=0))

model = keras.Sequential([dense(2, input_shape=(1,), activation="softmax")])
compiled(model, "sparse_categorical_crossentropy", weighted_metrics=["acc"])
labels, by_class = np.arange(12) % 2, {0: 1.0, 1: 3.0}
for weights in [{"class_weight": by_class}, {"class_weight": by_class, "sample_weight": x[:, 0]}, {"class_weight": "auto"}]:
    show("weights", model.fit(x, labels, 5, verbose=0, shuffle=False, **weights).history)


class Listener(keras.callbacks.Callback):
    def on_train_begin(self, logs=None):
        print([self.params[key] for key in ("batch_size", "samples", "do_validation", "metrics")])

    def on_batch_end(self, batch, logs=None):
        show("batch", logs)


callbacks = [Listener(), keras.callbacks.CSVLogger("log.csv")]
history = copying().fit(x, zeros, 7, verbose=0, shuffle=False, callbacks=callbacks).history
print(json.dumps(history), open("log.csv").read().split())
fixed = compiled(keras.Sequential([dense(batch_input_shape=(6, 1))]))
fixed.fit(x, zeros, verbose=0, shuffle=False, callbacks=[Listener()], validation_data=(x, x))
