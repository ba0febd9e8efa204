"""Our errors. Each inherits from the built-in that callers already catch."""

from __future__ import annotations

from tfcompat.versions import NEWEST_KNOWN


class TensorFlowMissingError(ModuleNotFoundError):
    """No usable TensorFlow is installed."""


class PackageMissingError(ModuleNotFoundError):
    """A package that carries on a part of TensorFlow 1 is not installed."""


class UnsupportedError(NotImplementedError):
    """A TensorFlow 1.13.1 name was used that the installed TensorFlow cannot supply."""


class PrivateNameMissingError(UnsupportedError):
    """A feature needs a private name that this release of TensorFlow has moved or dropped."""

    def __str__(self) -> str:
        name, version = self.args
        return (
            f"This feature of tfcompat needs {name}, which TensorFlow {version} does not have. "
            "Upgrade tfcompat, or install TensorFlow {}.{}.".format(*NEWEST_KNOWN)
        )


class GraphNeededError(RuntimeError):
    """Eager code asked for something that only a real graph can do."""

    # Or else AutoGraph raises an error of its own class in the place of this one.
    ag_pass_through = True

    def __str__(self) -> str:
        return (
            f"{self.args[0]} Put this code inside `with tfcompat.graph():`, "
            "or run the program in graph mode."
        )
