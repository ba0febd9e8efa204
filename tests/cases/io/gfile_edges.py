"""tf.gfile at its edges: files never written to, patterns, folders, pickles and odd encodings."""
import csv
import json
import pickle

import numpy as np
import tensorflow as tf

gfile = tf.gfile


def attempt(label, action):
    try:
        print(label, ascii(action()))
    except Exception as error:
        print(label, type(error).__name__)


def write(path, content, mode="wb"):
    with gfile.Open(path, mode) as out:
        out.write(content)


gfile.MakeDirs("d/e")
for name in ("d/a1", "d/b2", "d/.hidden", "d/e/a3", "d/x y"):
    write(name, b"1")
for pattern in ["d/*", "d/[ab]?", "d/[^a]2", "d/a1", "d/none", "none/a", "d/none/*", "d/*/none/*", "d/", "d", "d//a*",
                "d/**", "d/e/../a*", "", "d/a1/*", "*/a1", []]:
    attempt("glob %r" % (pattern,), lambda pattern=pattern: sorted(gfile.Glob(pattern)))
attempt("glob keyword", lambda: gfile.Glob(filename="d/a*") + tf.io.gfile.glob(pattern="d/b*"))
with tf.Session() as sess:
    for pattern in ["d/a*", "none/*", "d/none", "d", "./d/e/../e/*", "./none*", "../none*", "/none*", "d/x y", ["d/b*", "d/a*"]]:
        attempt("op %r" % (pattern,), lambda pattern=pattern: sess.run(tf.matching_files(pattern)).tolist())
attempt("mkdir twice", lambda: gfile.MkDir("d"))
attempt("mkdir deep", lambda: gfile.MkDir("p/q"))
attempt("makedirs nothing", lambda: gfile.MakeDirs(""))
attempt("remove a folder", lambda: gfile.Remove("d"))
attempt("delete missing", lambda: gfile.DeleteRecursively("none"))
attempt("walk missing", lambda: list(gfile.Walk("none")))
attempt("list a file", lambda: gfile.ListDirectory("d/a1"))
attempt("stat missing", lambda: gfile.Stat("none"))
attempt("read a folder", lambda: gfile.Open("d").read())
attempt("bad mode", lambda: gfile.Open("d/a1", "rt"))
attempt("overwrite", lambda: (gfile.Copy("d/a1", "d/b2", overwrite=True), gfile.Rename("d/b2", "d/a1", True)))
gfile.Open("d/a1", "w").close()
gfile.Open("untouched", "w").close()
print("opened and closed", gfile.Stat("d/a1").length, gfile.Exists("untouched"))
write("marked", b"\xef\xbb\xbfa,b\r\n1,\xc3\xa9\r\n")
attempt("csv", lambda: list(csv.reader(gfile.Open("marked"))))
attempt("part of a character", lambda: gfile.Open("marked").read(1))
write("latin", b"\xe9\n")
attempt("latin", lambda: gfile.Open("latin").read())
attempt("latin bytes", lambda: gfile.Open("latin", "rb").read(99))
with gfile.Open("p.pkl", "wb") as out:
    pickle.dump({"a": 1}, out)
with gfile.Open("j.json", "w") as out:
    json.dump([1], out)
with gfile.Open("n.npy", "wb") as out:
    np.save(out, np.arange(2))
print(pickle.load(gfile.Open("p.pkl", "rb")), json.load(gfile.Open("j.json")), np.load(gfile.Open("n.npy", "rb")).tolist())
lines = gfile.Open("marked", "rb")
attempt("next", lambda: lines.next())
attempt("position", lambda: (lines.seek(position=3), lines.readline()))
