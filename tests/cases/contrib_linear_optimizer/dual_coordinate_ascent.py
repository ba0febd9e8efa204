"""SDCAOptimizer in contrib.learn's linear estimators, and the SVM that is built on it."""
import numpy as np
import tensorflow as tf

np.set_printoptions(formatter={"float": "{:.3f}".format})
learn, layers = tf.contrib.learn, tf.contrib.layers
SDCAOptimizer = tf.contrib.linear_optimizer.SDCAOptimizer
price = layers.real_valued_column("price")
word = layers.sparse_column_with_keys("word", ["a", "b", "c"])
columns = [price, word, layers.bucketized_column(price, [0.5])]


def input_fn():
    # The first example has one word twice, and the last has a word that is unknown.
    words = tf.SparseTensor([[0, 0], [0, 1], [1, 0], [2, 0]], ["a", "a", "b", "z"], [3, 2])
    features = {"id": tf.constant(["1", "2", "3"]), "price": tf.constant([[0.1], [0.9], [0.4]]),
                "word": words, "weight": tf.constant([[1.], [2.], [3.]])}
    return features, tf.constant([[1], [0], [1]])


# The solver visits examples in a random order, so each model is trained until it settles.
for model in [
    learn.LinearClassifier(columns, weight_column_name="weight", optimizer=SDCAOptimizer("id")),
    learn.LinearRegressor(columns, optimizer=SDCAOptimizer(
        "id", symmetric_l1_regularization=0.1, symmetric_l2_regularization=2.0, adaptive=False)),
    learn.SVM("id", columns),
]:
    model.fit(input_fn=input_fn, steps=150)
    print("%.3f" % model.evaluate(input_fn=input_fn, steps=1)["loss"],
          np.round(model.get_variable_value("linear/word/weights").ravel(), 3) + 0)
print(model.predict_classes(input_fn=input_fn, as_iterable=False), sorted(next(model.predict(input_fn=input_fn))))
print("\n".join(model.get_variable_names()))
