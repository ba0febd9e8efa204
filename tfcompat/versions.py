"""The one place that asks which TensorFlow is loaded. Elsewhere, ask whether a feature exists."""

from __future__ import annotations

import re
import sys

LEGACY_VERSION = "1.13.1"
OLDEST_SUPPORTED = (1, 13)
FIRST_WITH_BRIDGES = (2, 4)


def release_of(version: str) -> tuple[int, ...]:
    """The first two numbers in the text."""
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def loaded_release() -> tuple[int, ...]:
    """The major and minor version of the real TensorFlow, which must already be imported."""
    return release_of(sys.modules["tensorflow"].__version__)


def install_command() -> str:
    """The command that installs a working TensorFlow for this Python."""
    extra = " 'protobuf<3.21'" if sys.version_info < (3, 8) else " 'numpy<2.6'"
    return f"python -m pip install tensorflow{extra}"


def companions(release: tuple[int, ...]) -> list[str]:
    """The packages that carry on what this release of TensorFlow has dropped."""
    since = {"tf_keras": (2, 16), "tf_slim": (2, 0), "tensorflow_estimator": OLDEST_SUPPORTED}
    return [package for package, first in since.items() if release >= first]


def follows_tensorflow(package: str, release: tuple[int, ...]) -> bool:
    """Whether a companion must have TensorFlow's own version."""
    return package == "tf_keras" or "estimator" in package and release < (2, 16)


def companion_command(package: str, release: tuple[int, ...]) -> str:
    """The command that installs a companion, and nothing else."""
    major, minor = release
    name = package.replace("_", "-")
    requirement = f"'{name}=={major}.{minor}.*'" if follows_tensorflow(package, release) else name
    return f"python -m pip install --no-deps {requirement}"
