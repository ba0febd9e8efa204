"""KMeansClustering starts from the points that its seed picks, and gives squared distances."""
import numpy as np
import tensorflow as tf

points = np.float32(np.random.RandomState(0).randn(30, 2))
once = lambda: tf.train.limit_epochs(tf.constant(points), num_epochs=1)
factorization = tf.contrib.factorization
for seed in (1, 2):
    model = factorization.KMeansClustering(3, "run%d" % seed, factorization.KMEANS_PLUS_PLUS_INIT,
                                           random_seed=seed, use_mini_batch=False)
    model.train(lambda: tf.constant(points), steps=2)
    print(" ".join("%.3f" % each for each in model.cluster_centers().ravel()))
print("%.3f" % model.score(once), [int(each) for each in model.predict_cluster_index(once)][:8])
print(" ".join("%.3f" % each for each in next(model.transform(once))))

from tensorflow.contrib.factorization.python.ops import clustering_ops
with tf.Session() as sess:
    print(sess.run(clustering_ops.kmc2_chain_initialization([0.0, 0.0, 1e9, 0.0], 1)))
