"""IPython compiles each cell itself, and old Colab notebooks ask it for a TensorFlow."""

from __future__ import annotations

import ast
import sys
from typing import Any

import tfcompat
from tfcompat.core import legacy_source, modes, settings
from tfcompat.core.patching import Patch, When, patches


class _Cells(ast.NodeTransformer):
    def visit_Module(self, node: ast.Module) -> ast.Module:
        # `%timeit` would count what we add in each repetition.
        is_timed = sys._getframe(3).f_code.co_name == "timeit"
        return node if is_timed or modes.is_a_host() else legacy_source.rewrite(node)


def _parse_a_cell(source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.Module:
    return legacy_source.parse(source, filename)


@patches(When.INSTALLED)
def install(patch: Patch) -> None:
    """In a notebook, later cells are legacy code, and may use `%tensorflow_version`."""
    shell: Any = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell is not None and settings.is_on(settings.PYTHON_2):
        patch.set(shell.compile, "ast_parse", _parse_a_cell)
    if shell is None or any(isinstance(each, _Cells) for each in shell.ast_transformers):
        return
    shell.ast_transformers.append(_Cells())
    shell.register_magic_function(tensorflow_version)
    patch.note("IPython's magics and ast_transformers")
    # For `%run`, whose code has moved from the first of these to the second.
    for name in ("IPython.utils.py3compat", "IPython.core.interactiveshell"):
        if name in sys.modules:
            patch.set(sys.modules[name], "compile", legacy_source.compile_script)


def tensorflow_version(line: str) -> None:
    """`%tensorflow_version 1.x` selects TensorFlow 1.13's API, in graph mode."""
    from IPython.core.error import UsageError

    wanted = line.partition("#")[0].strip()
    if not wanted:
        print("Currently selected TF version: 1.x")
    elif wanted.partition(".")[0] != "1":
        raise UsageError(
            f"tfcompat supplies TensorFlow 1.x, not {wanted}. "
            "For TensorFlow 2, restart the kernel and do not load tfcompat."
        )
    elif modes.is_a_host():
        tfcompat.install(modes.GRAPH)
