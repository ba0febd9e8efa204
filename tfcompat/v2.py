"""Today's TensorFlow, with its data and record spellings filled in on older releases."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tfcompat.backend import root, switches
from tfcompat.core import modes
from tfcompat.libraries import tfds
from tfcompat.views.forward import ForwardResolver

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...


if modes.current() is None:
    modes.yield_to_tf2()
    switches.use_v2_in_process()
tfds.install()
ForwardResolver(__name__).publish(root)
