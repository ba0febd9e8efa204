"""Every tf.keras layer: its variables' names, its output, its gradient and its saved form."""
import numpy as np
import tensorflow as tf

K, L = tf.keras.backend, tf.keras.layers


def digest(values):
    values = np.asarray(values, np.float64)
    return "%s %.4f" % (list(values.shape), (values.ravel() * np.cos(np.arange(values.size))).sum())


def show(layer, *shapes):
    rng = np.random.RandomState(0)
    inputs = [L.Input(shape) for shape in shapes]
    feed = [rng.uniform(0, 2.9, (2,) + shape) - 0.9 for shape in shapes]
    model = tf.keras.Model(inputs, layer(inputs if len(inputs) > 1 else inputs[0]))
    weights = sorted(model.weights, key=lambda w: w.name)
    K.batch_set_value([(w, rng.uniform(0.1 if "variance" in w.name else -0.7, 0.7, K.int_shape(w))) for w in weights])
    slopes = [g for g in K.gradients(sum(K.sum(K.square(y)) for y in model.outputs), inputs) if g is not None]
    print(model.layers[-1].name, [w.name for w in model.weights], [K.int_shape(y) for y in model.outputs])
    print("   ", *map(digest, K.function(inputs, model.outputs + slopes)(feed)))
    print("   ", tf.keras.models.model_from_json(model.to_json()).count_params())
    K.clear_session()


ROW, LINE, IMAGE, CUBE = (3,), (4, 2), (4, 4, 2), (3, 3, 3, 2)
for make, shape in [
    (lambda: L.Activation("selu"), ROW), (lambda: L.ActivityRegularization(0.1, 0.2), ROW),
    (lambda: L.AlphaDropout(0.5), ROW), (lambda: L.AveragePooling1D(2), LINE),
    (lambda: L.AveragePooling2D(3, 2, "same"), IMAGE), (lambda: L.AveragePooling3D(), CUBE),
    (lambda: L.BatchNormalization(), IMAGE), (lambda: L.BatchNormalization(1, 0.5, 0.1, False), LINE),
    (lambda: L.Bidirectional(L.GRU(2, return_sequences=True)), LINE),
    (lambda: L.Bidirectional(L.LSTM(2, return_state=True), "sum"), LINE),
    (lambda: L.Conv1D(2, 2, 1, "causal", "channels_last", 2, "tanh"), LINE),
    (lambda: L.Conv2D(2, 3, 2, "same", None, 1, "tanh", False), IMAGE),
    (lambda: L.Conv2DTranspose(2, 3, 2), IMAGE), (lambda: L.Conv3D(1, 2, 1, "valid", None, 1, "elu"), CUBE),
    (lambda: L.Conv3DTranspose(1, 2, 1, "valid", None, None, "elu"), CUBE),
    (lambda: L.ConvLSTM2D(2, 2, return_sequences=True), CUBE),
    (lambda: L.Cropping1D(1), LINE), (lambda: L.Cropping2D(1), IMAGE), (lambda: L.Cropping3D(1), CUBE),
    (lambda: L.Dense(2, "softmax"), LINE), (lambda: L.DepthwiseConv2D(2, 1, "valid", 2, None, "tanh"), IMAGE),
    (lambda: L.Dropout(0.5), ROW), (lambda: L.ELU(0.5), ROW), (lambda: L.Embedding(4, 2), ROW),
    (lambda: L.Flatten(), IMAGE), (lambda: L.Flatten("channels_first"), IMAGE),
    (lambda: L.GRU(2, go_backwards=True), LINE), (lambda: L.GRU(2, reset_after=True), LINE),
    (lambda: L.GaussianDropout(0.5), ROW), (lambda: L.GaussianNoise(1.0), ROW),
    (L.GlobalAveragePooling1D, LINE), (L.GlobalAveragePooling2D, IMAGE), (L.GlobalAveragePooling3D, CUBE),
    (L.GlobalMaxPooling1D, LINE), (L.GlobalMaxPooling2D, IMAGE), (L.GlobalMaxPooling3D, CUBE),
    (lambda: L.LSTM(2, return_sequences=True, return_state=True), LINE),
    (lambda: L.Lambda(lambda x, power: x ** power, arguments={"power": 2}), ROW), (L.LeakyReLU, ROW),
    (lambda: L.LocallyConnected1D(2, 2), LINE), (lambda: L.LocallyConnected2D(1, 2), IMAGE),
    (L.Masking, LINE), (L.MaxPooling1D, LINE), (L.MaxPooling2D, IMAGE), (L.MaxPooling3D, CUBE),
    (lambda: L.PReLU(shared_axes=[1]), LINE), (lambda: L.Permute((2, 1)), LINE),
    (lambda: L.RNN(L.GRUCell(2)), LINE), (lambda: L.RNN([L.LSTMCell(2), L.SimpleRNNCell(3)], return_state=True), LINE),
    (lambda: L.RNN(L.StackedRNNCells([L.GRUCell(2), L.GRUCell(1)])), LINE),
    (lambda: L.ReLU(1.0, 0.1), ROW), (lambda: L.RepeatVector(2), ROW), (lambda: L.Reshape((2, 4)), LINE),
    (lambda: L.SeparableConv1D(2, 2), LINE), (lambda: L.SeparableConv2D(2, 2, depth_multiplier=2), IMAGE),
    (lambda: L.SimpleRNN(2), LINE), (lambda: L.Softmax(1), LINE), (lambda: L.SpatialDropout1D(0.5), LINE),
    (lambda: L.SpatialDropout2D(0.5), IMAGE), (lambda: L.SpatialDropout3D(0.5), CUBE),
    (lambda: L.ThresholdedReLU(0.5), ROW), (lambda: L.TimeDistributed(L.Dense(2)), LINE),
    (lambda: L.TimeDistributed(L.BatchNormalization()), LINE), (lambda: L.TimeDistributed(L.LSTM(2)), IMAGE),
    (L.UpSampling1D, LINE), (L.UpSampling2D, IMAGE), (lambda: L.UpSampling2D(interpolation="bilinear"), IMAGE),
    (L.UpSampling3D, CUBE), (L.ZeroPadding1D, LINE), (L.ZeroPadding2D, IMAGE), (L.ZeroPadding3D, CUBE),
    (lambda: tf.keras.Sequential([L.Dense(2, input_shape=ROW), L.BatchNormalization()]), ROW),
]:
    show(make(), shape)
for make in [L.Add, L.Average, L.Concatenate, lambda: L.Dot(1), lambda: L.Dot(2, True), L.Maximum, L.Minimum,
             L.Multiply, L.Subtract, lambda: L.add, lambda: L.average, lambda: L.concatenate, lambda: L.maximum,
             lambda: L.minimum, lambda: L.multiply, lambda: L.subtract, lambda: lambda pair: L.dot(pair, (1, 1))]:
    show(make(), LINE, LINE)
with tf.keras.utils.custom_object_scope({"PeepholeLSTMCell": tf.keras.experimental.PeepholeLSTMCell}):
    show(L.RNN(tf.keras.experimental.PeepholeLSTMCell(2)), LINE)


class Scaled(L.Layer):
    def build(self, input_shape):
        self.input_spec = L.InputSpec(ndim=2)
        self.scale = self.add_variable("scale", [input_shape[-1].value], None, "ones", tf.nn.l2_loss, True, None, None)
        self.calls = self.add_weight("calls", [], initializer="zeros", trainable=False)

    def call(self, x):
        self.add_loss(K.mean(x), inputs=x)
        self.add_update(K.update_add(self.calls, K.max(x)), inputs=x)
        return x * self.scale


layer, first, second = Scaled(), K.placeholder((2, 3)), K.placeholder((2, 3))
layer.apply(first), layer(second)
print(len(layer.losses), len(layer.get_losses_for(first)), len(layer.get_losses_for(None)))
print(len(layer.updates), len(layer.get_updates_for(second)), len(layer.get_updates_for(None)))


class Tower(tf.keras.Model):
    def __init__(self):
        super(Tower, self).__init__()
        self.embed, self.gru, self.norm = L.Embedding(4, 2), L.GRU(2), L.BatchNormalization()
        self.heads = [L.Dense(2), L.Dense(1, name="last")]

    def call(self, x, training=None):
        return self.heads[1](self.heads[0](self.norm(self.gru(self.embed(x)), training=training)))


tower = Tower()
with tf.variable_scope("outer"):
    tower(tf.zeros([1, 2]), training=True)
print([w.name for w in tower.weights], len(tower.updates), tf.get_collection(tf.GraphKeys.UPDATE_OPS))
deferred = tf.keras.Sequential([L.Dense(2), L.BatchNormalization(), L.Dense(1)])
deferred.predict(np.zeros((1, 3)))
print([w.name for w in deferred.weights], [layer.name for layer in deferred.layers])
