"""Writes `tfcompat/names/standalone_keras.txt`. Run it where Keras 2.2.4 is installed."""

import importlib
import inspect
import pkgutil
import textwrap
from pathlib import Path

import keras

HEAD = """# Every module and name of stand-alone Keras 2.2.4, in the notation of inner.txt.
# `name=:module` is a module of another package. Written by tools/list_keras_names.py.
"""
# These need another backend, or could not be imported.
SKIPPED = ("keras.backend.cntk_backend", "keras.backend.theano_backend", "keras.legacy.models")
PRIVATE = ("_Conv", "_Merge", "_get_available_gpus", "_to_tensor", "_compute_fans")


def entry(module, name, value):
    if inspect.ismodule(value):
        package, _, path = value.__name__.partition(".")
        if value.__name__ == f"{module.__name__}.{name}":
            return f"{name}/"
        return f"{name}/={path}" if package == "keras" else f"{name}/=:{value.__name__}"
    if not callable(value):
        return name if isinstance(value, (str, int, float)) else ""
    marked = name + ("{}" if inspect.isclass(value) else "()")
    home, own = getattr(value, "__module__", None) or "", getattr(value, "__name__", name)
    if not home.startswith("keras.") or getattr(importlib.import_module(home), own, 0) is not value:
        return marked if home.startswith("keras") else ""
    if (home, own) == (module.__name__, name):
        return marked
    return f"{marked}={home[len('keras.') :]}.{'' if own == name else own}"


def main():
    assert keras.__version__ == "2.2.4"
    names = sorted(each.name for each in pkgutil.walk_packages(keras.__path__, "keras."))
    modules = [importlib.import_module(name) for name in ["keras", *names] if name not in SKIPPED]
    sections = [HEAD]
    for module in modules:
        members = sorted(vars(module).items())
        entries = [
            entry(module, *each) for each in members if each[0][0] != "_" or each[0] in PRIVATE
        ]
        lines = textwrap.wrap(" ".join(filter(None, entries)), 100)
        sections.append("\n".join([f"[{module.__name__}]", *lines, ""]))
    target = Path(__file__).parents[1] / "tfcompat" / "names" / "standalone_keras.txt"
    target.write_text("\n".join(sections), "utf-8")


if __name__ == "__main__":
    main()
