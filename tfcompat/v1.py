"""The TensorFlow 1.13 namespace: `import tfcompat.v1 as tf`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tfcompat.namespace import modes, tfds_text

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...


def _publish() -> None:
    # The mode depends on whether TensorFlow is loaded yet, and these imports load it.
    modes.settle()
    from tfcompat.legacy_view import LegacyResolver
    from tfcompat.namespace import unconverted
    from tfcompat.namespace.backend import root

    unconverted.register()
    resolver = LegacyResolver(__name__)
    resolver.publish(root)
    modes.on_change(resolver.forget)
    tfds_text.install()


_publish()
