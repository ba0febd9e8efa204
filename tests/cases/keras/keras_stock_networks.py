"""The stock networks keep the names of their layers and variables."""
import zlib

import tensorflow as tf

A = tf.keras.applications
for build in [A.ResNet50, A.mobilenet.MobileNet]:
    tf.keras.backend.clear_session()
    model = build(weights=None, input_shape=(32, 32, 3), classes=2)
    names = [layer.name for layer in model.layers] + [weight.name for weight in model.weights]
    print(model.name, [layer.name for layer in model.layers[-3:]], zlib.crc32(" ".join(names).encode()))
