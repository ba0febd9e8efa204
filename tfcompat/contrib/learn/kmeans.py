"""K-means as an estimator of `contrib.learn`."""

from __future__ import annotations

from typing import Iterator

import numpy as np

from tfcompat.backend import tf
from tfcompat.companions.estimator.package import source
from tfcompat.contrib.factorization import KMeans
from tfcompat.contrib.learn.estimator import Estimator, InputFn
from tfcompat.contrib.learn.model_fn import ModelFnOps
from tfcompat.contrib.learn.run_config import RunConfig
from tfcompat.types import Array, Structure


class KMeansClustering(Estimator):
    SQUARED_EUCLIDEAN_DISTANCE, COSINE_DISTANCE = "squared_euclidean", "cosine"
    RANDOM_INIT, KMEANS_PLUS_PLUS_INIT = "random", "kmeans_plus_plus"
    SCORES, ALL_SCORES, CLUSTERS, CLUSTER_IDX = "scores", "all_scores", "clusters", "cluster_idx"
    LOSS_OP_NAME = "kmeans_loss"

    def __init__(
        self,
        num_clusters: int,
        model_dir: str | None = None,
        initial_clusters: object = RANDOM_INIT,
        distance_metric: str = SQUARED_EUCLIDEAN_DISTANCE,
        random_seed: int = 0,
        use_mini_batch: bool = True,
        mini_batch_steps_per_iteration: int = 1,
        kmeans_plus_plus_num_retries: int = 2,
        relative_tolerance: float | None = None,
        config: RunConfig | None = None,
    ) -> None:
        params = dict(locals())
        del params["self"], params["model_dir"], params["config"]
        Estimator.__init__(self, _model, model_dir, config, params)

    def predict_cluster_idx(self, input_fn: InputFn | None = None) -> Iterator[Array]:
        return (row[self.CLUSTER_IDX] for row in self.predict(input_fn=input_fn))

    def score(self, input_fn: InputFn | None = None, steps: int | None = None) -> Array:
        """The sum of the distances from the points to their nearest centres."""
        return np.sum(self.evaluate(input_fn=input_fn, steps=steps)[self.SCORES])

    def transform(self, input_fn: InputFn | None = None, as_iterable: bool = False) -> Structure:
        """The distance from each point to each centre."""
        found = self.predict(input_fn=input_fn, outputs=[self.ALL_SCORES], as_iterable=as_iterable)
        return found if as_iterable else found[self.ALL_SCORES]

    def clusters(self) -> Array:
        return self.get_variable_value(self.CLUSTERS)


def _model(
    features: Structure, labels: None, mode: str, params: Structure, config: RunConfig
) -> ModelFnOps:
    if isinstance(features, dict):
        features = tf.concat([features[key] for key in sorted(features)], 1)
    options = dict(params)
    tolerance = options.pop("relative_tolerance")
    distances, nearest, losses, is_ready, start, move = KMeans(features, **options).training_graph()
    loss = tf.reduce_sum(losses, name=KMeansClustering.LOSS_OP_NAME)
    tf.summary.scalar("loss/raw", loss)
    step = tf.group(move, tf.assign_add(tf.train.get_global_step(), 1))
    todays = source("canned.kmeans")
    hooks = [todays._InitializeClustersHook(start, is_ready, config.is_chief)]
    if tolerance is not None:
        hooks.append(todays._LossRelativeChangeHook(loss, tolerance))
    predictions = {"all_scores": distances[0], "cluster_idx": nearest[0]}
    return ModelFnOps(mode, predictions, loss, step, {"scores": loss}, training_hooks=hooks)
