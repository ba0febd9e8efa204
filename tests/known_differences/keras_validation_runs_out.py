"""A validation dataset that runs out starts again."""
import tensorflow as tf

model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=[1])])
model.compile("sgd", "mse")
data = tf.data.Dataset.from_tensors((tf.ones([2, 1]), tf.ones([2, 1])))
options = dict(epochs=3, steps_per_epoch=1, validation_data=data.repeat(2), validation_steps=2, verbose=0)
try:
    print(len(model.fit(data.repeat(), **options).history["val_loss"]))
except Exception as error:
    print("failed", type(error).__name__)
