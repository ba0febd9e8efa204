"""The `tensorflow` that tensorflow-estimator 2.15 gets on later releases.

It is the real one, with Keras 2 for its Keras, and with the parts that left along with Estimator.
"""

from __future__ import annotations

import importlib
from typing import Any, Iterable

from tfcompat.backend import root
from tfcompat.backend.loading import resolve
from tfcompat.companions.loader import require
from tfcompat.core.overlay import Resolver, join, prefixes
from tfcompat.core.placeholders import placeholder
from tfcompat.names.rows import from_module, spread, under

_KERAS = "tfcompat.companions.keras"
_GAPS = "tfcompat.companions.estimator.gaps"
_ROWS = {
    **spread(
        {
            "keras compat.v2.keras": "tf_keras",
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
_EMBEDDING_MODULES = {"python.tpu.tpu_embedding", "python.tpu.tpu_embedding_gradient"}
_EMBEDDING_CLASSES = set(
    under(
        "compat.v1.tpu.experimental",
        """
        AdagradParameters AdamParameters FtrlParameters StochasticGradientDescentParameters
    """,
    ).split()
)
_CHANGED = _EMBEDDING_MODULES.union(
    *(prefixes(path)[1:] for path in [*_ROWS, *_EMBEDDING_MODULES, *_EMBEDDING_CLASSES])
)


class _EstimatorResolver(Resolver):
    def names_in(self, path: str) -> Iterable[str]:
        return () if path in _EMBEDDING_MODULES else dir(self._real(path))

    def find(self, path: str) -> Any:
        module, _, name = path.rpartition(".")
        if path in _ROWS:
            return resolve(_ROWS[path])
        if path in _CHANGED:
            return self.overlay(path)
        if module in _EMBEDDING_MODULES and name.startswith("__"):
            raise AttributeError(name)
        if module in _EMBEDDING_MODULES or path in _EMBEDDING_CLASSES:
            reason = "left TensorFlow after 2.15. Use tf.tpu.experimental.embedding."
            return placeholder(f"tf.{path}", "class", reason)
        return self._real(path)

    def _real(self, path: str) -> Any:
        if not path:
            return root
        module, _, name = path.rpartition(".")
        parent = self._real(module)
        try:
            return getattr(parent, name)
        except AttributeError as error:
            try:
                return importlib.import_module(join(parent.__name__, name))
            except ModuleNotFoundError:
                raise error from None


require("tf_keras")
tensorflow = _EstimatorResolver("tensorflow").overlay("")
