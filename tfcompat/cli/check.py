"""`tfcompat check`."""

from __future__ import annotations

import argparse
import concurrent.futures
import gc
import os
import signal
import sys
import threading

from tfcompat.check import migration, report
from tfcompat.check.parsing import MAX_DEPTH
from tfcompat.check.project import NoSuchModuleError, Project
from tfcompat.core import settings

_STACK_BYTES = 512 * 2**20


def check(options: argparse.Namespace) -> int:
    # Otherwise Ctrl-C would wait for the thread, and `| head` would end in a traceback.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    is_python2 = options.python2 or os.environ.get(settings.PYTHON_2) == "1"
    # A syntax tree has no cycles, and looking for them takes as long as the check.
    gc.disable()
    sys.setrecursionlimit(8 * MAX_DEPTH)
    # Before 3.10, Python's parser overflows an ordinary stack on a very long expression.
    threading.stack_size(_STACK_BYTES)
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        try:
            project = pool.submit(
                Project, options.paths, options.modules or (), options.strict, is_python2
            ).result()
        except NoSuchModuleError as error:
            print(f"tfcompat: {error}", file=sys.stderr)
            return 2
    steps = migration.steps(project.counts, project.judge.names) if options.migrate else None
    text = (report.as_json if options.json else report.as_text)(project, steps)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    print(text)
    return 1 if project.blockers else 0
