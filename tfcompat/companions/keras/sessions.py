"""The session that Keras makes for itself."""

from __future__ import annotations

import os

from tfcompat.backend import tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.core.patching import Function
from tfcompat.types import Message


@amends("backend:get_default_session_config")
def _count_threads_as_openmp_does(original: Function) -> Message:
    """Keras now ignores `OMP_NUM_THREADS`, and warns of that."""
    threads = os.environ.get("OMP_NUM_THREADS")
    if not threads:
        return original()
    return tf.ConfigProto(intra_op_parallelism_threads=int(threads), allow_soft_placement=True)
