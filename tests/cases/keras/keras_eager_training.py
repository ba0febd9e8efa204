"""tf.keras under eager execution: fit with either kind of optimizer, a tape, and a checkpoint."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
keras = tf.keras
L = keras.layers
rng = np.random.RandomState(0)
x, labels = rng.randn(8, 3).astype("float32"), np.arange(8) % 2


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def fix(model):
    draw = np.random.RandomState(1)
    model.set_weights([draw.uniform(-1, 1, w.shape) if w.ndim > 1 else w for w in model.get_weights()])
    return model


for make in [lambda: "adadelta", lambda: "adagrad", lambda: "rmsprop",
             lambda: keras.optimizers.SGD(0.1, 0.9, 0.0, True), lambda: keras.optimizers.Adam(lr=0.1),
             lambda: tf.train.AdamOptimizer(0.1)]:
    model = fix(keras.Sequential([L.Dense(3, "tanh", input_dim=3), L.BatchNormalization(), L.Dense(2, "softmax")]))
    model.compile(make(), "sparse_categorical_crossentropy", ["accuracy"])
    history = model.fit(x, labels, 4, 2, 0, shuffle=False, validation_data=(x, labels)).history
    print([(key, rounded(values)) for key, values in sorted(history.items())])
print(model.metrics_names, model.predict_classes(x).tolist(), rounded(model.predict(x[:1])))
rows = tf.data.Dataset.from_tensor_slices((x, labels)).batch(4).repeat()
print(rounded(model.fit(rows, steps_per_epoch=2, verbose=0).history["loss"]), rounded(model.evaluate(rows, steps=2, verbose=0)))


class Tagger(keras.Model):
    def __init__(self):
        super(Tagger, self).__init__()
        self.embed, self.gru = L.Embedding(4, 2), L.GRU(2, return_sequences=True, return_state=True)
        self.out = tf.layers.Dense(2)

    def call(self, ids):
        return self.out(self.gru(self.embed(ids))[1])


ids, tagger, optimizer = tf.constant([[1, 2], [3, 0]]), Tagger(), tf.train.GradientDescentOptimizer(0.5)
tagger(ids)
print([v.name for v in fix(tagger).variables])
for _ in range(2):
    with tf.GradientTape() as tape:
        loss = tf.losses.sparse_softmax_cross_entropy([0, 1], tagger(ids))
    optimizer.apply_gradients(zip(tape.gradient(loss, tagger.variables), tagger.variables))
    print(rounded(loss))
path = tf.train.Checkpoint(model=tagger).save("./tagger")
print([name for name, _ in tf.train.list_variables(path) if "VARIABLE_VALUE" in name])
again = Tagger()
tf.train.Checkpoint(model=again).restore(path)
print(rounded(again(ids)))
cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.LSTMCell(2, initializer=tf.ones_initializer())])
print(rounded(tf.nn.dynamic_rnn(cell, tf.constant(x[None]), dtype=tf.float32)[1]), [v.name for v in cell.variables])
