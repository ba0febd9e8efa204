"""The `tensorflow` that tensorflow-estimator 2.15 gets on later releases.

It is the real one, with Keras 2 for its Keras, and with the parts that left along with Estimator.
"""

from __future__ import annotations

import importlib
from typing import Any, Iterable

from tfcompat.backend import root
from tfcompat.companions.loader import require
from tfcompat.core.overlay import Resolver, join, prefixes
from tfcompat.core.placeholders import placeholder
from tfcompat.core.targets import resolve
from tfcompat.names.companions import EMBEDDING_CLASSES, EMBEDDING_MODULES, ESTIMATOR_ROWS

_CHANGED = EMBEDDING_MODULES.union(
    *(prefixes(path)[1:] for path in [*ESTIMATOR_ROWS, *EMBEDDING_MODULES, *EMBEDDING_CLASSES])
)


class _EstimatorResolver(Resolver):
    def names_in(self, path: str) -> Iterable[str]:
        return () if path in EMBEDDING_MODULES else dir(self._real(path))

    def find(self, path: str) -> object:
        module, _, name = path.rpartition(".")
        if path in ESTIMATOR_ROWS:
            return resolve(ESTIMATOR_ROWS[path])
        if path in _CHANGED:
            return self.overlay(path)
        if module in EMBEDDING_MODULES and name.startswith("__"):
            raise AttributeError(name)
        if module in EMBEDDING_MODULES or path in EMBEDDING_CLASSES:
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
