"""The loader that rewrites legacy code changes nothing but what NumPy has changed."""

import pickle
import sys

import numpy as np
import pytest

from tests.support.programs import output, python

pytestmark = pytest.mark.skipif(sys.version_info < (3, 9), reason="nothing needs rewriting")
HAS_NUMPY_2 = int(np.__version__.split(".")[0]) >= 2
TOTAL = "import numpy as np\nprint((np.float32(1) * 2.5).dtype, hasattr(np.ones(1), 'tostring'))\n"


def run(tmp_path, *arguments, **env):
    return python("-m", "tfcompat", "run", *arguments, cwd=tmp_path, env=env)


def test_python_means_what_it_did(script, tmp_path):
    path = script('''
        """A docstring."""
        from __future__ import annotations
        import contextlib

        def noted(value):
            print(value, end=" ")
            return value

        class Box:
            size: int | None = 2 * noted(3)
            __hidden = [1, 2]

            def grow(self, by):
                """Kept."""
                self.__hidden[noted(0) : noted(1)] += noted([by])
                self.size **= by
                return self.__hidden, sorted(locals())

        def counting(limit):
            total = 0
            def add(step):
                nonlocal total
                total += step
            while total < limit:
                add((yield total * 2) or 1)

        for n in range(1500):
            with contextlib.nullcontext(n + 1) as after:
                found = [y for x in range(n % 3) if (y := x * after) >= n], *divmod(n, 7)
        print(__doc__, Box.grow.__doc__, Box().grow(2), Box.__annotations__, found)
        print(sum(counting(3000)), f"{n / 4:>{n % 9}}", (lambda a, b=n - 1: a % b)(n))
        print([name for name in globals() if not name.startswith("__")])
    ''')
    assert output(run(tmp_path, path)) == output(python(path, cwd=tmp_path))


def test_errors_and_warnings_name_the_programs_line(script, tmp_path):
    path = script("import numpy as np\nfor n in [0]:\n    np.log(np.ones(1) * n)\n    n //= n\n")
    errors = run(tmp_path, path).stderr
    assert "main.py:3: RuntimeWarning" in errors and 'main.py", line 4' in errors
    assert errors.count("File ") == 1


@pytest.mark.parametrize("options", [[], ["--eager"]])
def test_what_python_37_compiled_silently_is_still_silent(options, script, tmp_path):
    source = 'x = "\\d"\nprint(x is "a")\n'
    script(source + "assert (x, 1)\n", "helper.py")
    result = run(tmp_path, *options, script(source + "import helper\n"))
    assert output(result) == "False\nFalse\n"
    assert result.stderr.count("SyntaxWarning") == result.stderr.count("always true") == 1


def test_autograph_converts_a_rewritten_function(script, tmp_path):
    path = script("""
        import tensorflow as tf

        @tf.contrib.autograph.convert()
        def halved(x):
            if x > 1.0:
                x = x / 2.0
            return x

        print(tf.Session().run(halved(tf.constant(3.0))))
    """)
    assert output(run(tmp_path, path)) == "1.5\n"


def test_map_fn_keeps_the_repairs_and_converts_only_what_needs_it(script, tmp_path):
    path = script("""
        import numpy as np, tensorflow as tf

        def scaled(x):
            return x * int(np.ones(1)) * tf.constant(np.ones((), "f")[None] * np.sqrt(4))

        def clipped(x):
            if x > 1.0:
                x = x - 1.0
            return x

        rows = tf.constant([1.0, 3.0])
        both = [tf.map_fn(scaled, rows)[:, 0], tf.map_fn(fn=clipped, elems=rows)]
        print(*tf.Session().run(both))
    """)
    assert output(run(tmp_path, path)) == "[2. 6.] [1. 2.]\n"


@pytest.mark.skipif(not HAS_NUMPY_2, reason="NumPy 1 has the old rules")
def test_modern_code_keeps_numpy_2(script, tmp_path):
    for name in ("old.py", "listed.py", "site-packages/installed.py"):
        script(TOTAL, name)
    script(TOTAL + "raise SystemExit\nimport tensorflow\n", "site-packages/of_2019.py")
    main = script(
        "import sys\nsys.path.append('site-packages')\nimport old, listed, installed, of_2019"
    )
    printed = output(run(tmp_path, main, TFCOMPAT_MODERN="listed"))
    assert printed.split()[::2] == ["float64", "float32", "float32", "float64"]


@pytest.mark.skipif(not HAS_NUMPY_2, reason="NumPy 1 has the old rules")
def test_a_hosts_own_modules_keep_numpy_2(script, tmp_path):
    script(TOTAL, "own.py")
    script(TOTAL + "def model():\n    import tensorflow\n", "old.py")
    main = script("import tensorflow, tfcompat\ntfcompat.install()\nimport own, old")
    assert output(python(main, cwd=tmp_path)).split()[::2] == ["float32", "float64"]


@pytest.mark.skipif(not HAS_NUMPY_2, reason="NumPy 1 has the old rules")
def test_the_cache_is_our_own_and_follows_the_source(script, tmp_path):
    main, caching = script("import old"), {"PYTHONDONTWRITEBYTECODE": ""}
    script(TOTAL, "old.py")
    printed = [output(run(tmp_path, main, **caching)) for _ in range(2)]
    assert [each.name.count("tfcompat") for each in tmp_path.glob("__pycache__/*")] == [1]
    printed.append(output(python(main, cwd=tmp_path, env=caching)))
    script(TOTAL.replace("float32(1) * 2.5", "uint8(1) * 2"), "old.py")
    printed.append(output(run(tmp_path, main, **caching)))
    assert [each.split()[0] for each in printed] == ["float64", "float64", "float32", "int64"]


def test_a_saved_function_needs_no_tfcompat(script, tmp_path):
    saving = """
        import marshal
        functions = [lambda x: x * 2 + 1, lambda x: x / 4 - 1]
        open("saved", "wb").write(marshal.dumps([marshal.dumps(f.__code__) for f in functions]))
    """
    loading = """
        import marshal, types
        for each in marshal.load(open("saved", "rb")):
            print(types.FunctionType(marshal.loads(each), {})(8))
    """
    output(run(tmp_path, script(saving)))
    assert output(python(script(loading), cwd=tmp_path)) == "17\n1.0\n"


def test_a_line_is_checked_again_after_a_session_has_run(script, command, tmp_path):
    path = script("""
        import tensorflow as tf
        loss, sess, total = tf.constant(0.1), tf.Session(), 0.0
        for step in range(3000):
            total += sess.run(loss) if step > 2990 else 1e5
        print(round(float(total) % 1, 3))
    """)
    assert output(command("run", path, cwd=tmp_path)) == "0.9\n"


class Command:
    def __reduce__(self):
        return open, ("written", "w")


class Forged:
    """An array of objects whose elements would be read from raw bytes."""

    def __reduce__(self):
        return np.ndarray, ((1,), "O", b"\1" * 8)


@pytest.mark.parametrize("content, error", [(Command(), "could run any code"), (Forged(), "Error")])
def test_np_load_runs_no_code(content, error, script, tmp_path):
    np.save("in.npy", {"weights": content})
    np.savez("in.npz", weights=content)
    (tmp_path / "in.pkl").write_bytes(pickle.dumps(content))
    for use in ("'in.npy')", "'in.npz')['weights']", "'in.pkl')"):
        done = run(tmp_path, script(f"import numpy as np\nnp.load({use}"))
        assert done.returncode == 1 and error in done.stderr
    assert not (tmp_path / "written").exists()


def test_a_star_import_is_repaired_and_no_call_is_made_twice(script, tmp_path):
    path = script("""
        from numpy import *

        def choice(rows):
            print("called")
            raise ValueError("inhomogeneous shape")

        print(maximum(ones(1, "f4"), float64(2)).dtype, shape([[1], []]), flush=True)
        choice([[1], []])
    """)
    assert run(tmp_path, path).stdout == "float32 (2,)\ncalled\n"
