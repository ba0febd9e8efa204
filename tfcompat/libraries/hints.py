"""One line under a traceback, for breakage that cannot be repaired safely."""

from __future__ import annotations

import re
import sys
from types import TracebackType

from tfcompat.core import python2, settings
from tfcompat.core.patching import Patch, When, patches
from tfcompat.names import remedies

_PYTHON_2 = "This is Python 2 code. Run it with: tfcompat run --python2"

# The error's class, what its text holds, and the line.
# fmt: off
_HINTS = [
    ("ValueError", r".*inhomogeneous shape", remedies.RAGGED),
    ("AttributeError", r".*(ndarray|numpy|array\.array).*'tostring'", remedies.TOSTRING),
    ("AttributeError", r"(?=.*(ndarray|NumPy)).*\b(ptp|itemset|newbyteorder)\b",
     remedies.ARRAY_METHODS),
    ("ValueError", r".*allow_pickle=False",
     "np.load no longer unpickles by default. If you trust the file, pass allow_pickle=True."),
    ("ValueError", r"Unable to avoid copy",
     "NumPy 2 made copy=False mean 'never copy'. Use np.asarray."),
    ("OverflowError", r"Python integer .* out of bounds",
     "NumPy 2 no longer widens or wraps to fit a Python integer. Convert the array with astype."),
    ("TypeError", r"only 0-dimensional arrays can be converted",
     "NumPy no longer turns an array of one element into a number. Call .item() on it."),
    ("AttributeError|ImportError", r".*'pkg_resources'",
     'setuptools removed pkg_resources. Run: python -m pip install "setuptools<81"'),
    ("AttributeError", r".*Element.* has no attribute '(getchildren|getiterator)'",
     remedies.ELEMENT_METHODS),
    ("ValueError", r"invalid mode: '.*U", remedies.MODE_U),
]
# fmt: on


def hint(error: BaseException) -> str | None:
    if python2.explains(error) and not settings.is_on(settings.PYTHON_2):
        return _PYTHON_2
    for kinds, pattern, line in _HINTS:
        if re.fullmatch(kinds, type(error).__name__) and re.match(pattern, str(error)[:1000]):
            return line
    return None


@patches(When.INSTALLED)
def install(patch: Patch) -> None:
    """An uncaught error that has a known remedy gets one more line."""
    plain = sys.excepthook

    def report(
        kind: type[BaseException], error: BaseException, entry: TracebackType | None
    ) -> None:
        plain(kind, error, entry)
        line = hint(error)
        if line:
            print(f"tfcompat: {line}", file=sys.stderr)

    patch.set(sys, "excepthook", report)
