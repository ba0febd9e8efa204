"""tf.keras of 1.13: each optimizer's steps, the history's keys, callbacks, and every way to save."""
import contextlib
import io
import json
import os

import h5py
import numpy as np
import tensorflow as tf

keras = tf.keras
K, L, C, O = keras.backend, keras.layers, keras.callbacks, keras.optimizers
rng = np.random.RandomState(0)
x, labels = rng.randn(10, 3).astype("float32"), np.arange(10) % 2
y = keras.utils.to_categorical(labels)
QUIET = dict(verbose=0, shuffle=False, batch_size=4)


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def logged(history):
    return [(key, rounded(values)) for key, values in sorted(history.history.items())]


def classifier(*middle):
    K.clear_session()
    model = keras.Sequential([L.Dense(3, "tanh", input_dim=3)] + [make() for make in middle] + [L.Dense(2, "softmax")])
    draw = np.random.RandomState(1)
    model.set_weights([draw.uniform(-1, 1, w.shape) if w.ndim > 1 else w for w in model.get_weights()])
    return model


class Signed(O.Optimizer):
    def get_updates(self, loss, params):
        self.weights = [K.variable(0.0)]
        steps = [K.update_sub(p, 0.1 * K.sign(g)) for p, g in zip(params, self.get_gradients(loss, params))]
        return steps + [K.update_add(self.weights[0], 1.0)]


for make in [
    lambda: "sgd", lambda: "rmsprop", lambda: "adagrad", lambda: "adadelta", lambda: "adam",
    lambda: O.SGD(0.1, 0.9, 0.0, True), lambda: O.RMSprop(0.01, 0.8, 0.1), O.Adagrad, O.Adadelta,
    lambda: O.Adam(0.1, amsgrad=True, clipnorm=0.1), lambda: O.SGD(clipvalue=0.01), Signed,
    lambda: tf.train.AdamOptimizer(0.1), lambda: O.deserialize(O.serialize(O.get("adam"))),
]:
    model = classifier()
    model.compile(make(), "categorical_crossentropy")
    print(type(model.optimizer).__name__, logged(model.fit(x, y, epochs=3, **QUIET)))
print(sorted(model.optimizer.get_config()), [w.name for w in model.optimizer.weights][:2])
# These read the step's number while they count it, so that 1.13.1's own results vary.
for make in [lambda: "adamax", O.Adamax, lambda: "nadam", O.Nadam]:
    model = classifier()
    model.compile(make(), "categorical_crossentropy")
    losses = model.fit(x, y, epochs=3, **QUIET).history["loss"]
    print(rounded(K.get_value(model.optimizer.lr)), 0.58 < losses[2] < 0.6)
model = classifier()
model.compile(Signed(), "categorical_crossentropy")
model.train_on_batch(x, y)
model.save("custom.h5")
print(rounded(keras.models.load_model("custom.h5", {"Signed": Signed}).optimizer.get_weights()))

model = classifier(L.BatchNormalization, lambda: L.Dense(2, kernel_regularizer="l2", activity_regularizer="l1"))
model.compile("adam", "categorical_crossentropy", ["accuracy", "mse", "ce", keras.metrics.top_k_categorical_accuracy],
              weighted_metrics=["acc"])
print(model.metrics_names, [target.name for target in model.targets])
print(logged(model.fit(x, y, epochs=2, validation_split=0.2, class_weight={0: 1.0, 1: 3.0}, **QUIET)))
print(rounded(model.evaluate(x, y, 4, 0, np.arange(10.0))), rounded(model.test_on_batch(x, y)))
model.compile("adam", "categorical_crossentropy", ["accuracy", "mse"], weighted_metrics=["ce"])
print(rounded(model.train_on_batch(x, y, sample_weight=labels * 2.0)), rounded(model.predict_on_batch(x[:1])))
print(rounded(model.evaluate(x, y, None, 0, None, None, 10, 1, False)[0]), model.predict_classes(x, 3).tolist())

for path in ["model.h5", "model.keras", "no extension", "model.weights.h5"]:
    model.save(path, True, True)
    with h5py.File(path, "r") as saved:
        print(path, sorted(saved), json.loads(saved.attrs["training_config"])["optimizer_config"]["class_name"])
for path in ["w.h5", "w.keras", "w.weights.h5", "w.hdf5", "w.ckpt"]:
    model.save_weights(path)
    print(path, h5py.is_hdf5(path))
print([name for name, _ in tf.train.list_variables("w.ckpt") if "VARIABLE_VALUE" in name])
for path in ["model.h5", "model.keras", "no extension", "model.weights.h5"]:
    K.clear_session()
    again = keras.models.load_model(path)
    print(rounded([again.train_on_batch(x, y)[0] for _ in range(3)]), again.metrics_names[:4])
for path in ["w.keras", "w.weights.h5", "w.ckpt", "model.keras", "no extension"]:
    again = classifier(L.BatchNormalization, lambda: L.Dense(2))
    again.load_weights(path)
    print(rounded(again.predict(x[:1])))
again = classifier(L.BatchNormalization, lambda: L.Dense(2, name="fresh", kernel_initializer="ones"))
again.layers[-1]._name = "other"
again.load_weights("w.h5", True)
print(rounded(again.predict(x[:1])))
keras.models.save_model(again, "bare.h5", True, False)
print(keras.models.clone_model(keras.models.load_model("bare.h5", None, False)).count_params(),
      keras.models.model_from_config({"class_name": "Sequential", "config": again.get_config()}).count_params())

model = classifier()
model.compile(O.SGD(0.5), "sparse_categorical_crossentropy", ["accuracy"])
seen = []
history = model.fit(x, labels, epochs=9, validation_data=(x, 1 - labels), callbacks=[
    C.ModelCheckpoint("best-{epoch}-{val_acc:.1f}.hdf5", "acc", 0, True, False, "max", 2), C.CSVLogger("log.csv"),
    C.ModelCheckpoint("last.keras"), C.EarlyStopping(patience=3), C.ReduceLROnPlateau(patience=1, factor=0.5),
    C.TerminateOnNaN(), C.TensorBoard("board", histogram_freq=1, batch_size=4, write_grads=True), C.History(),
    C.LambdaCallback(on_batch_end=lambda batch, logs: seen.append((sorted(logs), float(logs["loss"])))),
], **QUIET)
print(logged(history), seen[0][0], rounded([loss for _, loss in seen[:4]]))
print(sorted(name for name in os.listdir(".") if name.startswith("best")), open("log.csv").readline().strip(),
      h5py.is_hdf5("last.keras"))
events = [event for file in tf.gfile.Glob("board/events*") for event in tf.train.summary_iterator(file)]
print(sorted({value.tag for event in events for value in event.summary.value}))


class Peek(C.Callback):
    def on_epoch_end(self, epoch, logs=None):
        print(epoch, sorted(logs), rounded(K.eval(self.model.optimizer.lr)), self.params["metrics"], self.params["samples"])


model.fit(x, labels, epochs=2, callbacks=[C.LearningRateScheduler(lambda epoch: 0.1 ** epoch), Peek()], **QUIET)


class Batches(keras.utils.Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return x[5 * index:5 * index + 5], labels[5 * index:5 * index + 5]


with contextlib.redirect_stdout(io.StringIO()):  # 1.13.1 shows the validation's progress
    history = model.fit_generator(Batches(), 2, 2, 0, None, Batches(), 2, shuffle=False)
print(logged(history))
print(rounded(model.evaluate_generator(Batches(), 2, 10, 1)), model.predict_generator(Batches(), 2, 10, 1).shape)
rows = tf.data.Dataset.from_tensor_slices((x, labels)).batch(5).repeat()
print(logged(model.fit(rows, steps_per_epoch=2, epochs=2, verbose=0, validation_data=rows.skip(1), validation_steps=2)))
print(rounded(model.evaluate(rows.make_one_shot_iterator(), steps=2, verbose=0)), model.predict(rows, steps=1).shape)

K.clear_session()
words, extra = L.Input((3,), name="words"), L.Input((3,), name="extra")
steps = L.SimpleRNN(2, return_sequences=True)(L.Embedding(4, 2, mask_zero=True)(words))
two = keras.Model([words, extra], [L.Dense(2, "softmax", name="tag")(steps), L.Dense(1, "sigmoid", name="score")(extra)])
two.set_weights([np.random.RandomState(2).uniform(-1, 1, w.shape) for w in two.get_weights()])
two.compile("sgd", {"tag": "sparse_categorical_crossentropy", "score": "binary_crossentropy"}, ["acc"], [1.0, 0.5])
ids = np.random.RandomState(3).randint(0, 4, (10, 3))
print(two.name, logged(two.fit({"words": ids, "extra": x}, [ids[..., None] % 2, labels], epochs=2, **QUIET)))
print("SimpleRNN" in two.to_yaml(), isinstance(two, keras.models.Model))
print(two.layers[0].output_shape, two.layers[0].input_shape)


class Times(L.Layer):
    def __init__(self, factor, **kwargs):
        super(Times, self).__init__(**kwargs)
        self.factor = factor

    def call(self, inputs):
        return inputs * self.factor


base = classifier(L.BatchNormalization)
base.layers[0].trainable = False
tuned = keras.Sequential([base, Times(2.0), L.Dense(1, kernel_initializer="ones")])
for base.trainable in (False, True):
    tuned.compile("sgd", "mse")
    print([layer.trainable for layer in base.layers], len(tuned.trainable_weights), logged(tuned.fit(x, labels, **QUIET)),
          rounded(base.layers[1].get_weights()[2]))
tuned.save("tuned.h5")


def build(units=1):
    model = classifier()
    model.compile("sgd", "categorical_crossentropy", ["accuracy"])
    return model


def build_regressor():
    model = keras.Sequential([L.Dense(1, input_dim=3, kernel_initializer="ones")])
    model.compile("sgd", "mse")
    return model


wrapped = keras.wrappers.scikit_learn.KerasClassifier(build, units=2, epochs=2, **QUIET)
names = np.array(["no", "yes"])[labels]
wrapped.set_params(epochs=3).fit(x, names)
print(wrapped.predict(x[:3]).tolist(), rounded(wrapped.predict_proba(x[:1])), rounded(wrapped.score(x, names)),
      sorted(wrapped.get_params()))
wrapped = keras.wrappers.scikit_learn.KerasRegressor(build_regressor, **QUIET)
wrapped.fit(x, labels)
print(rounded(wrapped.predict(x[:2])), rounded(wrapped.score(x, labels)))

with h5py.File("table.h5", "w") as table:
    table["x"], table["y"] = x, labels
part = keras.utils.HDF5Matrix("table.h5", "x", 2, 8, lambda rows: rows * 2)
print(len(part), part.shape, part.ndim, part.size, part.dtype, rounded(part[1]), part[1:3].shape, part[[0, 2]].shape)
print(logged(wrapped.model.fit(part, keras.utils.HDF5Matrix("table.h5", "y", 2, 8), shuffle="batch", verbose=0)))
conv = keras.Sequential([L.Conv1D(1, 3, input_shape=(3, 1), kernel_initializer=tf.constant_initializer([1, 2, 3]))])
keras.utils.convert_all_kernels_in_model(conv)
print(conv.get_weights()[0].ravel().tolist())
