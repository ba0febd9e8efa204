"""`tfcompat check` and `tfcompat doctor` as commands, and the files that they meet."""

import codecs
import json
import os
import re
from pathlib import Path

import pytest

from tests.support.programs import ROOT, output, python
from tfcompat import versions
from tfcompat.check import installed
from tfcompat.check.project import Project
from tfcompat.doctor import mismatches

SOURCE = "import tensorflow as tf\nx = 'é', tf.mul\n"


def check(*arguments, **options):
    return python("-m", "tfcompat", "check", *arguments, cwd=".", **options)


def places(*paths):
    return [tuple(place) for place, _ in Project(paths, is_strict=True).blockers]


def notebook(*cells, kind="code"):
    listed = [{"cell_type": kind, "source": text.splitlines(True)} for text in cells]
    Path("a.ipynb").write_text(json.dumps({"cells": listed}), "utf-8")
    return [place[1:] for place in places("a.ipynb")]


def test_text_json_and_exit_status(script):
    script(SOURCE, "my code/bad.py")
    script("import tensorflow as tf\ntf.log", "my code/good.py")
    done = check("my code")
    assert done.returncode == 1 and done.stderr == ""
    blocker, verdict = done.stdout.splitlines()
    assert re.fullmatch(r"my code/bad.py:2:10: will stop: tf.mul .* Use tf.multiply.", blocker)
    assert verdict.startswith("Blocked: 1 blocker in 1 of 2 files")
    assert output(check("my code/good.py")).startswith("Nothing blocks")

    result = json.loads(check("my code", "--json", "--migrate").stdout)
    assert (result["ok"], result["files"], result["verdict"]) == (False, 2, verdict)
    (found,) = result["blockers"]
    assert [found[key] for key in ("path", "line", "column")] == ["my code/bad.py", 2, 10]
    assert result["migration"] == [{"name": "tf.log", "uses": 1, "replacement": "tf.math.log"}]


def test_only_what_will_stop_gives_status_1(script):
    script("import sys\ndef unused():\n    unicode\nif sys.argv[1:]:\n    xrange", "a.py")
    risk, unlisted, verdict = output(check("a.py")).splitlines()
    assert risk.startswith("a.py:5:5: may stop: xrange") and "1 problem in code" in unlisted
    assert verdict.startswith("May stop: 1 risk in 1 of 1 file")
    result = json.loads(output(check("--json", "-m", "a")))
    assert result["ok"] and result["blockers"] == [] and result["install"] is None
    assert [each["line"] for each in result["risks"] + result["unreached"]] == [5, 3]
    done = check("--strict", "a.py")
    assert done.returncode == 1 and "Blocked: 2 blockers" in done.stdout


def test_missing_packages_share_one_command(script):
    script("import jieba\nimport easydict", "a.py")
    printed = check("a.py").stdout
    assert printed.count("pip install") == 1 and "pip install jieba easydict" in printed


def test_every_printed_command_works_in_cmd_exe():
    """It has no single quotes, and takes a bare < or > for a redirection."""
    texts = [*ROOT.glob("tfcompat/**/*.py"), *ROOT.glob("docs/*.md"), ROOT / "README.md"]
    start = r"(?:pip (?:un)?install|python -[cm]|tfcompat (?:check|run)) "
    commands = [
        each for path in texts for each in re.findall(start + r"[^`\n#]*", path.read_text("utf-8"))
    ]
    commands += [versions.install_command(), versions.companion_command("tf_keras", (2, 22))]
    commands += [each.command for each in mismatches.optional_mends()]
    assert len(commands) > 30
    outside_quotes = [re.sub(r'(?<= )"[^"]*"|\{[^}]*\}', "", each) for each in commands]
    assert [each for each in outside_quotes if re.search(r" '\w|\w[<>]", each)] == []


@pytest.mark.parametrize("arguments", [[], ["absent"], [".", "--fix"], ["-m", "absent"]])
def test_a_wrong_call_exits_with_2(arguments):
    done = check(*arguments)
    assert done.returncode == 2 and done.stdout == "" and "Traceback" not in done.stderr


def test_it_runs_nothing_and_imports_no_tensorflow(script):
    for name in ("main", "tokenize", "json", "argparse", "package/__init__"):
        script(f"import package.part, keras_applications\nopen('ran', 'w')\n{SOURCE}", f"{name}.py")
    done = python("-X", "importtime", "-m", "tfcompat", "check", "--migrate", ".", cwd=".")
    assert "5 blockers" in done.stdout and not Path("ran").exists()
    assert not re.search(r"\| +(tensorflow|keras|numpy)", done.stderr)


@pytest.mark.parametrize(
    "data",
    [
        f"#\n{SOURCE}".encode(),
        codecs.BOM_UTF8 + f"#\n{SOURCE}".encode(),
        f"#\n{SOURCE}".replace("\n", "\r\n").encode(),
        f"#\n{SOURCE}".replace("\n", "\r").encode(),
        f"#\f\u2028\n{SOURCE}".rstrip().encode(),
        f"# -*- coding: latin-1 -*-\n{SOURCE}".encode("latin-1"),
    ],
)
def test_source_is_read_as_python_reads_it(data):
    Path("a.py").write_bytes(data)
    assert places(".") == [("a.py", None, 3, 10)]


@pytest.mark.parametrize(
    "name, data, message",
    [
        ("a.py", SOURCE.encode("latin-1"), "UTF-8"),
        ("a.py", SOURCE.encode("utf-16"), "UTF-8"),
        ("a.py", b"# coding: unheard-of\n", "unheard-of"),
        ("a.py", b"a = (\n", "cannot compile"),
        ("a.py", b"a = 1\0\n", "null bytes"),
        ("a.py", b"a = " + b"(" * 5000 + b")" * 5000, "nests"),
        ("a.py", b"a = b" + b" + b" * 100_000, "nests"),
        ("a.py", b"a = b" + b".c()" * 1200, "nests"),
        ("a.py", b"#" * 10_000_001, "10 MB"),
        ("a.ipynb", b"[1]", "not a notebook"),
        ("a.ipynb", b"[" * 100_000, "not a notebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_checked_is_reported_and_the_scan_goes_on(name, data, message):
    Path(name).write_bytes(data)
    Path("b.py").write_text(SOURCE, "utf-8")
    first, second, _ = check(".").stdout.splitlines()
    assert first.startswith(name) and message in first and second.startswith("b.py:2:10")


def test_environments_links_and_pipes(script):
    for folder in ("kept/env", "any name", "conda", ".hidden", "lib/site-packages"):
        script(SOURCE, f"{folder}/a.py")
    script("", "any name/pyvenv.cfg")
    script("", "conda/conda-meta/history")
    os.symlink("..", "kept/loop")
    os.symlink("absent", "broken.py")
    os.mkfifo("pipe.py")
    paths = [place[0] for place in places(".", "kept/env/a.py")]
    assert paths == ["broken.py", "kept/env/a.py", "pipe.py"]
    assert len(places("any name/a.py")) == 1


def test_a_file_name_stays_text(script):
    script(SOURCE, "é\nNothing blocks\x1b[2J.py")
    printed = check(".", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert printed.startswith(r"\xe9\nNothing blocks\x1b[2J.py:2:10") and printed.count("\n") == 2


def test_a_notebooks_cells_share_their_names():
    assert notebook("import tensorflow as tf", "a = (", "\n%time x = tf.mul") == [
        (2, 1, pytest.approx(5, abs=1)),
        (3, 2, 11),
    ]
    assert notebook("import not_here", kind="markdown") == []
    assert notebook("%tensorflow_version 1.x", "\n%tensorflow_version 2.x") == [(2, 2, 1)]


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\n!echo it's (\nprint?\n??print",
        "for name in 'ab':\n    !rm {name} \\\n       -f\n    %cd ..",
        "names = !ls\nx = %timeit -o 1",
        "x = (5\n  % 2\n  != 1)\ntext = '''\n!not a command\n'''",
        "%%bash\nfor x in a; do echo; done",
        "pip install something",
        "  indented = 1",
        "!pip install -q not-here\nimport not_here",
    ],
)
def test_magics_are_not_blockers(cell):
    assert notebook(cell, "%%time\nxrange") == [(2, 2, 1)]


def test_doctor_finds_a_sound_installation_sound():
    printed = output(python("-m", "tfcompat", "doctor", cwd="."))
    assert installed.version(installed.tensorflows()[0]) in printed
    assert re.search(r"Estimator +yes", printed) and printed.endswith("Nothing to mend.\n")


def test_doctor_survives_a_tensorflow_that_crashes(script, tmp_path):
    script("import os\nos.abort()", "broken/tensorflow/__init__.py")
    path = os.pathsep.join([str(tmp_path / "broken"), os.environ.get("PYTHONPATH", "")])
    done = python("-m", "tfcompat", "doctor", cwd=".", env={"PYTHONPATH": path})
    assert done.returncode == 1 and "no: Python ended with status -6" in done.stdout


@pytest.mark.parametrize(
    "changes, commands",
    [
        ({}, []),
        ({"tensorflow": None}, [versions.install_command()]),
        ({"tensorflow": "1.12.0"}, ["--upgrade"]),
        ({"tf-keras": None}, ['--no-deps "tf-keras==2.22.*"']),
        ({"tf-keras": "2.16.0"}, ['--no-deps "tf-keras==2.22.*"']),
        ({"tf-slim": None, "numpy": "2.6.0"}, ['"numpy<2.6"', "--no-deps tf-slim"]),
        ({"tensorflow-cpu": "2.15.0"}, ['install "tensorflow==2.22.1"']),
        ({"tensorflow": "2.10.1"}, ['"numpy<2"', '<3.21"', '"tensorflow-estimator==2.10.*"']),
    ],
)
def test_each_mismatch_has_its_command(changes, commands, monkeypatch):
    packages = {"tensorflow": "2.22.1", "tf-keras": "2.22.0", "tensorflow-estimator": "2.15.0"}
    packages.update({"tf-slim": "1.1.0", "numpy": "2.5.0", "protobuf": "6.0", **changes})
    monkeypatch.setattr(installed, "version", packages.get)
    monkeypatch.setattr(installed, "has", lambda name: bool(packages.get(name.replace("_", "-"))))
    mends = mismatches.mends()
    assert len(mends) == len(commands)
    assert all(mend.command.endswith(command) for mend, command in zip(mends, commands))
