"""Python runs this first in each child of a legacy program. That may be any Python, even 2.7."""

import importlib
import os
import sys


def _start():
    # type: () -> None
    try:
        from tfcompat.cli import child
    except (ImportError, SyntaxError):
        return
    child.start()


def _run_the_one_that_we_hide():
    # type: () -> None
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [each for each in sys.path if os.path.abspath(each) != here]
    ours = sys.modules.pop(__name__)
    try:
        importlib.import_module(__name__)
    except ImportError:
        sys.modules[__name__] = ours


_start()
_run_the_one_that_we_hide()
