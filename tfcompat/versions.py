"""The one place that asks which TensorFlow is loaded. Elsewhere, ask whether a feature exists."""

from __future__ import annotations

import re
import sys

LEGACY_VERSION = "1.13.1"
OLDEST_SUPPORTED = (1, 13)
FIRST_WITH_BRIDGES = (2, 4)


def loaded_release() -> tuple[int, ...]:
    """The major and minor version of the real TensorFlow, which must already be imported."""
    return tuple(
        int(part) for part in re.findall(r"\d+", sys.modules["tensorflow"].__version__)[:2]
    )


def install_command() -> str:
    """The command that installs a working TensorFlow for this Python."""
    extra = " 'protobuf<3.21'" if sys.version_info < (3, 8) else " 'numpy<2.6'"
    return f"python -m pip install tensorflow{extra}"


def companion_command(package: str) -> str:
    """The command that installs tf_keras, tf_slim or tensorflow_estimator, and nothing else."""
    major, minor = loaded_release()
    name = package.replace("_", "-")
    follows_tensorflow = package == "tf_keras" or "estimator" in package and minor < 16
    requirement = f"'{name}=={major}.{minor}.*'" if follows_tensorflow else name
    return f"python -m pip install --no-deps {requirement}"
