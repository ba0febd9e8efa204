"""What passes between a session and NumPy."""

from __future__ import annotations

from typing import Any, Mapping

import numpy as np

from tfcompat.backend import private
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.libraries import numpy_arguments
from tfcompat.libraries.expressions import checks
from tfcompat.types import Session, Structure, Tensor


@patches(When.LEGACY)
def apply(patch: Patch) -> None:
    """A feed gets NumPy 1's conversions, and the results of a run get its promotion."""

    @patch.around(private.BaseSession, "_run")
    def running(
        run: Function,
        self: Session,
        handle: object,
        fetches: Structure,
        feed_dict: Mapping[Tensor, object] | None,
        *more: object,
    ) -> Structure:
        checks.switch_all_on()
        try:
            return run(self, handle, fetches, feed_dict, *more)
        except (OverflowError, TypeError, ValueError) as error:
            # These are raised before anything runs.
            feeds = _mended(self, feed_dict or {}, error)
            if not feeds:
                raise
        return run(self, handle, fetches, {**(feed_dict or {}), **feeds}, *more)


def _mended(session: Session, feeds: Mapping[Any, Any], error: Exception) -> dict[Tensor, object]:
    if not numpy_arguments.is_about_storing(error):
        return {}
    mended = {}
    for key, value in feeds.items():
        tensor = session.graph.as_graph_element(key) if isinstance(key, str) else key
        if not isinstance(value, (list, tuple, np.ndarray)) or hasattr(tensor, "dense_shape"):
            continue
        if hasattr(tensor, "dtype"):
            dtype = tensor.dtype.as_numpy_dtype
            mended[key] = numpy_arguments.call(np.asarray, [value, dtype], {})
    return mended
