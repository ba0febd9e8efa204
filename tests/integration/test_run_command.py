"""`tfcompat run` behaves as `python` does."""

import signal
import subprocess
import sys
import time
import zipfile

import pytest

from tests.support.programs import ENV, output, python

DESCRIBE = """
    import atexit, sys
    class Mine: pass
    print(sys.argv, repr(sys.path[0]), __name__, __package__, __spec__ and __spec__.name, __file__)
    print(sorted(globals()), sys.modules["__main__"].Mine is Mine, "tensorflow" in sys.modules)
    atexit.register(lambda: print("at exit", sys.modules["__main__"].Mine.__name__))
"""


@pytest.fixture
def both(tmp_path):
    """What `python` and `tfcompat run` each make of the same arguments."""

    def run(*arguments, **options):
        results = [
            python(*prefix, *arguments, cwd=tmp_path, **options)
            for prefix in ([], ["-m", "tfcompat", "run"])
        ]
        return [(each.returncode, each.stdout, each.stderr) for each in results]

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        ["a folder/main.py"],
        ["a folder/main.py", "--eager", "-m", "--", "two words", "-h"],
        ["-m", "package.tool", "-x"],
        ["-mpackage"],
        ["package"],
        ["archive.zip", "x"],
    ],
)
def test_a_program_sees_what_python_shows_it(arguments, script, both, tmp_path):
    for name in ("a folder/main.py", "package/tool.py", "package/__main__.py"):
        path = script(DESCRIBE, name)
    script("", "package/__init__.py")
    with zipfile.ZipFile(str(tmp_path / "archive.zip"), "w") as archive:
        archive.write(str(path), "__main__.py")
    want, got = both(*arguments)
    assert got == want and want[0] == 0


def test_a_program_on_standard_input(both):
    want, got = both("-", "x", input="import sys; print(sys.argv, repr(sys.path[0]), __file__)")
    assert got == want and want[0] == 0


@pytest.mark.parametrize(
    "source",
    [
        b"import sys; sys.exit(3)",
        b"import sys; sys.exit('gave up')",
        b"def f():\n    raise KeyError('mine')\ntry:\n    f()\nexcept KeyError:\n    1 / 0\n",
        b"import helper",
        b"import absent",
        b"raise KeyboardInterrupt",
        b"print('a'\n1 2",
        b"\xef\xbb\xbfprint(ascii('\xc3\xa9'))\r\nprint(2)\r\n",
        b"# coding: latin-1\nprint(ascii('\xe9'))",
    ],
)
def test_exit_status_and_tracebacks(source, both, tmp_path):
    (tmp_path / "main.py").write_bytes(source)
    (tmp_path / "helper.py").write_text("raise ValueError('on import')")
    want, got = both("main.py")
    assert got == want


@pytest.mark.parametrize("arguments, status", [(["absent.py"], 2), (["-m", "absent"], 1), ([], 2)])
def test_a_missing_program_is_reported(arguments, status, tmp_path):
    done = python("-m", "tfcompat", "run", *arguments, cwd=tmp_path)
    assert done.returncode == status and "Traceback" not in done.stderr
    assert (arguments or ["SCRIPT"])[-1] in done.stderr


def test_a_wrong_mode_is_reported(script, tmp_path):
    done = python("-m", "tfcompat", "run", script(""), cwd=tmp_path, env={"TFCOMPAT_MODE": "lazy"})
    assert done.returncode == 2 and "TFCOMPAT_MODE must be 'graph' or 'eager'" in done.stderr


def test_our_refusal_ends_at_the_users_line(script, command, tmp_path):
    source = """
        import tensorflow as tf
        tf.enable_eager_execution()
        tf.placeholder(tf.int32)
    """
    frames = command("run", script(source), cwd=tmp_path).stderr.split("  File ")[1:]
    assert len(frames) == 1 and "line 4" in frames[0] and "tfcompat.graph" in frames[0]


def test_start_up_is_quiet(script, tmp_path):
    source = """
        import tensorflow as tf
        names = tf.train.string_input_producer(["a"])
        tf.to_float(tf.train.batch([tf.size(tf.TextLineReader().read(names).value)], 2))
        tf.data.Dataset.range(2).map(lambda n: n).make_one_shot_iterator().get_next()
        tf.contrib.data.map_and_batch, tf.gfile.Exists("a"), tf.python_io.tf_record_iterator("a")
    """
    done = python("-m", "tfcompat", "run", script(source), cwd=tmp_path)
    assert output(done) == ""
    assert not any(
        word in done.stderr.lower() for word in ("deprecat", "warning:tensorflow", "futurewarning")
    )


LEGACY_SUITE = """
    import tensorflow as tf

    class QueueTest(tf.test.TestCase):
        def test_batch(self):
            batch = tf.train.batch([tf.train.range_input_producer(4, shuffle=False).dequeue()], 2)
            with self.test_session() as sess:
                coord = tf.train.Coordinator()
                threads = tf.train.start_queue_runners(sess, coord)
                self.assertAllEqual(batch.eval(), [0, 1])
                coord.request_stop()
                coord.join(threads)

        def test_old_assertions(self):
            self.assertEquals(tf.zeros([2]).shape[0].value, 2)
            self.assertDictEqual(d1={}, d2={})
            self.assertProtoEquals("value: 1", message=tf.train.Int64List(value=[1]))
            with self.assertRaisesRegexp(ValueError, "x"), self.cached_session():
                self.assertShapeEqual(np_array=tf.zeros([2]).eval(), tf_tensor=tf.ones([2]))
                raise ValueError("x")

    if __name__ == "__main__":
        tf.test.main()
"""


@pytest.mark.parametrize("flags", [[], ["--eager"]])
def test_a_legacy_suite_runs_under_pytest(flags, script, command, tmp_path):
    script(LEGACY_SUITE, "test_legacy.py")
    # Importing TensorFlow 2.4 beforehand puts plugins on the path that cannot load.
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert "2 passed" in output(command("run", *flags, "-m", "pytest", "-q", cwd=tmp_path, env=env))


def test_a_legacy_suite_runs_by_itself(script, command, tmp_path):
    done = command("run", script(LEGACY_SUITE), cwd=tmp_path)
    assert done.returncode == 0 and "OK" in done.stderr


STUCK = {
    "graph": """
        batch = tf.train.batch([tf.constant(1)], 2)
        step = tf.Variable(7)
        tf.get_default_graph().finalize()
        sess = tf.Session()
        sess.run(step.initializer)
        try:
            print("waiting", flush=True)
            sess.run(batch)
        except KeyboardInterrupt:
            print("the session still has", sess.run(step))
            raise
    """,
    "upstream": """
        batch = tf.train.batch([tf.FIFOQueue(2, tf.int32, [[]]).dequeue()], 2)
        sess = tf.Session()
        tf.train.start_queue_runners(sess)
        print("waiting", flush=True)
        sess.run(batch)
    """,
    "eager": """
        tf.enable_eager_execution()
        element = tf.FIFOQueue(2, tf.int32, [[]]).dequeue()
        print("waiting", flush=True)
        tf.train.batch([element], 2)
    """,
}


@pytest.mark.parametrize("mode", STUCK)
def test_ctrl_c_ends_a_wait_for_a_queue(mode, script, tmp_path):
    path = script("\n        import tensorflow as tf" + STUCK[mode])
    with subprocess.Popen(
        [sys.executable, "-m", "tfcompat", "run", str(path)],
        env=ENV,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A shell ignores the signal for the commands that it starts in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline() == "waiting\n"
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            printed, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == (-signal.SIGINT if sys.version_info >= (3, 8) else 1)
    assert "KeyboardInterrupt" in errors.splitlines() and "OutOfRangeError" not in errors
    assert printed == ("the session still has 7\n" if mode == "graph" else "")


@pytest.mark.parametrize("flags", [[], ["--eager"]])
def test_a_program_exits_with_its_pipeline_at_full_speed(flags, script, command, tmp_path):
    source = """
        import tensorflow as tf
        n = tf.train.range_input_producer(100).dequeue()
        n = tf.reshape(tf.py_func(lambda value: value, [n], tf.int32), [])
        batch = tf.train.shuffle_batch([n], 2, 10 ** 7, 10, num_threads=4)
        if not tf.executing_eagerly():
            sess = getattr(tf, "Session")()
            tf.train.start_queue_runners(sess)
            batch = sess.run(batch)
        print(batch.shape[0])
    """
    for _ in range(5):
        assert output(command("run", *flags, script(source), cwd=tmp_path)) == "2\n"
