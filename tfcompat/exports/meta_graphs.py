"""Makes the rest of a meta graph agree with its translated graph."""

from __future__ import annotations

from collections import defaultdict
from typing import Collection, Mapping

from tfcompat.backend import private, tf
from tfcompat.exports import signatures
from tfcompat.exports.bodies import node_name
from tfcompat.exports.site import SCOPE
from tfcompat.names.old_ops import LAST_DTYPE
from tfcompat.types import Message

_RECORDS = (tf.GraphKeys.COND_CONTEXT, tf.GraphKeys.WHILE_CONTEXT)


def complete(meta_graph: Message) -> None:
    for op in meta_graph.meta_info_def.stripped_op_list.op:
        for message in [op, *op.input_arg, *op.output_arg]:
            signatures.drop_later_fields(message)
        for dtypes in (each.allowed_values.list.type for each in op.attr):
            if any(each > LAST_DTYPE for each in dtypes):
                dtypes[:] = [each for each in dtypes if each <= LAST_DTYPE]
    keys = [key for key in _RECORDS if key in meta_graph.collection_def]
    names = {node.name for node in meta_graph.graph_def.node} if keys else set()
    added = defaultdict(list)
    for name in sorted(name for name in names if SCOPE in name):
        added[name.rpartition(SCOPE)[0]].append(f"{name}:0")
    for key in keys:
        parse = private.ops.get_collection_proto_type(key).FromString
        records = meta_graph.collection_def[key].bytes_list.value
        records[:] = [_updated(parse(each), names, added).SerializeToString() for each in records]


def _updated(record: Message, names: Collection[str], added: Mapping[str, list[str]]) -> Message:
    """The record of a loop or branch lists its tensors, for gradients that are built later."""
    values, external = record.values_def.values, set(record.values_def.external_values)
    inner = {node_name(each) for each in values if each not in external}
    listed = {each for each in values if each in external or node_name(each) in names}
    values[:] = sorted(listed.union(*(added.get(name, ()) for name in inner)))
    for nested in record.nested_contexts:
        _updated(getattr(nested, nested.WhichOneof("ctxt")), names, added)
    return record
