"""The registry lists every change to an object that is not ours."""

from tests.support.programs import output, python

# Prints each attribute that the block has changed and that no patch names.
UNLISTED = """
import importlib.util, sys, types
import h5py, numpy, pandas, tensorflow, yaml

import tfcompat
from tfcompat.backend import features, private
from tfcompat.core import patching
from tfcompat.core.targets import resolve
from tfcompat.doctor.patches import all_patches

WATCHED = ("tensorflow", "keras", "tf_keras", "numpy", "h5py", "yaml", "pandas", "pickle", "absl")
resolve(features.KERAS_SOURCES)
tensorflow.compat.v1.train.Saver
if not features.HAS_ESTIMATOR:
    resolve("tfcompat.companions.loader:prepare")("tensorflow_estimator")
resolve("tensorflow_estimator.python.estimator.api._v1.estimator")
private.disable_v2_behavior()


def is_code(value):
    return callable(value) or isinstance(value, (property, classmethod, staticmethod))


def owners():
    for name, module in list(sys.modules.items()):
        if name.startswith(WATCHED) and type(module) is types.ModuleType or module is numpy:
            yield module
            for each in list(vars(module).values()):
                if type(each) is not types.ModuleType and issubclass(type(each), type):
                    if str(each.__module__).startswith(WATCHED):
                        yield each


def is_ours(value):
    value = getattr(value, "__func__", None) or getattr(value, "fget", None) or value
    code = getattr(value, "__code__", None)
    home = str(code.co_filename if code else type(value).__module__)
    return "tfcompat" in home.rpartition("site-packages")[2] or home == __file__


before = {id(owner): (owner, dict(vars(owner))) for owner in owners()}
all_patches()
PLANTED
listed = {target for patch in patching.listed() for target in patch.targets}
changed = set()
for owner, members in before.values():
    for name, value in list(vars(owner).items()):
        is_replaced = name in members and members[name] is not value and is_code(members[name])
        if is_replaced or name not in members and is_code(value) and is_ours(value):
            changed.add(patching.target_name(owner, name))
assert len(changed) > 20
print(*sorted(changed - listed))
"""


def test_only_a_change_that_bypasses_the_registry_is_unlisted(script, tmp_path):
    planted = "numpy.ma.MaskedArray.added = numpy.ma.MaskedArray.count = lambda self: 0"
    printed = output(python(script(UNLISTED.replace("PLANTED", planted)), cwd=tmp_path))
    unlisted = [each.replace(".core.", ".") for each in printed.splitlines()[-1].split()]
    assert unlisted == ["numpy.ma.MaskedArray.added", "numpy.ma.MaskedArray.count"]


def test_doctor_lists_them_with_their_reasons(command, tmp_path):
    printed = output(command("doctor", "--patches", cwd=tmp_path))
    before, _, legacy = printed.partition("In a legacy process")
    assert "modern code does not.\n    builtins.__import__\n" in before
    assert "client.session.BaseSession._call_tf_sessionrun\n" in legacy
