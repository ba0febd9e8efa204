"""Iterator checkpoints pass between tfcompat and TensorFlow's own saveable."""

import pytest
import tensorflow as tf

import tfcompat
from tfcompat import backend
from tfcompat.backend import features

ours = tf.data.experimental.make_saveable_from_iterator
plain = backend.tf.data.experimental.make_saveable_from_iterator


def build(make_saveable):
    iterator = tf.data.Dataset.range(5).make_initializable_iterator()
    return iterator.initializer, iterator.get_next(), tf.train.Saver([make_saveable(iterator)])


@pytest.mark.parametrize("writer, reader", [(plain, ours), (ours, plain)])
def test_the_position_restores(writer, reader):
    with tfcompat.graph(), tf.Session() as session:
        start, number, saver = build(writer)
        session.run(start)
        assert [session.run(number), session.run(number)] == [0, 1]
        saver.save(session, "./input")
    with tfcompat.graph() as graph, tf.Session() as session:
        start, number, saver = build(reader)
        graph.finalize()
        if reader is plain:
            session.run(start)
        saver.restore(session, "./input")
        assert session.run(number) == 2


@pytest.mark.skipif(features.IS_THE_REFERENCE, reason="it looks for the old session's table")
def test_a_dataset_that_reads_a_table_restores_by_its_own_initializer():
    for is_first in (True, False):
        with tfcompat.graph(), tf.Session() as session:
            table = tf.contrib.lookup.index_table_from_tensor(["a", "b", "c"])
            ids = tf.data.Dataset.from_tensor_slices(["c", "b", "a"]).map(table.lookup)
            iterator = ids.make_initializable_iterator()
            number, saver = iterator.get_next(), tf.train.Saver([ours(iterator)])
            session.run(tf.tables_initializer())
            if is_first:
                session.run(iterator.initializer)
                assert session.run(number) == 2
                saver.save(session, "./input")
            else:
                saver.restore(session, "./input")
                assert session.run(number) == 1
