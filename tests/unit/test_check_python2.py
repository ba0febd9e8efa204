"""What `tfcompat check` says about Python 2, with --python2 and without it."""

import json
import re
import textwrap
from pathlib import Path

import pytest

from tests.support.programs import python
from tfcompat.check.project import Project

OLD = """\
    import cPickle, itertools, os, string, sys, urllib, urllib2
    from StringIO import StringIO
    from parts import first
    print >>sys.stderr, "é", 0777, 1L <> 2, `sys.maxint`, string.letters,
    def f(a, (b, c), async=False):
    \tif a.has_key(b):
            \traise ValueError, unicode(c)
            return a
    def g():
        total = 1
        global total
        yield len(map(long, xrange(4 / 2))), {}.keys()[0], iter([]).next()
        raise StopIteration
    try:
        exec "x" in {}
    except (IOError, OSError), (number, text):
        urllib.urlopen, urllib2.Request, itertools.izip, sorted([], cmp=cmp)
"""


def write(**files):
    for name, text in files.items():
        path = Path(name.replace("__in__", "/") + ".py")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode("utf-8", "surrogateescape"))


def blockers(source, is_python2=True, **others):
    write(main=source, **others)
    return Project(["main.py"], is_strict=True, is_python2=is_python2).blockers


def found(source, **others):
    return [problem.name for _, problem in blockers(source, **others)]


PARTS = {"parts__in____init__": "", "parts__in__first": "import second", "parts__in__second": ""}


def test_without_the_flag_each_finding_names_it():
    problems = [
        problem for _, problem in blockers(OLD.replace(", async=False", ""), False, **PARTS)
    ]
    old = [each for each in problems if each.kind == "python2"]
    kinds = {"The print statement", "tabs", "cPickle", "builtins.xrange", ".has_key", "iterator"}
    assert kinds | {"second"} <= {each.name for each in old}
    assert all(each.remedy.endswith(", or run with --python2.") for each in old)


def test_with_the_flag_what_runs_is_not_reported():
    assert found(OLD + "    # \udce9\n", **PARTS) == []


@pytest.mark.parametrize(
    "source, name",
    [
        ("import sgmllib", "sgmllib"),
        ("from compiler.ast import flatten", "compiler"),
        ("coerce(1, 2.0)", "builtins.coerce"),
        ("import os\nos.popen3", "os.popen3"),
        ("from commands import getstatus", "commands.getstatus"),
    ],
)
def test_what_the_flag_does_not_supply_is_reported(source, name):
    ((_, problem),) = blockers(source)
    assert problem.name == name and problem.message.startswith("--python2 does not supply")
    assert "--python2" not in problem.remedy


@pytest.mark.parametrize(
    "source", ["print 1\nprint(1, end='')", "print 1\nreturn", "\nf(a=1, a=2)"]
)
def test_a_real_syntax_error_is_reported(source):
    ((place, problem),) = blockers(source)
    assert (place.line, problem.kind) == (2, "unreadable")


def test_other_findings_keep_their_columns():
    source = """\
        import tensorflow as tf, not_here
        print "é tf", tf.add, `tf.mul`, 10L, tf.pack
        if 1:
        \traise ValueError, tf.pack
        def f((tf, b)): return tf.mul
    """
    places = [(place.line, place.column) for place, _ in blockers(source)]
    assert places == [(1, 1), (2, 24), (2, 38), (4, 20)]


def test_a_module_beside_its_importer_comes_first():
    parts = dict(PARTS, parts__in__first="import json", parts__in__json="import not_here")
    assert found("import parts.first", **parts) == ["not_here"]
    parts["parts__in__first"] = "from __future__ import absolute_import\nimport json, second"
    assert found("import parts.first", **parts) == ["second"]


@pytest.mark.parametrize("test", ["six.PY2", "not six.PY3", "sys.version_info[0] < 3"])
def test_the_branch_for_python_2_is_taken(test):
    source = f"import six, sys\nif {test}:\n  import for_two\nelse:\n  import for_three"
    assert found(source) == ["for_two"]


def test_a_notebooks_cells_inherit_their_futures():
    cells = ["%matplotlib inline\nprint 1", "from __future__ import print_function"]
    cells += ["print(1, end='')", "print 1"]
    listed = [{"cell_type": "code", "source": each} for each in cells]
    Path("a.ipynb").write_text(json.dumps({"cells": listed}))
    assert [place.cell for place, _ in Project(["a.ipynb"], is_python2=True).blockers] == [4]


def test_the_command_imports_only_what_it_needs():
    write(main="import tensorflow as tf\nprint tf.add")
    command = "-X", "importtime", "-m", "tfcompat", "check", "main.py"
    plain, old = python(*command, cwd="."), python(*command, "--python2", cwd=".")
    assert plain.returncode == 1 and "or run with --python2." in plain.stdout
    assert not re.search(r"\| +(tfcompat\.python2|fissix)", plain.stderr)
    assert old.stdout.startswith("Nothing blocks")
    assert not re.search(r"\| +(tensorflow|keras|numpy)", old.stderr)
