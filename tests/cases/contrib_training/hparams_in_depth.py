"""HParams' grammar and types, its proto, and its place in pickles and meta graphs."""
import copy
import pickle
import pickletools

import tensorflow as tf
from tensorflow.contrib.training.python.training import hparam, hparam_pb2


def attempt(call):
    try:
        return call()
    except (AssertionError, KeyError, TypeError, ValueError) as error:
        return type(error).__name__


types = {"a": int, "b.c": float, "s": str, "on": bool}
for text in ["", "a=1, b.c=-2e-1,", "a[0]=1,a[ 3 ]=4", "a=[1 2,3]", "a=[]", "s=,on=0", "s=x y=z", "s=[a,b]", "on=True",
             "on=yes", "a[1]=1,a[1]=2", "a=1,a[0]=2", "a[0]=2,a=1", "a[0]=[1]", "a=[1],a=[2]", "z=1", "a", " a=1", "a = 2",
             "s=a[b", "a=[1,x]"]:
    print(repr(text), attempt(lambda: sorted(tf.contrib.training.parse_values(text, types).items())))
print(hparam.parse_values("z=1,a=2", types, ignore_unknown=True))

for first in (1, 1.5, True, "s", None, [1], (0.5,)):
    results = []
    for value in (2, 2.5, False, "t", None, [3], (4,)):
        settings = hparam.HParams(x=first)
        results.append((attempt(lambda: settings.override_from_dict({"x": value}).x), attempt(lambda: settings.get("x", value))))
    print(first, results)
print([attempt(lambda: hparam.HParams(**given)) for given in ({"values": 1}, {"x": []}, {"hparam_def": {"x": 1}})])

settings = hparam.HParams(model_structure="deep", n=3, rate=0.5, name="é", on=True, ns=[1, 2], names=["a"], ons=[False], rates=[0.25])
print(settings.get_model_structure(), settings.set_from_map({"n": 4}).to_json(indent=None, separators=(",", ":"), sort_keys=True))
proto = hparam_pb2.HParamDef.FromString(settings.to_proto().SerializeToString())
print([(name, value.SerializeToString()) for name, value in sorted(proto.hparam.items())])
for twin in (hparam.HParams.from_proto(proto), hparam.HParams(proto), copy.deepcopy(settings), pickle.loads(pickle.dumps(settings))):
    print(twin.values() == settings.values(), twin.parse("ns=[7]").ns)
print([argument for code, argument, _ in pickletools.genops(pickle.dumps(hparam.HParams(), 2)) if code.name == "GLOBAL"])

tf.add_to_collection("hparams", settings)
meta_graph = tf.train.export_meta_graph()
with tf.Graph().as_default():
    tf.train.import_meta_graph(meta_graph)
    print(tf.get_collection("hparams")[0].values() == settings.values())
