"""Keeps AutoGraph from rewriting our code, or that of the packages that were once TensorFlow."""

from __future__ import annotations

from tfcompat.backend import private
from tfcompat.core.patching import Patch, When, patches

_PACKAGES = ("tfcompat", "tensorflow_estimator", "tf_slim")


@patches(When.USED)
def leave_unconverted(patch: Patch) -> None:
    config = private.optional("autograph_config")
    # TensorFlow 1.13 and 1.14 have no such rules.
    if hasattr(config, "CONVERSION_RULES"):
        rules = (*config.CONVERSION_RULES, *map(config.DoNotConvert, _PACKAGES))
        patch.set(config, "CONVERSION_RULES", rules)
