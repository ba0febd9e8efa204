"""Every regularizer is an L1L2, whether it is made by a function or by its name."""
import tensorflow as tf

regularizers = tf.keras.regularizers
by_name = tf.keras.layers.Dense(1, kernel_regularizer="l1", bias_regularizer="l2")
for each in [regularizers.l1(0.5), regularizers.l2(l=0.25), regularizers.l2(), regularizers.get("l1_l2"),
             by_name.kernel_regularizer, by_name.bias_regularizer]:
    saved = regularizers.serialize(each)
    penalty = tf.Session().run(regularizers.deserialize(saved)(tf.constant([1.0, -2.0])))
    print(isinstance(each, regularizers.L1L2), saved["class_name"], sorted(saved["config"].items()), float(penalty))
