"""Old libraries from PyPI pass their own tests. `tox -e libraries` installs them."""

import configparser
import importlib.util
import json
from pathlib import Path

import pytest

from tests.support.programs import ROOT, ForkServer, output

LIBRARIES = ["bert", "mesh_tensorflow", "tensor2tensor", "tf_agents"]
RUNNER = ROOT / "tests" / "support" / "library_module.py"
TIMEOUT = 1200


def listed(file):
    """The tests that `file` names for each module, whatever their reason."""
    parser = configparser.ConfigParser(interpolation=None)
    parser.optionxform = str
    parser.read(ROOT / "tests" / "libraries" / file, "utf-8")
    found = {}
    for reason in parser.sections():
        for module, tests in parser[reason].items():
            found.setdefault(module, []).extend(tests.split())
    return found


LEFT_OUT, EXPECTED_FAILURES = listed("left_out.ini"), listed("expected_failures.ini")


def modules_of(library):
    spec = importlib.util.find_spec(library)
    folder = Path(spec.origin).parent if spec else None
    files = sorted(folder.rglob("*_test.py")) if folder else []
    return [".".join(file.relative_to(folder.parent).with_suffix("").parts) for file in files]


MODULES = [module for library in LIBRARIES for module in modules_of(library)]


@pytest.fixture(scope="module", autouse=True)
def only_when_asked(request):
    if not request.config.getoption("libraries"):
        pytest.skip("needs --libraries")


@pytest.fixture(scope="module")
def run_module(request):
    is_plain = request.config.getoption("plain")
    server = ForkServer(*["plain"] * is_plain, "tensorflow_probability")
    command = [RUNNER] if is_plain else ["run", RUNNER]
    yield lambda *arguments, cwd: server(*command, *arguments, cwd=cwd, timeout=TIMEOUT)
    server.close()


def test_the_lists_name_installed_modules():
    assert all(map(modules_of, LIBRARIES)) and {*LEFT_OUT, *EXPECTED_FAILURES} <= set(MODULES)


@pytest.mark.parametrize("module", [each for each in MODULES if LEFT_OUT.get(each) != ["*"]])
def test_module(module, run_module, request, tmp_path, record_property):
    output(run_module(module, *LEFT_OUT.get(module, []), cwd=tmp_path))
    outcomes = json.loads((tmp_path / "outcomes.json").read_text("utf-8"))
    failed = {name for name, text in outcomes.items() if text}
    record_property("library_tests", (module.partition(".")[0], len(outcomes), len(failed)))
    expected = set() if request.config.getoption("plain") else {*EXPECTED_FAILURES.get(module, [])}
    assert not failed - expected, "\n".join(f"{x}\n{outcomes[x]}" for x in failed - expected)
    assert not expected - failed, "These now pass. Take them out of expected_failures.ini."
