"""The rows of `tf.contrib.factorization`."""

from tfcompat.names.rows import from_module

_HERE = "contrib.factorization"
_TODAY = "tensorflow.python.ops.clustering_ops"

MOVED = {
    **from_module(_HERE, f"tfcompat.{_HERE}", "KMeans KMeansClustering"),
    **from_module(_HERE, _TODAY, """
        COSINE_DISTANCE KMEANS_PLUS_PLUS_INIT RANDOM_INIT SQUARED_EUCLIDEAN_DISTANCE
    """),
    **from_module(f"{_HERE}.python.ops.clustering_ops", _TODAY, """
        CLUSTERS_VAR_NAME KMC2_INIT kmc2_chain_initialization kmeans_plus_plus_initialization
        nearest_neighbors
    """),
}

ADVICE = {_HERE: "The nearest replacement is the scikit-learn package."}
