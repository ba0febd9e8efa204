"""Runs the cells of a notebook in order, in IPython and in this process."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import tfcompat
from tfcompat.check.findings import UnreadableError
from tfcompat.check.notebooks import as_python, code_cells
from tfcompat.redirect import graph_fallback


def run_notebook(path: str) -> None:
    """Raises `ValueError` if it cannot start, and exits with 1 at the first cell that fails."""
    try:
        cells = code_cells(Path(path).read_bytes())
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config
    except (OSError, UnreadableError) as error:
        raise ValueError(f"can't run {path!r}: {error}") from None
    except ImportError:
        raise ValueError("a notebook needs IPython. Run: python -m pip install ipython") from None

    class Shell(InteractiveShell):  # type: ignore[misc, unused-ignore]
        def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
            """There is no page to draw on."""
            import matplotlib

            matplotlib.use("agg")
            return None, "agg"

        def system(self, command: str) -> None:
            sys.stdout.flush()
            self.system_raw(command)

    # As in Jupyter, a notebook works in its own folder.
    os.chdir(os.path.dirname(os.path.abspath(path)))
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Plain"})
    shell = Shell.instance(config=config, colors="nocolor")
    tfcompat.install()
    graph_fallback.review(path, "\n".join(as_python(text) for _, text in cells).encode())
    for number, text in cells:
        result = shell.run_cell(text, store_history=True)
        if isinstance(result.error_in_exec, SystemExit):
            raise result.error_in_exec
        if not result.success:
            sys.exit(f"tfcompat: cell {number} of {path} failed")
