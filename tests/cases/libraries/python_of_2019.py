"""What Python 3.7 and its setuptools still had or took."""
import cgi
import codecs
import html.parser
import imghdr
import io
import os
import pickle
import random
from random import randint

import numpy as np
import pkg_resources

random.seed(np.int64(3))
print(random.sample({1, 2, 3, 4}, 2), random.sample({"a": 1, "b": 2}.keys(), k=1), randint(0, 10 / 2),
      random.randrange(8.0), random.Random(1).randrange(0.0, 100.0, 5.0), random.Random((1, 2)[0] * np.int32(-4)).random())
items = list(range(6))
random.shuffle(items, lambda: 0.3)
print(items)
try:
    randint(0, 2.5)
except ValueError:
    print("not whole")

with open("lines.txt", "wb") as file:
    file.write(b"a\r\nb\r")
print(open("lines.txt", "rU").read().split("\n"), open("lines.txt", mode="U").readline() == "a\n",
      codecs.open("lines.txt", "rU", "utf-8").read().split(), pickle.loads(pickle.dumps(open)) is open)
print(cgi.escape("<a b='\"'>&"), cgi.escape('"', True), html.parser.HTMLParser().unescape("&lt;"))
print(imghdr.what("lines.txt"), imghdr.what(None, b"\xff\xd8\xff\xe0\0\x10JFIF"), imghdr.what(io.BytesIO(b"GIF89a")))

print(pkg_resources.get_distribution("numpy").version == np.__version__,
      pkg_resources.parse_version("1.10") > pkg_resources.parse_version("1.9"),
      os.path.basename(pkg_resources.resource_filename("json", "tool.py")), pkg_resources.resource_exists("json", "absent"),
      pkg_resources.resource_isdir("xml", "dom"), "tool.py" in pkg_resources.resource_listdir("json", ""),
      pkg_resources.resource_string("json", "tool.py") == pkg_resources.resource_stream("json", "tool.py").read())
for wanted in ("no-such-distribution", "numpy<1"):
    try:
        pkg_resources.get_distribution(wanted)
    except (pkg_resources.DistributionNotFound, pkg_resources.VersionConflict):
        print("no", wanted)

import json
import pipes

print(json.loads("[1]", encoding="utf-8"), pipes.quote("a b"))
