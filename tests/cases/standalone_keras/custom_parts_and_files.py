"""A program's own layers and optimizer, and the files that hold them."""
import importlib
import json
import pickle
import threading

import h5py
import numpy as np
import keras.backend as K
import keras.backend.tensorflow_backend as backend
import tensorflow as tf
from keras import initializers, layers, models, optimizers
from keras.applications.imagenet_utils import preprocess_input
from keras.engine.topology import Layer
from keras.legacy import interfaces
from keras.utils import multi_gpu_model
from keras.wrappers.scikit_learn import KerasRegressor

backend.set_session(tf.Session())
print(importlib.import_module("keras.layers.core").Dense is layers.Dense)
np.random.seed(1)


class Scale(Layer):
    def build(self, input_shape):
        print("build", input_shape)
        self.factor = self.add_weight((input_shape[-1],), initializer="uniform", name="factor")
        self.shift = K.zeros(input_shape[-1:], name="shift")
        self.unlisted = K.variable(2.0)
        self.trainable_weights += [self.shift]

    def call(self, x):
        return K.concatenate([x * self.factor + self.shift, x * self.unlisted])

    def compute_output_shape(self, input_shape):
        return input_shape[:-1] + (2 * input_shape[-1],)


class Sign(optimizers.Optimizer):
    @interfaces.legacy_get_updates_support
    def get_updates(self, loss, params):
        return [K.update_sub(p, 0.01 * K.sign(g)) for p, g in zip(params, self.get_gradients(loss, params))]


x = layers.Input(batch_shape=(None, 2))
scaled = Scale()(x)
halved = layers.Lambda(lambda t, by: K.abs(t) / by, output_shape=(4,), arguments={"by": 2})(scaled)
inner = models.Sequential([layers.Dense(4, input_dim=4), layers.BatchNormalization()])
model = models.Model(x, layers.Dense(1)(layers.add([scaled, inner(halved)])))
print([layer.name for layer in model.layers], scaled._keras_shape, len(model.layers[1].weights))
print(model.layers[-1].compute_output_shape((3, 4)), model.uses_learning_phase, model.count_params())
model.compile(Sign(clipnorm=100.0), "mae")
data = np.random.rand(4, 2), np.ones(4)
print(["%.4f" % model.train_on_batch(*data) for _ in range(2)])

model.save("whole.h5")
again = models.load_model("whole.h5", {"Scale": Scale, "Sign": Sign})
print(np.allclose(again.predict(data[0]), model.predict(data[0])), type(again.optimizer).__name__)
with h5py.File("whole.h5", "r") as file:
    print(sorted(file.attrs), sorted(file["model_weights/dense_2/dense_2"]))
    print(file["model_weights"].attrs["layer_names"].dtype)
print("kernel_initializer" in layers.SeparableConv2D(1, 1).get_config())
print(json.dumps(json.loads(inner.to_json()), sort_keys=True))
for copy in pickle.loads(pickle.dumps(inner)), models.clone_model(inner), models.model_from_yaml(inner.to_yaml()):
    print(type(copy).__name__, copy.output_shape, isinstance(copy, models.Model))
model.save_weights("weights")
wider = models.Sequential([layers.Dense(2, input_dim=4, name="dense_2", kernel_initializer="zeros")])
wider.load_weights("weights", by_name=True, skip_mismatch=True)
print(wider.get_weights()[0].sum())
model.layers.pop()
print(model.layers[-1].name)

graph = tf.get_default_graph()


def serve():
    with graph.as_default():
        print("thread", np.allclose(again.predict(data[0]), model.predict(data[0])))


thread = threading.Thread(target=serve)
thread.start()
thread.join()

plain = tf.Variable(3.0)
print(K.get_session().run(plain), K.eval(K.logsumexp(K.slice(K.ones((3,)), [0], [1]))))
print(initializers.serialize(initializers.get("he_uniform")) == initializers.serialize(initializers.he_uniform()))
print(initializers.Identity()((2, 4)).tolist(), preprocess_input(np.full((1, 1, 3), 255.0), mode="tf").tolist())
try:
    multi_gpu_model(model, 2)
except ValueError:
    print("one device")


def make():
    line = models.Sequential([layers.Dense(1, input_dim=2)])
    line.compile("sgd", "mse")
    return line


estimator = KerasRegressor(make, epochs=2, verbose=0)
estimator.fit(*data)
print("%.4f" % estimator.score(*data))
