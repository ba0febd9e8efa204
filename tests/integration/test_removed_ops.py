"""Graphs with removed ops: what `cases/tf/old_graphs.py` cannot show on 1.13.1."""

from pathlib import Path

import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import output, python
from tfcompat.backend import features
from tfcompat.errors import UnsupportedError

pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has the ops")

CASES = Path(__file__).parents[1] / "cases"
FILES = CASES / "files" / "sequences"


def read(name):
    return tf.GraphDef.FromString((FILES / name).read_bytes())


def test_an_op_that_we_cannot_supply_is_refused_by_name():
    with tfcompat.graph():
        with pytest.raises(UnsupportedError, match="extract_sub_graph") as raised:
            tf.import_graph_def(read("unsupplied.pb"))
        assert not tf.get_default_graph().get_operations()
    assert "ImageConnectedComponents from tf.contrib.image" in str(raised.value)


def test_the_remedy_for_a_refused_op_works():
    needed = tf.graph_util.extract_sub_graph(read("unsupplied.pb"), ["pixels"])
    with tfcompat.graph(), tf.Session() as sess:
        [pixels] = tf.import_graph_def(needed, return_elements=["pixels:0"])
        assert sess.run(pixels).tolist() == [[1, 0], [0, 1]]


def test_an_op_that_was_never_tensorflows_gets_its_usual_error():
    graph_def = tf.GraphDef()
    graph_def.node.add(name="mine", op="MyOwnOp")
    with tfcompat.graph(), pytest.raises(tf.errors.NotFoundError, match="MyOwnOp"):
        tf.import_graph_def(graph_def)


def test_a_replaced_op_stays_on_its_device():
    graph_def = read("nested.pb")
    next(node for node in graph_def.node if node.name == "guarded").device = "/job:decoder"
    with tfcompat.graph():
        tf.import_graph_def(graph_def, name="")
        ops = tf.get_default_graph().get_operations()
    assert {op.device for op in ops if op.name.startswith("guarded/Gather")} == {"/job:decoder"}


def test_an_imported_block_cell_has_a_gradient(script, command, tmp_path):
    program = script("""
        import tensorflow as tf
        from tensorflow.python.ops import gen_rnn_ops

        with tf.Graph().as_default() as old:
            x, kernel, bias = tf.ones([1, 1], name="x"), tf.ones([2, 1]), tf.zeros([1])
            gates = tf.zeros([2, 2]), tf.zeros([2])
            gen_rnn_ops.gru_block_cell(x, 0 * x, gates[0], kernel, gates[1], bias, name="cell")
        x, h = tf.import_graph_def(old.as_graph_def(), return_elements=["x:0", "cell:3"])
        print("%.4f" % tf.Session().run(tf.gradients(h, x))[0].item())
    """)
    # The output is tanh(x) / 2.
    assert output(command("run", program, cwd=tmp_path)) == "0.2100\n"


def test_a_host_loads_old_graphs_and_keeps_its_importer(script, tmp_path):
    program = script("""
        import sys
        import tensorflow
        from tensorflow.python.framework import importer

        before = dict(vars(importer))
        import tfcompat.v1 as tf

        with tf.Session(graph=tf.Graph()) as sess:
            tf.saved_model.loader.load(sess, ["serve"], sys.argv[1] + "/beam_search")
            thought = [[0.5, -1, 2], [-2, 1, 0]]
            print("saved model", sess.run("beams:0", {"thought:0": thought}).tolist())
        with tf.Session(graph=tf.Graph()) as sess, open(sys.argv[1] + "/nested.pb", "rb") as file:
            tf.import_graph_def(tf.GraphDef.FromString(file.read()), name="")
            print("mapped", sess.run("mapped:0").ravel().tolist())
            ids = tensorflow.range(12).eval().reshape(2, 3, 1, 2) * 5 % 11
            print("looped", sess.run("looped:0", {"ids:0": ids}).ravel().tolist())
        assert vars(importer) == before and tensorflow.executing_eagerly()
    """)
    lines = output(python(program, FILES, cwd=tmp_path)).splitlines()
    assert len(lines) == 3
    assert set(lines) <= set((CASES / "tf" / "old_graphs.out").read_text().splitlines())


def test_a_meta_graph_loads_beside_a_pipeline_whose_ops_have_changed():
    def pipeline(draw):
        return tf.identity(tf.cond(tf.constant(True), draw, lambda: 0.0), "batch")

    def as_built_today():
        with tf.name_scope("draw"):
            return tf.constant(3.0)

    with tfcompat.graph():
        tf.multiply(pipeline(lambda: tf.constant(1.0, name="draw")), 2.0, "doubled")
        saved = tf.train.export_meta_graph()
    before = str(saved)
    with tfcompat.graph(), tf.Session() as sess:
        tf.train.import_meta_graph(saved, input_map={"batch": pipeline(as_built_today)})
        assert sess.run("doubled:0") == 6.0
    assert str(saved) == before
