"""How graphs are written."""

from __future__ import annotations

import copy
import functools
import inspect
import sys

from tfcompat.backend import private, tf
from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.names.old_ops import META_GRAPH_WRITERS, WRITERS
from tfcompat.types import Graph, Message


def _is_for_the_program(graph: Graph) -> bool:
    if graph.building_function:
        return False
    code = legacy_code.caller(*WRITERS)
    # A thread of a `Supervisor` has no other code on its stack.
    return code.get("__name__") == "threading" or legacy_code.may_be_old(code)


@patches(When.LEGACY)
def _write_graphs_for_1_13(patch: Patch) -> None:
    """A graph that the program writes must load on 1.13.1, which lacks many of today's ops."""

    @patch.around(tf.Graph, "as_graph_def")
    def defining(define: Function, self: Graph, *args: object, **kwargs: object) -> Message:
        asker = sys._getframe(2).f_globals.get("__name__", "")
        is_passed_on = asker.startswith("tfcompat.") or asker.endswith(META_GRAPH_WRITERS)
        if is_passed_on or not _is_for_the_program(self):
            return define(self, *args, **kwargs)
        from tfcompat.exports.graphs import translated

        return translated(functools.partial(define, self, *args, **kwargs), self)

    @patch.around(private.meta_graph, "export_scoped_meta_graph")
    def exporting(export: Function, *args: object, **kwargs: object) -> object:
        call = inspect.signature(export).bind(*args, **kwargs)
        given = call.arguments.get("graph_def")
        graph = call.arguments.get("graph") or tf.get_default_graph()
        is_refused = tf.executing_eagerly() and None in (given, call.arguments.get("graph"))
        # That later option looks each node up in the live graph.
        if is_refused or call.arguments.get("save_debug_info") or not _is_for_the_program(graph):
            return export(*args, **kwargs)
        from tfcompat.exports.graphs import translated

        def define() -> Message:
            return graph.as_graph_def(add_shapes=True) if given is None else copy.deepcopy(given)

        call.arguments["graph_def"] = translated(define, graph)
        return export(*call.args, **call.kwargs)

    @patch.around(private.meta_graph, "create_meta_graph_def")
    def creating(create: Function, *args: object, **kwargs: object) -> Message:
        meta_graph = create(*args, **kwargs)
        if _is_for_the_program(kwargs.get("graph") or tf.get_default_graph()):
            from tfcompat.exports.meta_graphs import complete

            complete(meta_graph)
        return meta_graph

    # The importer fills in today's defaults in the definition that it is given, which the program
    # or `freeze_graph` may then write. Its own C++ half fills them in again.
    @patch.around(private.importer, "_ProcessGraphDefParam")
    def checking(check: Function, definition: Message, *more: object) -> Message:
        graph = tf.get_default_graph()
        if not isinstance(definition, tf.GraphDef) or not _is_for_the_program(graph):
            return check(definition, *more)
        from tfcompat.exports.signatures import gaining_no_later_attributes

        with gaining_no_later_attributes(definition):
            return check(definition, *more)
