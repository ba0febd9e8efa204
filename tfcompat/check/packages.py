"""Says whether an import would find its module."""

from __future__ import annotations

import functools
import os
import sys
from typing import Sequence

from tfcompat import versions
from tfcompat.check import installed
from tfcompat.check.findings import PACKAGE, PYTHON_2, Problem
from tfcompat.core import python2
from tfcompat.names.libraries.python import MODULES

# A guessed name could be a stranger's package, so only these get a command.
_DISTRIBUTIONS = {
    **{name: name for name in """
        boto3 click cloudpickle dill easydict flask gensim gym h5py imageio inflect jieba joblib
        librosa lmdb lxml matplotlib mpi4py networkx nltk numba pandas psutil pycocotools pytest
        regex requests scipy seaborn sentencepiece six soundfile spacy tabulate termcolor tflearn
        torch tqdm
    """.split()},
    **{f"tensorflow_{name}": f"tensorflow-{name}" for name in ("datasets", "hub", "probability")},
    "Cython": "Cython", "IPython": "ipython", "PIL": "pillow", "absl": "absl-py", "numpy": "numpy",
    "bs4": "beautifulsoup4", "cv2": "opencv-python", "dateutil": "python-dateutil",
    "keras": "keras", "mpl_toolkits": "matplotlib", "pkg_resources": "'setuptools<81'",
    "pylab": "matplotlib", "setuptools": "setuptools", "skimage": "scikit-image",
    "sklearn": "scikit-learn", "tensorboard": "tensorboard", "tf_slim": "tf-slim",
    "unidecode": "Unidecode", "yaml": "pyyaml", "zmq": "pyzmq",
}  # fmt: skip
_LEFT_PYTHON = frozenset(
    """
    aifc asynchat asyncore audioop cgi cgitb chunk crypt imghdr lib2to3 pipes smtpd sndhdr sunau
    telnetlib uu xdrlib
""".split()
)


def is_known(package: str) -> bool:
    """Whether the name is a library's, and so no module that a program adds to its own path."""
    return package in _DISTRIBUTIONS or package in python2.MODULES or package == "tensorflow"


def distribution_of(package: str) -> str:
    return _DISTRIBUTIONS.get(package, package)


def problem(parts: Sequence[str]) -> Problem | None:
    package = parts[0]
    if package in MODULES and _has_stand_in(parts):
        return None
    if package == "tensorflow" and versions.is_too_old(installed.tensorflow_release()):
        message = "The installed TensorFlow is older than 1.13."
        return _missing(package, message, f"Run: {versions.install_command()} --upgrade")
    if installed.has(package) or package in getattr(sys, "stdlib_module_names", ()):
        if not installed.is_namespace(package):
            return None
        if installed.may_have(installed.folders(package), parts[1:2]):
            return None
        package = ".".join(parts[:2])
    if package in python2.MODULES:
        message, remedy = f"{package} is a module of Python 2.", f"Use {python2.NAMES[package]}."
        return Problem(PYTHON_2, package, message, remedy, ModuleNotFoundError)
    if package in _LEFT_PYTHON or package in MODULES:
        remedy = "Replace it, or use Python 3.11."
        return _missing(package, f"{'.'.join(parts[:2])} has been removed from Python.", remedy)
    if package == "tensorflow":
        remedy = f"Install it with: {versions.install_command()}"
    elif package in _DISTRIBUTIONS:
        remedy = f"Install it with: python -m pip install {_DISTRIBUTIONS[package]}"
    else:
        remedy = "Install the package that provides it with pip, or add its folder to PYTHONPATH."
    return _missing(package, f"{package} is not installed.", remedy)


def _missing(package: str, message: str, remedy: str) -> Problem:
    return Problem(PACKAGE, package, message, remedy, ModuleNotFoundError)


def _has_stand_in(parts: Sequence[str]) -> bool:
    package, *home = MODULES[parts[0]].split(".")
    return installed.may_have(installed.folders(package), [*home, *parts[1:2]])


def is_in(folder: str, package: str) -> bool:
    path = os.path.join(folder, package)
    return os.path.isfile(f"{path}.py") or os.path.isfile(os.path.join(path, "__init__.py"))


@functools.lru_cache(maxsize=None)
def is_beside(folder: str, package: str) -> bool:
    """Whether a program in `folder`, or in one above it, would find a module of its own."""
    parent = os.path.dirname(folder)
    if is_in(folder, package):
        return True
    if os.path.isdir(os.path.join(folder, package)) and not is_known(package):
        return True
    return parent != folder and is_beside(parent, package)
