"""Functions that add something to an estimator or its optimizer, or export it."""

from __future__ import annotations

from typing import Callable, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.companions.estimator.package import api
from tfcompat.contrib.attributes import forwarded
from tfcompat.types import (
    Estimator,
    EstimatorSpec,
    Grads,
    Operation,
    Optimizer,
    SparseTensor,
    Structure,
    Tensor,
    TensorLike,
    Variable,
)


class _ClipsByNorm(tf.train.Optimizer):
    compute_gradients = forwarded("_optimizer", "compute_gradients")
    get_slot = forwarded("_optimizer", "get_slot")
    get_slot_names = forwarded("_optimizer", "get_slot_names")

    def __init__(self, optimizer: Optimizer, clip_norm: TensorLike) -> None:
        super().__init__(use_locking=False, name=f"ClipByNorm{optimizer.get_name()}")
        self._optimizer, self._clip_norm = optimizer, clip_norm

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        gradients, variables = zip(*grads_and_vars)
        clipped, _ = tf.clip_by_global_norm(gradients, self._clip_norm)
        return self._optimizer.apply_gradients(list(zip(clipped, variables)), global_step, name)


def clip_gradients_by_norm(optimizer: Optimizer, clip_norm: TensorLike) -> Optimizer:
    """An optimizer that clips the gradients by their global norm before it applies them."""
    return _ClipsByNorm(optimizer, clip_norm)


def forward_features(
    estimator: Estimator,
    keys: str | Sequence[str] | None = None,
    sparse_default_values: Mapping[str, TensorLike] | None = None,
) -> Estimator:
    """An estimator whose predictions also hold the features `keys`, or all features."""
    keys = [keys] if isinstance(keys, str) else keys
    if keys is not None and not (
        isinstance(keys, (list, tuple)) and all(isinstance(key, str) for key in keys)
    ):
        raise TypeError(f"keys must be a string or a list of strings, not {keys!r}")

    def model_fn(
        features: Structure, labels: Structure, mode: str, config: api.RunConfig
    ) -> EstimatorSpec:
        spec = estimator.model_fn(features, labels, mode, config)
        if spec.predictions is None:
            return spec
        if not isinstance(spec.predictions, dict):
            raise ValueError("Features can be forwarded only into predictions that are a dict.")
        forwarded = {}
        for key in features if keys is None else keys:
            if key not in features:
                raise ValueError(f"{key!r} is not among the features {sorted(features)}")
            if key in spec.predictions:
                raise ValueError(f"The feature {key!r} has the name of a prediction.")
            forwarded[key] = _dense(key, features[key], sparse_default_values or {})
        spec.predictions.update(forwarded)
        for name in ("predict", "serving_default"):
            output = (spec.export_outputs or {}).get(name)
            if isinstance(output, api.export.PredictOutput):
                output.outputs.update(forwarded)
        return spec

    return api.Estimator(model_fn, estimator.model_dir, estimator.config)


def _dense(
    key: str, feature: TensorLike | SparseTensor, defaults: Mapping[str, TensorLike]
) -> Tensor:
    feature = tf.convert_to_tensor_or_sparse_tensor(feature)
    if isinstance(feature, tf.SparseTensor) != (key in defaults):
        raise ValueError(
            f"The feature {key!r} must be in `sparse_default_values` if, and only if, it is sparse."
        )
    return tf.sparse_tensor_to_dense(feature, defaults[key]) if key in defaults else feature


def export_saved_model_for_mode(
    estimator: Estimator,
    export_dir_base: str | bytes,
    input_receiver_fn: Callable[[], object],
    assets_extra: Mapping[str, str] | None = None,
    as_text: bool = False,
    checkpoint_path: str | None = None,
    mode: str = api.ModeKeys.PREDICT,
) -> bytes:
    """Write a SavedModel that holds the graph of one mode, and return its folder."""
    return estimator.export_saved_model(
        export_dir_base, input_receiver_fn, assets_extra, as_text, checkpoint_path, mode
    )


def export_all_saved_models(
    estimator: Estimator,
    export_dir_base: str | bytes,
    input_receiver_fn_map: Mapping[str, Callable[[], object]],
    assets_extra: Mapping[str, str] | None = None,
    as_text: bool = False,
    checkpoint_path: str | None = None,
) -> bytes:
    """Write a SavedModel that holds a graph for each mode in the map, and return its folder."""
    return estimator.experimental_export_all_saved_models(
        export_dir_base, input_receiver_fn_map, assets_extra, as_text, checkpoint_path
    )
