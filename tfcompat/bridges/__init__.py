"""`tfcompat.dataset` and `tfcompat.module`: legacy functions as objects of TensorFlow 2."""

from tfcompat import versions
from tfcompat.backend.loading import import_tensorflow
from tfcompat.errors import UnsupportedError

_installed = import_tensorflow().__version__
if not versions.has_bridges(versions.loaded_release()):
    raise UnsupportedError(
        "tfcompat.dataset and tfcompat.module need TensorFlow {}.{} or later, and found {}.".format(
            *versions.FIRST_WITH_BRIDGES, _installed
        )
    )
