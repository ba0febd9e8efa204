"""Under `run --eager`, reads each legacy source file to see whether it needs a graph."""

from __future__ import annotations

import ast
import contextlib
import sys
from pathlib import Path

from tfcompat.core import legacy_source, modes
from tfcompat.core.aliases import dotted_names
from tfcompat.views import switching

_VIEWS = ("tensorflow", "tfcompat.v1")
_NEED_A_GRAPH = frozenset(
    """
    Session InteractiveSession MonitoredSession MonitoredTrainingSession SingularMonitoredSession
    Supervisor SessionManager placeholder sparse_placeholder gradients hessians estimator learn
    import_graph_def import_meta_graph export_meta_graph merge_all FileWriter
    from_structure from_string_handle
""".split()
)
# These run eagerly too, but mean something else there. They count unless the file looks eager.
_SUGGEST_A_GRAPH = frozenset(
    """
    Graph get_default_graph get_variable variable_scope get_collection add_to_collection
    global_variables trainable_variables local_variables metrics layers Saver
""".split()
)
_GRAPH_METHODS = frozenset(
    "make_initializable_iterator test_session cached_session get_gradients get_updates".split()
)
_KERAS_GRAPH = tuple(
    """
    keras.backend.function keras.backend.get_session keras.backend.gradients
    keras.backend.learning_phase keras.backend.placeholder keras.backend.set_session
    keras.estimator.model_to_estimator
""".split()
)
_EAGER_HABITS = frozenset(["numpy", "GradientTape"])
_reviewed: set[str] = set()


def review(path: str | None, source: bytes | None = None) -> None:
    """Fall back to graph mode if the file at `path` needs it and nothing has run eagerly yet."""
    if not path or path in _reviewed or not switching.may_fall_back():
        return
    _reviewed.add(path)
    # Python itself reports a file that cannot be read or parsed.
    with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
        uses = _Uses(legacy_source.parse(source or Path(path).read_bytes(), path, is_portable=True))
        if uses.chooses_its_mode:
            switching.allow_fallback(False)
        elif uses.graph_name:
            switching.allow_fallback(False)
            switching.request(modes.GRAPH)
            print(
                f"tfcompat: {Path(path).name} uses {uses.graph_name}, which needs a graph, "
                "so the program runs as if inside tfcompat.graph()",
                file=sys.stderr,
            )


class _Uses:
    """What the TensorFlow names in one file say about its mode."""

    def __init__(self, tree: ast.AST) -> None:
        nodes = list(ast.walk(tree))
        spelled = dotted_names(list(ast.walk(tree)))
        # Keras has `layers` and `metrics` too, and runs in either mode.
        dotted = {name.partition(".keras")[0] for name in spelled}
        legacy = {part for name in dotted if name.startswith(_VIEWS) for part in name.split(".")}
        methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        needed = legacy & _NEED_A_GRAPH | methods & _GRAPH_METHODS
        needed |= {name.rpartition(".")[2] for name in spelled if name.endswith(_KERAS_GRAPH)}
        if "TestCase" in legacy and "self.session" in dotted:
            needed.add("TestCase.session")
        if not needed and not methods & _EAGER_HABITS:
            needed = legacy & _SUGGEST_A_GRAPH
        self.graph_name = min(needed, default=None)
        self.chooses_its_mode = "enable_eager_execution" in legacy or "tfcompat.graph" in dotted
