"""Finds packages that are missing or do not suit each other, and the commands that mend them."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from tfcompat import versions
from tfcompat.check import installed

_PIP = "python -m pip"


class Mend(NamedTuple):
    reason: str
    command: str


def mends() -> list[Mend]:
    release = installed.tensorflow_release()
    if not release and not installed.has("tensorflow"):
        return [Mend("TensorFlow is not installed.", versions.install_command())]
    if versions.is_too_old(release):
        return [Mend("TensorFlow is older than 1.13.", f"{versions.install_command()} --upgrade")]
    return [*_rivals(), *_bounds(release), *_companions(release)] if release else []


def _rivals() -> Iterator[Mend]:
    names = installed.tensorflows()
    if len(set(map(installed.release, names))) > 1:
        newest = max(names, key=installed.release)
        yield Mend(
            f"{' and '.join(names)} are different releases, and overwrite each other's files.",
            f"{_PIP} uninstall -y {' '.join(names)} && "
            + versions.pip_command(f"{newest}=={installed.version(newest)}"),
        )


def _bounds(release: tuple[int, ...]) -> Iterator[Mend]:
    bounded = set()
    for package, too_new, requirement in versions.bounds(release):
        if installed.release(package) >= too_new and package not in bounded:
            bounded.add(package)
            reason = f"{package} {installed.version(package)} is too new for this TensorFlow."
            yield Mend(reason, versions.pip_command(requirement))


def _companions(release: tuple[int, ...]) -> Iterator[Mend]:
    for package in versions.companions(release):
        name, command = package.replace("_", "-"), versions.companion_command(package, release)
        if not installed.has(package):
            yield Mend(f"{name} is not installed.", command)
        elif versions.follows_tensorflow(package, release):
            if installed.release(name) not in (release, ()):
                yield Mend(f"{name} {installed.version(name)} is for another TensorFlow.", command)


def optional_mends() -> list[Mend]:
    found = []
    if not (versions.has_contrib(installed.tensorflow_release()) or installed.has("lmdb")):
        command = versions.pip_command(versions.lmdb_requirement())
        found += [Mend("Reading LMDB files needs lmdb.", command)]
    if not installed.has("scipy"):
        reason = "Keras's image augmentation and ScipyOptimizerInterface need SciPy."
        found += [Mend(reason, versions.pip_command("scipy"))]
    return found


def unexplained() -> Mend:
    return Mend("The versions do not explain the failure. Look for a conflict:", f"{_PIP} check")


def unused_gpu() -> Mend:
    reason = "The GPU does not work. If the advice above does not help, read TensorFlow's own log:"
    listing = "import tensorflow as tf; tf.test.is_gpu_available()"
    return Mend(reason, f'python -c "{listing}"')
