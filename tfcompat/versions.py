"""What each release of TensorFlow has and needs. `backend.features` describes the loaded one."""

from __future__ import annotations

import re
import sys
from typing import Tuple

# The major and minor version. It is empty for a package that is not installed.
Release = Tuple[int, ...]
LEGACY_VERSION = "1.13.1"
OLDEST_SUPPORTED = (1, 13)
NEWEST_KNOWN = (2, 22)
# The speed-ups begin here too.
FIRST_WITH_BRIDGES = (2, 4)
# It is also the first without Estimator.
FIRST_WITH_KERAS_3 = (2, 16)
# A package's first release that TensorFlow cannot be imported with, up to which TensorFlow.
_BOUNDS = [
    ("numpy", (2, 0), (2, 17), "numpy<2"),
    ("numpy", (2, 6), (2, 22), "numpy<2.6"),
    ("protobuf", (3, 21), (2, 10), "protobuf<3.21"),
    ("h5py", (3, 0), (1, 15), "h5py<3"),
]
# Later releases still register the reader's op, but its kernel only raises.
_LMDB_NEEDED_FROM = {"LMDBReader": (2, 11), "contrib.data.LMDBDataset": (2, 0)}


def release_of(version: str) -> Release:
    """The first two numbers in the text."""
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def loaded_release() -> Release:
    """The major and minor version of the real TensorFlow, which must already be imported."""
    return release_of(sys.modules["tensorflow"].__version__)


def is_too_old(release: Release) -> bool:
    return () < release < OLDEST_SUPPORTED


def has_bridges(release: Release) -> bool:
    return release >= FIRST_WITH_BRIDGES


def has_contrib(release: Release) -> bool:
    return release < (2, 0)


def is_numpy_2(version: str) -> bool:
    return release_of(version) >= (2, 0)


def numpy_refuses_ragged_rows(version: str) -> bool:
    return release_of(version) >= (1, 24)


def needs_lmdb(path: str, release: Release) -> bool:
    """Whether the 1.13 name `path` needs the `lmdb` package."""
    return path in _LMDB_NEEDED_FROM and release >= _LMDB_NEEDED_FROM[path]


def bounds(release: Release) -> list[tuple[str, Release, str]]:
    """Each package that can be too new for this release, from which version, and what to pin."""
    return [(package, new, pin) for package, new, last, pin in _BOUNDS if release <= last]


def pip_command(*arguments: str) -> str:
    """Double quotes are the only ones that both a POSIX shell and cmd.exe understand."""
    words = (each if re.fullmatch(r"[\w.-]+", each) else f'"{each}"' for each in arguments)
    return " ".join(["python -m pip install", *words])


def tensorflow_requirements() -> list[str]:
    """What pip needs to install a working TensorFlow for this Python."""
    return ["tensorflow", "protobuf<3.21" if sys.version_info < (3, 8) else "numpy<2.6"]


def cuda_remedy(release: tuple[int, ...]) -> str:
    if release < (2, 14):  # The first that has the extra.
        return "Install the CUDA and cuDNN that this release needs, or upgrade TensorFlow."
    wanted = "tensorflow[and-cuda]=={}.{}.*".format(*release)
    return f"Install CUDA with: {pip_command(wanted)}"


def install_command() -> str:
    return pip_command(*tensorflow_requirements())


def lmdb_requirement() -> str:
    """Its later wheels for Python 3.7 and 3.8 cannot be imported."""
    return "lmdb" if sys.version_info >= (3, 9) else "lmdb<1.5"


def companions(release: Release) -> list[str]:
    """The packages that carry on what this release of TensorFlow has dropped."""
    since = {
        "tf_keras": FIRST_WITH_KERAS_3,
        "tf_slim": (2, 0),
        "tensorflow_estimator": OLDEST_SUPPORTED,
    }
    return [package for package, first in since.items() if release >= first]


def follows_tensorflow(package: str, release: Release) -> bool:
    """Whether a companion must have TensorFlow's own version."""
    return package == "tf_keras" or "estimator" in package and release < FIRST_WITH_KERAS_3


def companion_requirement(package: str, release: Release) -> str:
    major, minor = release
    name = package.replace("_", "-")
    return f"{name}=={major}.{minor}.*" if follows_tensorflow(package, release) else name


def companion_command(package: str, release: Release) -> str:
    """The command that installs a companion, and nothing else."""
    return pip_command("--no-deps", companion_requirement(package, release))
