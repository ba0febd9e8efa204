"""The parts of `pkg_resources` with which programs find their files and compare versions."""

from __future__ import annotations

import importlib
import os
from importlib import metadata
from importlib.metadata import PackageNotFoundError as DistributionNotFound
from pathlib import Path
from types import SimpleNamespace
from typing import IO

from packaging.requirements import Requirement
from packaging.version import parse as parse_version

__all__ = [
    "DistributionNotFound",
    "VersionConflict",
    "get_distribution",
    "parse_version",
    "resource_exists",
    "resource_filename",
    "resource_isdir",
    "resource_listdir",
    "resource_stream",
    "resource_string",
]


class VersionConflict(Exception):
    pass


def get_distribution(dist: str) -> SimpleNamespace:
    wanted = Requirement(dist)
    found = metadata.distribution(wanted.name)
    if not wanted.specifier.contains(found.version, prereleases=True):
        raise VersionConflict(f"{wanted.name} {found.version} is installed, and not {dist}")
    return SimpleNamespace(
        project_name=found.name,
        key=found.name.lower(),
        version=found.version,
        parsed_version=parse_version(found.version),
        location=str(found.locate_file("")),
    )


def resource_filename(package_or_requirement: str, resource_name: str) -> str:
    module = importlib.import_module(package_or_requirement)
    folder = os.path.dirname(module.__file__) if module.__file__ else next(iter(module.__path__))
    return os.path.join(folder, *resource_name.split("/"))


def resource_exists(package_or_requirement: str, resource_name: str) -> bool:
    return os.path.exists(resource_filename(package_or_requirement, resource_name))


def resource_isdir(package_or_requirement: str, resource_name: str) -> bool:
    return os.path.isdir(resource_filename(package_or_requirement, resource_name))


def resource_listdir(package_or_requirement: str, resource_name: str) -> list[str]:
    return os.listdir(resource_filename(package_or_requirement, resource_name))


def resource_stream(package_or_requirement: str, resource_name: str) -> IO[bytes]:
    return open(resource_filename(package_or_requirement, resource_name), "rb")


def resource_string(package_or_requirement: str, resource_name: str) -> bytes:
    return Path(resource_filename(package_or_requirement, resource_name)).read_bytes()
