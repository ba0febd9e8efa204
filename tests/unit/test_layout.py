"""The rules of docs/development.md that can be read off the source."""

import ast
import configparser
import importlib
import re
from pathlib import Path

import pytest

from tfcompat.backend.private_homes import HOMES
from tfcompat.names import api
from tfcompat.names.recorded import RELEASES
from tfcompat.names.tables import CONTRIB, Tables

ROOT = Path(__file__).parents[2]
SOURCES = {
    ".".join(path.relative_to(ROOT / "tfcompat").with_suffix("").parts): path.read_text("utf-8")
    for path in sorted((ROOT / "tfcompat").rglob("*.py"))
}
MAY_KNOW_TENSORFLOW = ("backend", "names", "versions")
NO_PRIVATE_MEMBERS = ("bridges", "exports", "inputs", "patches", "removed_ops", "views")
# The private members that these layers may use on another object: ours, and then Python's.
NOT_TENSORFLOWS = """
    _abandon _become _depends_on_timing _facts _following _lineage _next_values _pending _pipeline
    _prefixes _python_threads _real _rebuild_plain _recipe _resource _stands_for _stats
    _args _current_frames _DummyThread _fields _getframe _replace
""".split()
COLUMNS = "MOVED ALIASES MODULE_HOMES ADAPTED SIGNATURES REFUSED ADVICE".split()
NOT_OLD_MODULES = {"standalone_keras", "export", "forward", "host", "libraries", "tf"}


def layer_ranks():
    contracts = configparser.ConfigParser()
    contracts.read(ROOT / ".importlinter")
    lines = contracts["importlinter:contract:layers"]["layers"].strip().splitlines()
    return {name: rank for rank, line in enumerate(lines[::-1]) for name in line.split(" | ")}


def imported_by_string(source):
    """The layers that a call of an importing function names, in place or by a constant."""
    nodes = list(ast.walk(ast.parse(source)))
    constants = {
        node.targets[0].id: node.value
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if re.search(r"^(resolve|load|__import__)$|import_module$", function):
            for part in ast.walk(call.args[0]):
                text = ast.dump(constants.get(getattr(part, "id", None), part))
                yield from re.findall(r"tfcompat\.(\w+)", text)


def upward_imports(module, source):
    ranks = layer_ranks()
    own = ranks.get(module.partition(".")[0], len(ranks))
    return {layer for layer in imported_by_string(source) if ranks[layer] > own}


def private_knowledge(source):
    """Private modules of TensorFlow that are named, and its releases that are compared."""
    found = re.findall(
        r"""(?:import |from |(?:resolve|import_module)\(f?")tensorflow\.python""", source
    )
    found += re.findall(r"(?<![\w.])(?:ops|dataset_ops|context|nest|data_nest)\._\w+", source)
    asks = (
        r"loaded_release|tensorflow_release|RELEASE'|attr='release'.*id='self'|OLDEST_|FIRST_WITH"
    )
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.In, ast.NotIn)):
            text = ast.dump(node)
            if re.search(asks, text) or re.search(r"id='self'[^)]*\)\), attr='release'", text):
                found.append(f"line {node.lineno}")
    return found


def private_members(source):
    """Those used from outside their object. A subclass or a patch has its own through `self`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            owner, name = node.value, node.attr
        elif getattr(getattr(node, "func", None), "id", "") in ("getattr", "hasattr", "setattr"):
            owner, name = node.args[0], vars(node.args[1]).get("value", vars(node.args[1]).get("s"))
        else:
            continue
        holder = getattr(getattr(owner, "func", owner), "id", "")
        if re.match("_[^_]", str(name)) and holder not in ("self", "cls", "super", "thread"):
            yield from {name}.difference(NOT_TENSORFLOWS)


def test_no_string_imports_a_higher_layer():
    found = {module: upward_imports(module, source) for module, source in SOURCES.items()}
    assert {module: layers for module, layers in found.items() if layers} == {}


@pytest.mark.parametrize(
    "source",
    ['resolve("tfcompat.v1:train")', 'A = "tfcompat.v1"\nimportlib.import_module(f"{A}.b")'],
)
def test_an_upward_string_is_found(source):
    assert upward_imports("adapters.images", source) == {"v1"}
    assert upward_imports("redirect.hook", source) == set()


def test_only_the_backend_knows_private_names_and_releases():
    found = {
        module: private_knowledge(source)
        for module, source in SOURCES.items()
        if module.partition(".")[0] not in MAY_KNOW_TENSORFLOW
    }
    assert {module: places for module, places in found.items() if places} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from tensorflow.python.ops import rnn",
        'resolve("tensorflow.python.ops.rnn:_concat")',
        "ops._default_graph_stack",
        "versions.loaded_release() >= (2, 16)",
        "features.RELEASE < (2, 0)",
        "self.release < (2, 0)",
    ],
)
def test_private_knowledge_is_found(source):
    assert private_knowledge(source)


def test_only_the_backend_reaches_into_sessions_graphs_and_datasets():
    found = {
        module: set(private_members(source))
        for module, source in SOURCES.items()
        if module.partition(".")[0] in NO_PRIVATE_MEMBERS
    }
    assert {module: names for module, names in found.items() if names} == {}


def test_a_private_member_is_found():
    source = 'self._session._extend_graph(); getattr(op, "_id"); super()._inputs(); each._lineage'
    assert sorted(private_members(source)) == ["_extend_graph", "_id"]


def test_each_private_name_has_one_row_and_a_use():
    used = set()
    for source in SOURCES.values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.module == "tfcompat.backend.private":
                used.update(each.name for each in node.names)
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "private":
                # An assignment would change our own lookup, and not TensorFlow.
                assert isinstance(node.ctx, ast.Load), node.attr
                used.add(node.attr)
        used.update(re.findall(r'private\.optional\(\s*"(\w+)"', source))
    assert used - {"optional"} == set(HOMES)


def misplaced_rows(file, paths):
    """The rows for `tf.contrib.X` in a file of `names` that is not `contrib/X.py`."""
    return [
        path
        for path in paths
        if path.startswith("contrib.") and file != ".".join(path.split(".")[:2])
    ]


def misplaced_code(moved):
    """The names of `tf.contrib.X` whose code is in another part of `tfcompat/contrib`."""
    found = []
    for path, target in moved.items():
        homes = re.findall(r"tfcompat\.contrib\.(\w+)", target)
        if homes and not path.startswith("python."):
            module = ".".join(path.split(".")[:2])
            # 1.13.1's slim exported the names of these two as well.
            shared = ["framework", "layers"] if module == "contrib.slim" else []
            found += [path for home in homes if f"contrib.{home}" != module and home not in shared]
    return found


def test_the_rows_of_a_contrib_module_are_in_its_file():
    with_files = {f"contrib.{name}" for name in CONTRIB}
    for file in (name[len("names.") :] for name in SOURCES if name.startswith("names.")):
        rows = vars(importlib.import_module(f"tfcompat.names.{file}"))
        paths = [path for column in COLUMNS for path in rows.get(column, ())]
        if file == "contrib.unsupported":
            assert set(paths) == set(rows["ADVICE"])
            assert with_files.isdisjoint(".".join(path.split(".")[:2]) for path in paths)
        else:
            assert misplaced_rows(file, paths) == []


def test_the_code_of_a_contrib_module_is_under_its_name():
    tables = Tables(RELEASES[-1])
    assert misplaced_code(tables.moved) + misplaced_code(tables.module_homes) == []


def test_a_misplaced_row_and_misplaced_code_are_found():
    paths = ["contrib.nn.alpha_dropout", "contrib.sparsemax.sparsemax"]
    assert misplaced_rows("contrib.nn", paths) == paths[1:]
    assert misplaced_code(dict.fromkeys(paths, "tfcompat.contrib.nn:function")) == paths[1:]


def test_each_folder_of_cases_is_an_old_module():
    folders = {case.parent.name for case in ROOT.glob("tests/cases/*/*.py")}
    modules = {name.replace("contrib_", "contrib.") for name in folders - NOT_OLD_MODULES}
    assert [name for name in modules if not api.is_module(name)] == []
