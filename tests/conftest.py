"""The test process is itself a legacy program in eager mode. Other modes get a process each."""

import os
import shutil
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

import pytest

import tfcompat
from tests.support import call_record
from tests.support.programs import ENV, TIMEOUT, ForkServer

# The tests start each Python as a user would, and not as the child of a legacy program.
os.environ["TFCOMPAT_CHILDREN"] = "0"
tfcompat.install("eager")
CALLS = "TFCOMPAT_TEST_CALLS_FOLDER"


def pytest_addoption(parser):
    parser.addoption(
        "--plain", action="store_true", help="check the references on TensorFlow 1.13.1 alone"
    )
    parser.addoption(
        "--downstream", action="store_true", help="install and run the TensorFlow 1 libraries"
    )
    parser.addoption("--libraries", action="store_true", help="run old libraries' own tests")
    parser.addoption("--record", action="store_true", help="with --plain, write missing references")
    parser.addoption(
        "--calls", action="store_true", help="fail if no case calls a name that we supply"
    )


def pytest_configure(config):
    """The workers of xdist start later, and so inherit the folder."""
    if config.getoption("calls") and not call_record.IS_POSSIBLE:
        config.option.calls = False
        config.issue_config_time_warning(UserWarning("--calls needs Python 3.12 or later"), 2)
    if config.getoption("calls") and not hasattr(config, "workerinput"):
        folder = os.environ[CALLS] = tempfile.mkdtemp(prefix="calls")
        config.add_cleanup(lambda: shutil.rmtree(folder))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "unit":
            item.add_marker("quick")


def pytest_sessionfinish(session):
    """A supported name has been called. Only when every case has run can that be judged."""
    config = session.config
    if config.getoption("calls") and not hasattr(config, "workerinput"):
        from tests.support import supplied_names

        problems = supplied_names.problems(call_record.read(Path(os.environ[CALLS])))
        terminal = config.pluginmanager.get_plugin("terminalreporter")
        terminal.write_line("\n".join(["", *problems, f"--calls found {len(problems)} problems"]))
        if problems:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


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


@pytest.fixture
def run_case(command, pytestconfig):
    """`tfcompat run` for a program that has a reference. With `--calls`, its calls count."""
    record = {call_record.VARIABLE: os.environ[CALLS]} if pytestconfig.getoption("calls") else {}

    def run(*arguments, cwd, env=()):
        return command("run", *arguments, cwd=cwd, env={**record, **dict(env)})

    return run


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


@pytest.fixture
def run_cell(tmp_path):
    """Runs code in a real IPython kernel, and returns what it printed."""
    pytest.importorskip("ipykernel")
    from jupyter_client import KernelManager

    manager = KernelManager(transport="ipc" if os.name == "posix" else "tcp")
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(cwd=str(tmp_path), env=ENV)
    client = manager.blocking_client()
    client.start_channels()
    client.wait_for_ready(TIMEOUT)

    def run(code):
        messages = []
        reply = client.execute_interactive(code, timeout=TIMEOUT, output_hook=messages.append)
        assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
        contents = [each["content"] for each in messages]
        return "".join(each["text"] for each in contents if each.get("name") == "stdout")

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)
