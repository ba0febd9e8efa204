"""contrib.learn's own k-means estimator."""
import numpy as np
import tensorflow as tf

np.set_printoptions(formatter={"float": "{:.7f}".format}, linewidth=200)
points = np.array([[0, 0], [0, 1], [5, 5], [6, 5], [9, 0]], np.float32)


def input_fn():
    return tf.constant(points), None


model = tf.contrib.learn.KMeansClustering(2, initial_clusters=points[:2], use_mini_batch=False, relative_tolerance=1e-4)
model.fit(input_fn=input_fn, steps=20)
print(model.clusters(), model.get_variable_value("global_step") < 20)
print([int(each) for each in model.predict_cluster_idx(input_fn)], model.score(input_fn, steps=1))
print(model.transform(input_fn))
