"""The rules of docs/development.md that can be read off the source."""

import ast
import configparser
import re
from pathlib import Path

import pytest

from tfcompat.backend.private_homes import HOMES

ROOT = Path(__file__).parents[2]
SOURCES = {
    ".".join(path.relative_to(ROOT / "tfcompat").with_suffix("").parts): path.read_text("utf-8")
    for path in sorted((ROOT / "tfcompat").rglob("*.py"))
}
MAY_KNOW_TENSORFLOW = ("backend", "names", "versions")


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


def test_each_private_name_has_one_row_and_a_use():
    used = set()
    for source in SOURCES.values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.module == "tfcompat.backend.private":
                used.update(each.name for each in node.names)
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "private":
                used.add(node.attr)
        used.update(re.findall(r'private\.optional\(\s*"(\w+)"', source))
    assert used - {"optional"} == set(HOMES)
