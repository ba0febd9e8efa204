"""What `import tensorflow` gives inside the packages that carry on parts of TensorFlow 1."""

from __future__ import annotations

from tfcompat import versions
from tfcompat.names.rows import from_module, spread, under

# What each package gets, and the first release on which it needs that.
ROOTS = {
    "tf_slim": ("tfcompat.v1", (2, 0)),
    "tensorflow_estimator":
        ("tfcompat.companions.estimator.view:tensorflow", versions.FIRST_WITH_KERAS_3),
}

_KERAS = "tfcompat.companions.keras"
_GAPS = "tfcompat.companions.estimator.gaps"
ESTIMATOR_ROWS = {
    **spread(
        {
            "keras compat.v2.keras": "tf_keras",
            "losses compat.v2.losses": "tf_keras:losses",
            "compat.v1.keras": f"{_KERAS}:keras",
            "compat.v1.layers": f"{_KERAS}:layers",
            "python.distribute.estimator_training": _GAPS,
            "python.tpu.session_support": "tfcompat.contrib.tpu.heartbeats",
        }
    ),
    **from_module("python.util.tf_export", _GAPS, "ESTIMATOR_API_NAME api_export"),
    **from_module("python.util.deprecation", _GAPS, "deprecated"),
}
# The package names these as it loads, and calls them only for embeddings on a TPU.
EMBEDDING_MODULES = {"python.tpu.tpu_embedding", "python.tpu.tpu_embedding_gradient"}
EMBEDDING_CLASSES = set(
    under(
        "compat.v1.tpu.experimental",
        """
        AdagradParameters AdamParameters FtrlParameters StochasticGradientDescentParameters
    """,
    ).split()
)


def root_for(package: str, release: versions.Release) -> str | None:
    root, since = ROOTS[package]
    return root if release >= since else None
