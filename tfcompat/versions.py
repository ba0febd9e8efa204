"""The one place that asks which TensorFlow is loaded. Elsewhere, ask whether a feature exists."""

from __future__ import annotations

import re
import sys

LEGACY_VERSION = "1.13.1"
OLDEST_SUPPORTED = (1, 13)


def loaded_release() -> tuple[int, ...]:
    """The major and minor version of the real TensorFlow, which must already be imported."""
    return tuple(
        int(part) for part in re.findall(r"\d+", sys.modules["tensorflow"].__version__)[:2]
    )


def install_command() -> str:
    """The command that installs a working TensorFlow for this Python."""
    extra = " 'protobuf<3.21'" if sys.version_info < (3, 8) else " 'numpy<2.6'"
    return f"python -m pip install tensorflow{extra}"
