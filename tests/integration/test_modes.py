"""How the mode is chosen, what `--eager` does with graph programs, and that a host is unharmed."""

import threading

import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import output, python
from tfcompat.backend import features

REPORT = "\nprint(tf.executing_eagerly(), type(tf.TensorShape([1])[0]).__name__)"
needs_tf2 = pytest.mark.skipif(features.HAS_CONTRIB, reason="a host is a TensorFlow 2 program")


@pytest.mark.parametrize(
    "source, env, expected",
    [
        ("import tfcompat.v1 as tf", {}, "False Dimension"),
        ("import tfcompat.v1 as tf", {"TFCOMPAT_MODE": "eager"}, "True Dimension"),
        (
            "import tensorflow, tfcompat; tfcompat.install('graph'); import tensorflow as tf",
            {},
            "False Dimension",
        ),
        pytest.param(
            "import tensorflow, tfcompat; tfcompat.install(); import tensorflow as tf",
            {},
            "True int",
            marks=needs_tf2,
        ),
    ],
)
def test_the_mode_of_a_new_process(source, env, expected, tmp_path):
    assert output(python("-c", source + REPORT, cwd=tmp_path, env=env)) == expected + "\n"


@pytest.mark.parametrize(
    "source, expected",
    [
        ("import tfcompat.v2 as tf", "True int"),
        ("import tfcompat.v2, tensorflow as tf", "True int"),
        (
            "import tensorflow as tf; tf.executing_eagerly(); tf.train.batch\n"
            "tf.enable_eager_execution()",
            "True Dimension",
        ),
        (
            "import tensorflow as tf\n"
            "tf.enable_eager_execution(tf.ConfigProto(allow_soft_placement=True))",
            "True Dimension",
        ),
        (
            "import tensorflow as tf, tfcompat\n"
            "tfcompat.install('eager'); tfcompat.install('eager')",
            "True Dimension",
        ),
    ],
)
def test_the_mode_under_run(source, expected, script, command, tmp_path):
    assert output(command("run", script(source + REPORT), cwd=tmp_path)) == expected + "\n"


def test_eager_execution_cannot_be_enabled_late(script, command, tmp_path):
    done = command(
        "run",
        script("import tensorflow as tf; tf.constant(1); tf.enable_eager_execution()"),
        cwd=tmp_path,
    )
    assert "ValueError: tf.enable_eager_execution must be called at program startup" in done.stderr


def test_a_wrong_mode_is_refused():
    with pytest.raises(ValueError, match="'graph' or 'eager'"):
        tfcompat.install("lazy")


@pytest.mark.parametrize(
    "source, falls_back",
    [
        ("import tensorflow as tf\nf = lambda: tf.Session()", True),
        ("import tensorflow as tf\nfrom tensorflow import placeholder as slot\nslot", True),
        ("import tensorflow as tf\ntrain = tf.train\ntrain.Supervisor", True),
        ("import tensorflow as tf\nimport model", True),
        ("import tensorflow as tf\ntf.get_variable", True),
        ("import tensorflow as tf\nf = lambda: tf.keras.layers", False),
        ("import tensorflow as tf\ntf.get_variable, tf.constant(1).numpy()", False),
        ("import tensorflow as tf\nf = lambda requests: requests.Session()  # tf.Session", False),
        ("import model, tensorflow as tf\ntf.enable_eager_execution()", False),
        ("import tensorflow as tf, tfcompat\nwith tfcompat.graph(): tf.Session()", False),
    ],
)
def test_run_eager_gives_a_graph_to_programs_that_need_one(
    source, falls_back, script, command, tmp_path
):
    script("import tensorflow as tf\nf = lambda: tf.placeholder(tf.int32)", "model.py")
    done = command("run", "--eager", script(source + REPORT), cwd=tmp_path)
    assert output(done) == f"{not falls_back} Dimension\n"
    assert sum("tfcompat.graph()" in line for line in done.stderr.splitlines()) == falls_back


def test_a_graph_block_is_a_fresh_1_13_world():
    with tfcompat.graph() as graph:
        assert graph is tf.get_default_graph() and not tf.executing_eagerly()
        assert tf.get_variable("v", []).op.type == "VariableV2"
        tf.reset_default_graph()
        assert tf.get_variable("v", []).name == "v:0"
        with tfcompat.graph():
            assert tf.global_variables() == []
        assert len(tf.global_variables()) == 1
    assert tf.constant(1).numpy() == 1


def test_a_graph_block_ends_on_an_error_and_leaves_other_threads_eager():
    seen = []
    with pytest.raises(KeyError), tfcompat.graph():
        thread = threading.Thread(target=lambda: seen.append(tf.executing_eagerly()))
        thread.start()
        thread.join()
        raise KeyError
    assert seen == [True] and tf.executing_eagerly()


def test_a_supervisors_threads_work_inside_a_graph_block():
    with tfcompat.graph():
        tf.train.get_or_create_global_step()
        supervisor = tf.train.Supervisor(logdir="run")
        with supervisor.managed_session():
            while not supervisor.should_stop() and not tf.train.latest_checkpoint("run"):
                supervisor.coord.wait_for_stop(0.05)
    assert tf.train.latest_checkpoint("run") == "run/model.ckpt-0"


@needs_tf2
def test_a_host_keeps_tf2_in_every_thread_and_can_use_eager_queues(script, tmp_path):
    source = """
        import threading
        import tensorflow as modern
        import tfcompat
        import tfcompat.v1 as tf

        def describe():
            pair = modern.constant([1, 2])
            print(modern.executing_eagerly(), repr(pair.shape[0]), (pair == 1).numpy().tolist())

        with tfcompat.graph():
            v = tf.Variable(1)
            branch = tf.cond(v > 0, lambda: 1, lambda: 2)
            print(v.op.type, branch.op.type, repr(v.shape), v == 1)
            thread = threading.Thread(target=describe)
            thread.start()
            thread.join()
        n = tf.train.range_input_producer(4, 1, shuffle=False).dequeue()
        row = tf.cond(n > 0, lambda: n, lambda: -1)[None]
        print(row.shape[0].value, [tf.train.batch([row], 2).numpy().tolist() for _ in range(2)])
        describe()
        old, new = tf.data.Dataset.range(1), modern.data.Dataset.range(1)
        print(isinstance(new, modern.compat.v1.data.Dataset), old)
    """
    assert output(python(script(source), cwd=tmp_path)).splitlines() == [
        "VariableV2 Merge TensorShape([]) False",
        "True 2 [True, False]",
        "1 [[[-1], [1]], [[2], [3]]]",
        "True 2 [True, False]",
        "False <DatasetV1Adapter shapes: (), types: tf.int64>",
    ]


@needs_tf2
def test_keras_is_1_13s_only_inside_a_hosts_graph_block(script, tmp_path):
    program = script("""
        import numpy as np, tensorflow, tfcompat, tfcompat.v1 as tf

        def report():
            model = tf.keras.Sequential([tf.keras.layers.GRU(1, input_shape=(1, 1))])
            model.compile("sgd", "mse", ["accuracy"])
            history = model.fit(np.ones((1, 1, 1)), np.ones(1), verbose=0).history
            print(sorted(history), model.weights[0].name.split("/")[1:])

        with tfcompat.graph():
            report()
        report()
    """)
    assert output(python(program, cwd=tmp_path)).splitlines() == [
        "['acc', 'loss'] ['kernel:0']",
        "['accuracy', 'loss'] ['gru_cell', 'kernel:0']",
    ]
