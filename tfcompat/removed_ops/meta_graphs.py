"""Imports a meta graph beside ops of the same names, as programs do to give it a new input.

The importer renames the nodes that clash, but the records of `cond` and `while_loop` still look
them up by their old names. In 1.13.1 these found the program's own copy of each op. Today's
functions build other ops, so such a name may be only a scope.
"""

from __future__ import annotations

import copy
import itertools
import re

from tfcompat.adapters.wrapping import like
from tfcompat.backend import private, tf
from tfcompat.core.patching import Function
from tfcompat.removed_ops.importing import also_in_a_host
from tfcompat.types import Graph, Message

_RECORDS = (tf.GraphKeys.COND_CONTEXT, tf.GraphKeys.WHILE_CONTEXT)
_TENSOR_NAME = re.compile(r'"([^"]+):\d+"')


def beside_other_ops(original: Function) -> Function:
    load = also_in_a_host(original)

    @like(original)
    def loading(
        meta_graph_or_file: Message | str,
        clear_devices: bool = False,
        import_scope: str | None = None,
        **kwargs: object,
    ) -> object:
        scopes = set() if import_scope else _scopes(kwargs.get("graph") or tf.get_default_graph())
        if scopes:
            meta_graph_or_file = _without_records_of(scopes, meta_graph_or_file)
        return load(meta_graph_or_file, clear_devices, import_scope, **kwargs)

    return loading


def _scopes(graph: Graph) -> set[str]:
    """The names that are taken although no op has them. Inside a scope, no name clashes."""
    if graph.get_name_scope():
        return set()
    names = {op.name for op in graph.get_operations()}
    paths = (itertools.accumulate(name.split("/"), "{}/{}".format) for name in names)
    return set(itertools.chain.from_iterable(paths)) - names


def _without_records_of(scopes: set[str], source: Message | str) -> Message:
    read = copy.deepcopy if isinstance(source, tf.MetaGraphDef) else private.read_meta_graph_file
    meta_graph: Message = read(source)
    for key in set(_RECORDS) & set(meta_graph.collection_def):
        parse = private.ops.get_collection_proto_type(key).FromString
        records = meta_graph.collection_def[key].bytes_list.value
        records[:] = [
            each for each in records if scopes.isdisjoint(_TENSOR_NAME.findall(str(parse(each))))
        ]
    return meta_graph
