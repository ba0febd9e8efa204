"""Keeps AutoGraph from rewriting our code, or that of the packages that were once TensorFlow."""

from __future__ import annotations

from tfcompat.backend import private

_PACKAGES = ("tfcompat", "tensorflow_estimator", "tf_slim")


def register() -> None:
    config = private("autograph.core.config")
    # TensorFlow 1.13 and 1.14 have no such rules.
    if hasattr(config, "CONVERSION_RULES"):
        config.CONVERSION_RULES = (*config.CONVERSION_RULES, *map(config.DoNotConvert, _PACKAGES))
