"""Writes `names/renamed.txt` by comparing `tf.compat.v1` with `tf`, on the newest TensorFlow."""

import contextlib
import functools
import inspect
import textwrap
from collections import defaultdict

import keras
import tensorflow as tf

from tfcompat.core.overlay import join
from tfcompat.names import api, successors

HEAD = """\
# The names of 1.13.1 that TensorFlow 2 has. `old=new` has moved, and a path that ends in a dot
# takes the same name. Brackets hold the parameters that it has lost.
# Written by tools/record_renames.py.
"""
NOT_TENSORFLOWS = ("app", "contrib", "estimator", "flags", "keras", "layers", "nn.rnn_cell")
NOT_THE_API = ("compat", "dtensor", "experimental", "keras", "python", "raw_ops")


def find(root, path):
    with contextlib.suppress(AttributeError, ImportError):
        return functools.reduce(getattr, path.split("."), root)


def todays_names(module=tf, path=""):
    for name in dir(module):
        found = (
            getattr(module, name)
            if name[0] != "_" and join(path, name) not in NOT_THE_API
            else None
        )
        if inspect.ismodule(found) and found.__name__.startswith("tensorflow._api"):
            yield from todays_names(found, join(path, name))
        elif found is not None:
            yield join(path, name), found


def identity(path, found):
    """Equal numbers and strings are one object, whatever they mean."""
    return id(found), None if callable(found) else path.rpartition(".")[2]


def parameters(function):
    with contextlib.suppress(TypeError, ValueError):
        return list(inspect.signature(function).parameters)
    return []


def successor(path, spellings, homes):
    old = find(tf.compat.v1, path)
    if old is None or find(tf, path) is old:
        return None if old is None else path
    if identity(path, old) in homes:
        return min(homes[identity(path, old)], key=lambda each: ("experimental" in each, len(each)))
    for each in [path, *spellings[identity(path, old)]]:
        new = find(tf, each)
        if new is not None:
            lost = [name for name in parameters(old) if name not in parameters(new)]
            return f"{each}({','.join(lost)})" if lost else each
    return None


def rows():
    paths = [
        join(module, name)
        for module in api.public_modules()
        for name, kind in api.public_members(module).items()
        if kind != "module"
    ]
    own = [path for path in paths if not path.startswith(tuple(f"{x}." for x in NOT_TENSORFLOWS))]
    spellings, homes = defaultdict(list), defaultdict(list)
    for path in own:
        spellings[identity(path, find(tf.compat.v1, path))].append(path)
    for path, found in todays_names():
        homes[identity(path, found)].append(path)
    for path in own:
        new, name = successor(path, spellings, homes), path.rpartition(".")[2]
        if new is not None:
            yield (
                path
                if new == path
                else f"{path}={new[: -len(name)] if new.endswith(f'.{name}') else new}"
            )
    for path in paths:
        if path.startswith("keras.") and find(keras, path[len("keras.") :]) is not None:
            yield path


if __name__ == "__main__":
    lines = textwrap.wrap(" ".join(rows()), 100, break_long_words=False)
    successors.FILE.write_text("\n".join([HEAD, *lines, ""]), "utf-8")
