"""The helpers of TPUEstimator that programs with their own copy of it import."""

from __future__ import annotations

from tfcompat.companions.estimator.package import source


def _get_tpu_context(
    config: object,
    train_batch_size: int | None,
    eval_batch_size: int | None,
    predict_batch_size: int | None,
    use_tpu: bool,
    eval_on_tpu: bool,
) -> object:
    sizes = train_batch_size, eval_batch_size, predict_batch_size
    make = source("tpu.tpu_context:_get_tpu_context")
    return make(config, *sizes, use_tpu, eval_on_tpu, embedding_config_spec=None)
