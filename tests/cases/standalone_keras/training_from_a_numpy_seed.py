"""Names, first weights and training, which `np.random.seed` alone decides."""
import numpy as np
import keras
from keras import backend as K, optimizers, regularizers
from keras.layers import *
from keras.layers.advanced_activations import LeakyReLU
from keras.layers.normalization import BatchNormalization
from keras.models import Model, Sequential
from keras.utils import np_utils


def show(label, *values):
    print(label, *[np.round(np.float64(value), 4).tolist() for value in values])


print(keras.__version__, K.backend(), K.image_dim_ordering(), K.tf.__version__, K.epsilon())
np.random.seed(0)
x, labels = np.random.rand(12, 6, 6, 1), np.arange(12) % 3
y = np_utils.to_categorical(labels)
model = Sequential()
model.add(Convolution2D(2, 3, 3, border_mode="same", init="he_normal", input_shape=(6, 6, 1), bias=False))
model.add(BatchNormalization(mode=0))
model.add(LeakyReLU())
model.add(MaxPooling2D(dim_ordering="tf"))
model.add(Flatten())
model.add(Dropout(0.25))
model.add(Dense(output_dim=3, activation="softmax", W_regularizer=regularizers.l2(0.01),
                activity_regularizer=regularizers.l2(0.01)))
print(model.name, [layer.name for layer in model.layers], [weight.name for weight in model.weights])
model.compile(optimizers.SGD(0.1, 0.9, clipnorm=0.5), "categorical_crossentropy", ["accuracy", "mae"])
history = model.fit(x, y, batch_size=4, nb_epoch=2, verbose=0, validation_split=0.25,
                    class_weight={0: 1, 1: 2, 2: 0}).history
for key in sorted(history):
    show(key, history[key])
show("averages", *model.layers[1].get_weights()[2:])
show("evaluate", model.evaluate(x, y, verbose=0), model.predict_classes(x))

# The others read their step count in a race.
for name in "SGD RMSprop Adagrad Adadelta".split():
    K.clear_session()
    line = Sequential([Dense(1, input_dim=2)])
    line.compile(name, "mse")
    show(name, [line.train_on_batch(np.eye(2), np.array([1.0, 2.0])) for _ in range(3)])


def sgd():
    """Clipping makes each update wait for all gradients. Otherwise they race."""
    return optimizers.SGD(clipnorm=100)


words = Input((None,), dtype="int32")
states = Bidirectional(LSTM(2, return_sequences=True))(Embedding(5, 3, mask_zero=True)(words))
tags = TimeDistributed(Dense(2, activation="softmax"), name="tags")(states)
tagger = Model(input=words, output=[tags, Dense(1, name="score")(GRU(2)(states))])
tagger.compile(sgd(), ["categorical_crossentropy", "mse"], {"tags": "acc"}, [1, 0.5])
print(tagger.name, tagger.output_shape, tagger.metrics_names, [w.name for w in tagger.weights[:3]])
text = np.array([[1, 2, 0], [3, 4, 1]])
targets = [np.eye(2)[text % 2], np.ones(2)]
show("recurrent", tagger.train_on_batch(text, targets), tagger.test_on_batch(text, targets))
show("masked steps", tagger.predict(text)[0][0])

# A frozen model inside another neither trains nor updates its averages.
critic = Sequential([BatchNormalization(input_shape=(2,)), Dense(1)])
critic.trainable = False
noise = Input((2,))
both = Model(noise, critic(Dense(2)(noise)))
both.compile("sgd", "mse")
show("frozen", both.train_on_batch(np.eye(2), np.ones(2)), critic.get_weights()[2], len(both.updates))


class Batches(keras.utils.Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, at):
        return np.eye(2) * (at + 1), np.ones(2)


late = Sequential([Dense(2), Dense(1)])
late.build((None, 2))
late.compile(sgd(), "mse")
seen = []
callbacks = [keras.callbacks.LambdaCallback(on_batch_end=lambda at, logs: seen.append(logs["size"])),
             keras.callbacks.LearningRateScheduler(lambda epoch: 0.1 / (epoch + 1)),
             keras.callbacks.ModelCheckpoint("best.h5", save_best_only=True),
             keras.callbacks.EarlyStopping(patience=5), keras.callbacks.CSVLogger("log.csv")]
history = late.fit_generator(Batches(), samples_per_epoch=2, nb_epoch=2, verbose=0, shuffle=False,
                             validation_data=Batches(), callbacks=callbacks).history
show("generator", history["loss"], history["val_loss"], history["lr"], seen)
show("reloaded", keras.models.load_model("best.h5").evaluate_generator(Batches()),
     late.predict_generator(Batches()).ravel())
