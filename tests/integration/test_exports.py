"""The graphs that a legacy program writes give the same answers on 1.13.1 and on today's release.

Each tox environment leaves its files in one folder, and `tf113`, which runs later, reads them.
"""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.programs import output
from tfcompat import backend
from tfcompat.backend import features

SUPPORT = Path(__file__).parents[1] / "support"
READER, AGREED = SUPPORT / "exported_reader.py", "agreed: graph meta model\n"
SHARED = os.environ.get("TFCOMPAT_TEST_EXCHANGE")
WRITTEN = sorted(Path(SHARED).glob("exports/*/expected.json")) if SHARED else []
translates = pytest.mark.skipif(features.IS_THE_REFERENCE, reason="1.13.1 needs no translation")


@translates
def test_exports_hold_only_old_ops_and_load_again(command, plain, tmp_path):
    folder = Path(SHARED or tmp_path, "exports", backend.root.__version__)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    # 1.15's own `save_keras_model` writes functions in the format of TensorFlow 2.
    options = ["--no-keras"] if features.HAS_CONTRIB else []
    done = command("run", SUPPORT / "exported_models.py", *options, cwd=folder)
    output(done)
    assert [line for line in done.stderr.splitlines() if line.startswith("tfcompat:")] == []
    assert output(plain(READER, cwd=folder)) == AGREED
    assert output(command("run", READER, cwd=folder)) == AGREED
    for written in [folder / "datasets.meta", folder / "custom" / "graph.pbtxt"]:
        assert b"vectorized" not in written.read_bytes()


@pytest.mark.skipif(not features.IS_THE_REFERENCE, reason="needs TensorFlow 1.13.1")
@pytest.mark.parametrize("expected", WRITTEN, ids=lambda each: each.parent.name)
def test_plain_1_13_gives_the_same_answers(expected, plain):
    assert output(plain(READER, cwd=expected.parent)) == AGREED


@translates
def test_an_op_with_no_old_form_is_kept_and_named_once(command, script, tmp_path):
    program = script(
        """\
        import tensorflow as tf
        tf.data.experimental.RandomDataset(1).make_one_shot_iterator()
        for _ in range(2):
            written = tf.train.export_meta_graph("model.meta")
        print([node.op for node in written.graph_def.node if "Dataset" in node.op])
        """
    )
    done = command("run", program, cwd=tmp_path)
    assert output(done) == "['RandomDataset']\n"
    assert done.stderr.count("1.13.1 lacks") == 1
    assert "main.py:2: TensorFlow 1.13.1 lacks the op RandomDataset" in done.stderr


@translates
def test_only_the_programs_own_definitions_change(command, script, tmp_path):
    script("def last_op(graph): return graph.as_graph_def().node[-1].op", "modern.py")
    program = script(
        """
        import tensorflow as tf
        import modern
        x = tf.placeholder(tf.float32, [None, 2, 2])
        y = tf.matmul(x, x, name="y")
        last = y.graph.as_graph_def().node[-1]
        print(last.name, last.op, y.op.type, modern.last_op(y.graph))
        """
    )
    done = command("run", program, cwd=tmp_path, env={"TFCOMPAT_MODERN": "modern"})
    assert output(done) == "y BatchMatMul BatchMatMulV2 BatchMatMulV2\n"


@translates
def test_a_fault_in_a_rule_does_not_stop_a_save(command, script, tmp_path):
    program = script(
        """
        import tensorflow as tf
        from tfcompat.exports import graphs
        graphs.RULES["Neg"] = lambda site: 1 / 0
        tf.negative(tf.placeholder(tf.float32))
        print([node.op for node in tf.train.export_meta_graph().graph_def.node])
        """
    )
    done = command("run", program, cwd=tmp_path)
    assert output(done) == "['Placeholder', 'Neg']\n"
    assert "written in today's ops: translating it failed with ZeroDivisionError" in done.stderr
