"""The parts of `distutils` that programs use for other jobs than building packages."""

from tfcompat.libraries.distutils import dir_util, spawn, util, version

__all__ = ["dir_util", "spawn", "util", "version"]
