"""Today's TensorFlow, with its data and record spellings filled in on older releases."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tfcompat.forward_view import ForwardResolver
from tfcompat.namespace import modes, switches, tfds_text
from tfcompat.namespace.backend import root

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...


if modes.current() is None:
    modes.yield_to_tf2()
    switches.use_v2_in_process()
tfds_text.install()
ForwardResolver(__name__).publish(root)
