"""Imports from beside a module, in each form of the statement, and renamed standard modules."""
import os, sys

files = {
    "pack/__init__.py": "import model\nfrom inner.deep import depth",
    "pack/model.py": "import json, inner.deep\nimport inner.deep as deep\nfrom json import *\nfrom inner import deep as again\nimport os.path\nby_name = __import__('json', globals())",
    "pack/json.py": "own = True\ndef dumps(x): return 'own'",
    "pack/strict.py": "from __future__ import absolute_import\nimport json\nfrom . import json as mine",
    "pack/inner/__init__.py": "",
    "pack/inner/deep.py": "depth = 5 / 2",
    "pack/os/no_init.py": "",
    "commands.py": "own = True",
}
for name, source in files.items():
    if not os.path.isdir(os.path.dirname(name) or "."):
        os.makedirs(os.path.dirname(name))
    open(name, "w").write(source)
sys.path.insert(0, os.getcwd())

import pack.strict, commands
model = pack.model
print model.json.__name__, model.json.dumps(1), model.inner.deep is model.deep is model.again, model.own, model.os is os, model.by_name.own, pack.depth
print pack.strict.json.dumps(1), pack.strict.mine.own, commands.own

import __builtin__, copy_reg, Queue, thread, urllib2, UserDict
from ConfigParser import SafeConfigParser
from cPickle import *
from sets import Set
from six.moves import cPickle as pickle, range as lazy, zip as pairs
from urllib import urlretrieve
__builtin__.everywhere = 3
print everywhere, loads(dumps("\xe9")) == pickle.loads("S'\\xe9'\n."), len(Set("aa")), list(lazy(2)), next(pairs("a", "b")), issubclass(urllib2.URLError, IOError)
try:
    from Queue import missing
except ImportError, error:
    print "ImportError", Queue.Empty.__name__
