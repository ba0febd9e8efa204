"""Runs whole programs, and compares what they print with a reference."""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 240
ENV = dict(os.environ, PYTHONDONTWRITEBYTECODE="1", PYTHONIOENCODING="utf-8")
ENV.pop("TFCOMPAT_MODE", None)
ENV.pop("TFCOMPAT_CHILDREN", None)
# TensorFlow 1.13.1 prints this on standard output.
CONTRIB_NOTICE = re.compile(
    r"\nWARNING: The TensorFlow contrib module .*?file an issue\.\n\n", re.S
)
REAL_NUMBER = re.compile(r"(-?\d+\.\d*(?:e[-+]?\d+)?|-?\d+e[-+]?\d+)")


def python(*arguments, cwd, env=(), **options):
    """A new interpreter, for tests that depend on how a process starts."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=str(cwd),
        env={**ENV, **dict(env)},
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
        **options,
    )


class ForkServer:
    def __init__(self, *arguments):
        self._process = subprocess.Popen(
            [sys.executable, str(Path(__file__).with_name("fork_server.py")), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ENV,
            encoding="utf-8",
        )

    def __call__(self, *arguments, cwd, env=(), timeout=TIMEOUT):
        arguments = list(map(str, arguments))
        with tempfile.TemporaryDirectory() as logs:
            out, err = Path(logs, "out"), Path(logs, "err")
            request = dict(arguments=arguments, folder=str(cwd), env=dict(env), timeout=timeout)
            request.update(stdout=str(out), stderr=str(err))
            print(json.dumps(request), file=self._process.stdin, flush=True)
            status = int(self._process.stdout.readline())
            code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)
            printed = CONTRIB_NOTICE.sub("", out.read_text("utf-8"))
            return subprocess.CompletedProcess(
                arguments, code, printed, err.read_text("utf-8", "replace")
            )

    def close(self):
        self._process.communicate()


def output(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def same_line(want, got):
    """Text must match exactly, and real numbers to one part in ten thousand."""
    want, got = REAL_NUMBER.split(want), REAL_NUMBER.split(got)
    return (
        len(want) == len(got)
        and want[::2] == got[::2]
        and all(
            math.isclose(float(a), float(b), rel_tol=1e-4, abs_tol=1.5e-5)
            for a, b in zip(want[1::2], got[1::2])
        )
    )


def differences(want, got):
    want, got = want.splitlines(), got.splitlines()
    found = [f"want {a}\n got {b}" for a, b in zip(want, got) if not same_line(a, b)]
    return found + [f"want {len(want)} lines, got {len(got)}"] * (len(want) != len(got))
