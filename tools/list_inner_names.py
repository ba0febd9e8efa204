"""Writes `tfcompat/names/inner.txt`. Run it with real TensorFlow 1.13.1."""

import importlib
import inspect
import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

import tensorflow as tf
from tensorflow.python.util.lazy_loader import LazyLoader

from tfcompat.names import api

HEADER = """\
# The modules of TensorFlow 1.13.1 that a deep import reaches, and tf.contrib's re-exports.
# `name=path` was the same object as tf.path. A path that ends in a dot takes the same name.
# Written by tools/list_inner_names.py.
"""
# Tests, scripts and generated op wrappers. Programs that import the last get today's.
SKIPPED = re.compile(r"_(test|benchmark|internal)$|\.(kernel_tests|gen_|cmake)|contrib.*examples")
NOISE = re.compile(r"^__|_eager_fallback$|^(tf|estimator)_export$|^DESCRIPTOR$")
CORE = "tensorflow."
OWN_HOMES = ("tf.", "keras_preprocessing.")
MERE_REEXPORT = 5


def inner_modules():
    root = Path(tf.__file__).parent
    for top in ("python", "contrib", "examples/tutorials/mnist"):
        for file in sorted((root / top).rglob("*.py")):
            path = ".".join(file.relative_to(root).with_suffix("").parts).replace(".__init__", "")
            if not SKIPPED.search(path):
                try:
                    yield path, importlib.import_module(CORE + path)
                except Exception as error:
                    print("left out:", path, type(error).__name__, file=sys.stderr)


def lookup(path):
    found = tf
    for name in filter(None, path.split(".")):
        if not hasattr(found, name):
            importlib.import_module(f"{found.__name__}.{name}")
        found = getattr(found, name)
    return importlib.import_module(found.__name__) if isinstance(found, LazyLoader) else found


def mark(value):
    if inspect.ismodule(value):
        return "/"
    return "{}" if inspect.isclass(value) else "()" if callable(value) else ""


def defining_module(value):
    name = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
    return re.sub(r"^tensorflow(_estimator)?\.", "tf.", name if isinstance(name, str) else "")


def is_listed(path, name, value):
    """A module's own names, and the functions and classes that it re-exports."""
    home = defining_module(value)
    if NOISE.search(name) or home == "__future__":
        return False
    if inspect.ismodule(value):
        return home.startswith("tf.") and hasattr(sys.modules[CORE + path], "__path__")
    if name.startswith("_"):
        return path.startswith("contrib") and callable(value) and home == f"tf.{path}"
    is_native = inspect.isbuiltin(value) and "pywrap" in home
    return not callable(value) or home.startswith(OWN_HOMES) or is_native or "_pb2" in home


def preference(path, value, public):
    """Sorts the names of one object so that the canonical one comes first."""
    module, _, name = path.rpartition(".")
    home = defining_module(value)[3:]
    is_home = (path if inspect.ismodule(value) else module) == home
    if not path.startswith("contrib"):
        rank = 0 if path in public else 1 if is_home else MERE_REEXPORT
    elif path in public:
        rank = 2 if path.split(".")[:2] == home.split(".")[:2] else 3
    else:
        rank = 4 if is_home else MERE_REEXPORT
    return rank, name != getattr(value, "__name__", name), path.count("."), path


def main():
    assert tf.__version__ == "1.13.1"
    public = {
        f"{module}.{name}".lstrip("."): lookup(f"{module}.{name}")
        for module in api.public_modules()
        for name in api.public_members(module)
    }
    modules = dict(inner_modules())
    inner = {
        f"{path}.{name}": value
        for path, module in modules.items()
        for name, value in list(vars(module).items())
        if not isinstance(value, LazyLoader) and is_listed(path, name, value)
    }
    everything = {**modules, **inner, **public}

    def identity(path):
        # Equal numbers and strings are often one object by chance.
        return id(everything[path]), "" if mark(everything[path]) else path.rpartition(".")[2]

    spellings = defaultdict(list)
    for path in everything:
        spellings[identity(path)].append(path)

    sections = defaultdict(list, {path: [] for path in modules})
    for path, value in sorted(everything.items()):
        module, _, name = path.rpartition(".")
        names = spellings[identity(path)]
        first = min(names, key=lambda each: preference(each, value, public))
        if path in public and not path.startswith("contrib"):
            continue
        if modules.get(path) is value or preference(first, value, public)[0] == MERE_REEXPORT:
            first = path
        if first == path and (path in public or not module):
            continue
        if first != path and first.endswith(f".{name}") or first == name:
            first = first[: -len(name)] or "."
        sections[module].append(name + mark(value) + (f"={first}" if first != path else ""))
    sections["examples"], sections["examples.tutorials"] = ["tutorials/"], ["mnist/"]

    text = HEADER
    for module, entries in sorted(sections.items()):
        lines = textwrap.wrap(" ".join(entries), 100, break_long_words=False)
        text += "\n".join([f"\n[tf.{module}]", *lines])
    Path(api.__file__).with_name("inner.txt").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
