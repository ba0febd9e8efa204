"""The test process is itself a legacy program in eager mode. Other modes get a process each."""

import textwrap
from collections import Counter

import pytest

import tfcompat
from tests.support.programs import ForkServer

tfcompat.install("eager")


def pytest_addoption(parser):
    parser.addoption(
        "--plain", action="store_true", help="check the references on TensorFlow 1.13.1 alone"
    )
    parser.addoption(
        "--downstream", action="store_true", help="install and run the TensorFlow 1 libraries"
    )
    parser.addoption("--libraries", action="store_true", help="run old libraries' own tests")
    parser.addoption("--record", action="store_true", help="with --plain, write missing references")


def pytest_terminal_summary(terminalreporter):
    """The counts of `test_outside_suites.py`, where one test runs many of a library's."""
    ran, failed = Counter(), Counter()
    for report in terminalreporter.getreports("passed") + terminalreporter.getreports("failed"):
        for key, value in getattr(report, "user_properties", ()):
            if key == "library_tests":
                library, tests, failures = value
                ran[library] += tests
                failed[library] += failures
    for library, tests in sorted(ran.items()):
        terminalreporter.write_line(f"{library}: {tests - failed[library]} of {tests} tests pass")


@pytest.fixture(scope="session")
def command():
    """Runs the `tfcompat` command in a process that has already imported TensorFlow."""
    server = ForkServer()
    yield server
    server.close()


@pytest.fixture(scope="session")
def plain():
    server = ForkServer("plain")
    yield server
    server.close()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def without_an_earlier_tests_reads():
    import tensorflow as tf

    tf.reset_default_graph()


@pytest.fixture
def script(tmp_path):
    """Writes a program's source to a file, and returns its path."""

    def write(source, name="main.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(source), "utf-8")
        return path

    return write
