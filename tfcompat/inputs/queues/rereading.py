"""Recovers the good records that a read of many dropped when it met a bad one."""

from __future__ import annotations

import contextlib

from tfcompat.backend import tf
from tfcompat.backend.native_errors import recovering
from tfcompat.inputs.queues.hidden import scratch_session
from tfcompat.types import Array, Message

_SKIPPED_AT_ONCE = 256


def file_of(key: bytes) -> bytes:
    return key.rpartition(b":")[0]


def read_again(reader: Message, last_key: bytes, lost: int) -> list[Array]:
    """The keys and values of the `lost` records after `last_key`, from a reader of our own."""
    if not lost:
        return []
    with tf.Graph().as_default():
        definition = tf.GraphDef(node=[reader])
        definition.node[0].device, definition.node[0].attr["shared_name"].s = "", b""
        (handle,) = tf.import_graph_def(definition, return_elements=[f"{reader.name}:0"])
        own, files = tf.ReaderBase(handle), tf.FIFOQueue(1, tf.string, [[]])
        count = tf.placeholder(tf.int64, [])
        read, produced = own.read_up_to(files, count), own.num_records_produced()
        start = files.enqueue(file_of(last_key))
        with scratch_session() as session:
            run = recovering(session.run)
            run(start)
            position = None
            with contextlib.suppress(tf.errors.OpError):
                while position is None:
                    keys = run(read.keys, {count: _SKIPPED_AT_ONCE}).tolist()
                    if last_key in keys:
                        position = run(produced) - len(keys) + keys.index(last_key) + 1
                    if len(keys) < _SKIPPED_AT_ONCE:
                        break
            # The error came before we saw the key, and the lost records are those just before it.
            position = run(produced) - lost if position is None else position
            run(own.reset())
            run(start)
            for skipped in range(0, position, _SKIPPED_AT_ONCE):
                run(read.keys, {count: min(_SKIPPED_AT_ONCE, position - skipped)})
            return list(run(read, {count: lost}))
