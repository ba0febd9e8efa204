"""Installed outside the checkout, from a wheel and from a git URL, the command works."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import ENV, ROOT, output, python

ROUND_TRIP = """
    import tensorflow as tf
    import tfcompat
    print(tfcompat.__file__.split("/")[-3], tf.executing_eagerly())
    with tf.python_io.TFRecordWriter("rows.tfr") as writer:
        for n in range(40):
            writer.write(str(n).encode())
    record = tf.TFRecordReader().read(tf.train.string_input_producer(["rows.tfr"], 1)).value
    batch = tf.train.shuffle_batch([tf.string_to_number(record, tf.int32)], 40, 50, 10)
    with getattr(tf.train, "MonitoredSession")() as sess:
        rows = sess.run(batch).tolist()
    print(sorted(rows) == list(range(40)) != rows)
"""


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "a checkout"
    shutil.copytree(str(ROOT / "tfcompat"), str(copy / "tfcompat"))
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(str(ROOT / name), str(copy))
    return copy


def as_a_wheel(checkout):
    output(python("-m", "build", "--outdir", "wheels", checkout, cwd="."))
    return next(checkout.parent.glob("wheels/*.whl"))


def as_a_git_url(checkout):
    git = ["git", "-C", str(checkout), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-q", "-m", "Test"]):
        subprocess.run(git + arguments, check=True)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("package, flags", [(as_a_wheel, []), (as_a_git_url, ["--eager"])])
def test_an_installed_copy_writes_and_shuffles_records(package, flags, checkout, script, tmp_path):
    output(
        python(
            "-m", "pip", "install", "--no-deps", "--target", "installed", package(checkout), cwd="."
        )
    )
    done = subprocess.run(
        [
            sys.executable,
            os.path.join("installed", "bin", "tfcompat"),
            "run",
            *flags,
            str(script(ROUND_TRIP)),
        ],
        env={**ENV, "PYTHONPATH": str(tmp_path / "installed")},
        capture_output=True,
        encoding="utf-8",
    )
    assert output(done) == f"installed {bool(flags)}\nTrue\n"
