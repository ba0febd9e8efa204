"""The TensorFlow 1.13 namespace: `import tfcompat.v1 as tf`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tfcompat.core import modes
from tfcompat.libraries import tfds
from tfcompat.views import switching

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...


def _publish() -> None:
    # The mode depends on whether TensorFlow is loaded yet, and these imports load it.
    switching.switch(modes.wanted())
    from tfcompat.backend import root
    from tfcompat.patches import autograph
    from tfcompat.views.legacy import LegacyResolver

    autograph.leave_unconverted()
    resolver = LegacyResolver(__name__)
    resolver.publish(root)
    modes.on_change(resolver.forget)
    tfds.install()


_publish()
