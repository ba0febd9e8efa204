"""The names that tfcompat supplies, and whether a record of calls has each of them."""

import enum
import functools
import inspect
from collections import defaultdict

import tensorflow as tf

from tests.support.call_record import class_key, code_key
from tfcompat.core.overlay import join
from tfcompat.core.placeholders import is_unsupported
from tfcompat.names import api
from tfcompat.views.legacy import TABLES

OURS = ("contrib", "estimator", "layers", "nn.rnn_cell")
# The names that the record cannot show, and why.
EXCUSED = {
    "app.run": "Cases call it, and it always ends by raising SystemExit.",
    "contrib.eager.run": "A case calls it, and it always ends by raising SystemExit.",
    "contrib.losses.metric_learning.cluster_loss": "It needs scikit-learn, which the tests lack.",
    "data.Dataset": "Its static methods give instances of other classes.",
    "data.experimental.Structure": "Its static method gives instances of other classes.",
    "flags.FLAGS": "It is an object of absl-py's, whose attributes the cases read.",
    "python.pywrap_tensorflow.CheckpointReader": "Its constructor is written in C++.",
}


def supplied():
    """Each object with its paths. TensorFlow's own public objects are not ours to test."""
    modules = [module for module in api.public_modules() if module.startswith(OURS)]
    listed = [join(module, name) for module in modules for name in api.public_members(module)]
    objects, paths = {}, defaultdict(list)
    for path in sorted({*TABLES.moved, *listed}):
        canonical, found = api.same_as(path), functools.reduce(getattr, path.split("."), tf)
        if callable(found) and not is_unsupported(found) and not holds_only_data(found):
            if not canonical or api.is_inner(canonical) or canonical.startswith(OURS):
                objects[id(found)] = found
                paths[id(found)].append(path)
    return [(found, paths[key]) for key, found in objects.items()]


def holds_only_data(found):
    """Enumerations, classes of constants and protocol messages have no code to run."""
    if not isinstance(found, type):
        return False
    return issubclass(found, enum.Enum) or not any(
        map(own_functions, (base for base in found.__mro__ if base.__name__ != "Message"))
    )


def own_functions(cls):
    members = [getattr(each, "fget", each) for each in vars(cls).values()]
    members = [getattr(each, "__func__", each) for each in members]
    return list(filter(inspect.isfunction, members))


def codes(function):
    """The keys of a function and of all that it wraps, without those of shared decorators."""
    found = []
    while function is not None:
        if inspect.isfunction(function) or inspect.ismethod(function):
            found.append(code_key(function.__code__))
        elif isinstance(function, type):
            found.append(class_key(function))
        elif hasattr(function, "python_function"):
            found += codes(function.python_function)
        is_partial = isinstance(function, functools.partial)
        function = function.func if is_partial else getattr(function, "__wrapped__", None)
    return [key for key in found if "<locals>" not in key] or found[-1:]


def was_called(found, record):
    if not isinstance(found, type):
        return not record.isdisjoint(codes(found))
    # In eager mode a name can be a subclass, of the same name, of what it is in graph mode.
    if any(was_called(base, record) for base in found.__bases__ if base.__name__ == found.__name__):
        return True
    # Code that a factory or a library wrote into the class is shared with other classes.
    keys = [key for each in own_functions(found) for key in codes(each)]
    own = [key for key in keys if f":{found.__name__}." in key]
    # The constructor of a base can return before the class's own one raises.
    has_constructor = any(key.endswith(".__init__") for key in own)
    return not record.isdisjoint(own) or (not has_constructor and class_key(found) in record)


def problems(record):
    objects = supplied()
    unknown = set(EXCUSED).difference(path for _, paths in objects for path in paths)
    return [f"tf.{path} is excused, but is not a name that we supply" for path in unknown] + [
        f"No case calls tf.{min(paths, key=len)}"
        for found, paths in objects
        if set(EXCUSED).isdisjoint(paths) and not was_called(found, record)
    ]
