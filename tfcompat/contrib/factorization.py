"""The k-means of `tf.contrib.factorization`, which TensorFlow and Estimator still hold."""

from __future__ import annotations

from typing import Any, Callable, Iterable, Iterator

from tfcompat.backend import private
from tfcompat.companions.estimator.package import source
from tfcompat.core.patching import Patch, When
from tfcompat.types import Array, EstimatorSpec, FeatureColumn, Structure, TensorLike

_PATCH = Patch(
    When.BRIEFLY,
    "While KMeansClustering builds its graph, it gets the KMeans that uses its seed.",
    "tensorflow.python.ops.clustering_ops.KMeans",
)
_TodaysKMeans: Any = private.clustering_ops.KMeans
_TodaysEstimator: Any = source("canned.kmeans:KMeansClustering")


class KMeans(_TodaysKMeans):
    """Builds the graph of k-means. Today's class has one seed for every `random_seed`."""

    def __init__(
        self,
        inputs: Structure,
        num_clusters: TensorLike,
        initial_clusters: object = "random",
        distance_metric: str = "squared_euclidean",
        use_mini_batch: bool = False,
        mini_batch_steps_per_iteration: int = 1,
        random_seed: int = 0,
        kmeans_plus_plus_num_retries: int = 2,
        kmc2_chain_length: int = 200,
    ) -> None:
        start = (inputs, num_clusters, initial_clusters, distance_metric, use_mini_batch)
        rest = (random_seed, kmeans_plus_plus_num_retries, kmc2_chain_length)
        super().__init__(*start, mini_batch_steps_per_iteration, *rest)
        self._seed = random_seed


class KMeansClustering(_TodaysEstimator):
    """An estimator for k-means."""

    def __init__(
        self,
        num_clusters: int,
        model_dir: str | None = None,
        initial_clusters: object = "random",
        distance_metric: str = "squared_euclidean",
        random_seed: int = 0,
        use_mini_batch: bool = True,
        mini_batch_steps_per_iteration: int = 1,
        kmeans_plus_plus_num_retries: int = 2,
        relative_tolerance: float | None = None,
        config: object = None,
        feature_columns: Iterable[FeatureColumn] | None = None,
    ) -> None:
        start = (num_clusters, model_dir, initial_clusters, distance_metric, random_seed)
        steps = (use_mini_batch, mini_batch_steps_per_iteration, kmeans_plus_plus_num_retries)
        super().__init__(*start, *steps, relative_tolerance, config, feature_columns)

    def _call_model_fn(self, *args: object, **kwargs: object) -> EstimatorSpec:
        def seeded(_: object, **arguments: Any) -> KMeans:
            return KMeans(**arguments)

        with _PATCH.in_this_thread(private.clustering_ops, "KMeans", seeded):
            return super()._call_model_fn(*args, **kwargs)

    def transform(self, input_fn: Callable[[], Structure]) -> Iterator[Array]:
        """Each point's distance to each centre. Euclidean ones are squared."""
        return self._predict_one_key(input_fn, self.ALL_DISTANCES)
