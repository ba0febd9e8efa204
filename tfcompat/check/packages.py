"""Says whether an import would find its library, and what to install if not."""

from __future__ import annotations

import sys
from typing import Sequence

from tfcompat import versions
from tfcompat.check import installed
from tfcompat.check.findings import PACKAGE, PYTHON_2, Problem
from tfcompat.check.requirements import Line, Requirements, normal
from tfcompat.core import python2
from tfcompat.names.distributions import DISTRIBUTIONS, ELSEWHERE, VERSIONS
from tfcompat.names.libraries import RESPELLED
from tfcompat.names.libraries.python import MODULES

_LEFT_PYTHON = frozenset(
    """
    aifc asynchat asyncore audioop cgitb chunk crypt lib2to3 pipes smtpd sndhdr sunau telnetlib uu
    xdrlib
""".split()
)
_OF_PYTHON_2 = python2.MODULES - python2.COMMON_WORDS
_UNKNOWN = "Install the package that provides it with pip, or add its folder to PYTHONPATH."
# Hub imports these without requiring them, and a modern package gets no stand-in.
_HUB, _NEEDED_BY_HUB = "tensorflow_hub", ("distutils", "pkg_resources")


def is_known(package: str) -> bool:
    """Whether the name is a library's, and so no module that a program adds to its own path."""
    tables = (DISTRIBUTIONS, _OF_PYTHON_2, MODULES, _LEFT_PYTHON, ["tensorflow"])
    return any(package in each for each in tables)


def distribution_of(package: str) -> str:
    return DISTRIBUTIONS.get(package, package)


def requirement_of(line: Line) -> str:
    """An old pin has no wheel for today's Python, and tfcompat repairs what has changed since."""
    if line.address:
        return f"{line.name} @ {line.address}"
    if line.name == "lmdb":
        return versions.lmdb_requirement()
    return line.name + VERSIONS.get(normal(line.name), "")


def problem(parts: Sequence[str], listed: Requirements) -> Problem | None:
    package = parts[0]
    if package in MODULES and _has_stand_in(parts):
        return None
    if package == "tensorflow" and versions.is_too_old(installed.tensorflow_release()):
        message = "The installed TensorFlow is older than 1.13."
        return missing(package, message, f"Run: {versions.install_command()} --upgrade")
    if package in RESPELLED and installed.has(RESPELLED[package]):
        return None
    if package == _HUB and _is_hub_broken():
        message = "The installed tensorflow-hub needs parts of setuptools that are not here."
        return installable(package, message, requirement_of(Line(DISTRIBUTIONS[_HUB])))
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
        return missing(package, f"{'.'.join(parts[:2])} has been removed from Python.", remedy)
    return _not_installed(package, listed)


def _not_installed(package: str, listed: Requirements) -> Problem:
    message = f"{package} is not installed."
    if package == "tensorflow":
        remedy = f"Install it with: {versions.install_command()}"
        return missing(package, message, remedy)._replace(requirement=package)
    line = listed.provider(distribution_of(package))
    if line is not None and line.address:
        return installable(package, message, requirement_of(line))
    if package in DISTRIBUTIONS:
        return installable(package, message, requirement_of(Line(DISTRIBUTIONS[package])))
    if line is None or package in ELSEWHERE or listed.has_other_index:
        return missing(package, message, ELSEWHERE.get(package, _UNKNOWN))
    return installable(package, message, requirement_of(line))


def needed_by(name: str, package: str, release: versions.Release) -> Problem:
    """For a name of the view that is a placeholder until `package` is installed."""
    if package in versions.companions(release):
        requirement = versions.companion_requirement(package, release)
        command = versions.companion_command(package, release)
    else:
        requirement = requirement_of(Line(distribution_of(package)))
        command = versions.pip_command(requirement)
    message = f"{name} needs the {package.replace('_', '-')} package."
    remedy = f"Install it with: {command}"
    return Problem(PACKAGE, package, message, remedy, NotImplementedError, requirement=requirement)


def installable(package: str, message: str, requirement: str) -> Problem:
    remedy = f"Install it with: {versions.pip_command(requirement)}"
    return missing(package, message, remedy)._replace(requirement=requirement)


def missing(package: str, message: str, remedy: str) -> Problem:
    return Problem(PACKAGE, package, message, remedy, ModuleNotFoundError)


def _has_stand_in(parts: Sequence[str]) -> bool:
    package, *home = MODULES[parts[0]].split(".")
    if package != "tfcompat":
        return True
    return installed.may_have(installed.folders(package), [*home, *parts[1:2]])


def _is_hub_broken() -> bool:
    return installed.release(DISTRIBUTIONS[_HUB]) >= (0, 7) and any(
        name in installed.words(folder / "__init__.py") and not installed.has(name)
        for folder in installed.folders(_HUB)
        for name in _NEEDED_BY_HUB
    )
