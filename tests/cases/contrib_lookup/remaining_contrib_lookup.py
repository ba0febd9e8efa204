"""The rest of tf.contrib.lookup: initialisers, shared names, the mutable tables and the old spellings."""
import tensorflow as tf

lookup = tf.contrib.lookup
with open("marked.txt", "wb") as vocabulary:
    vocabulary.write(b"\xef\xbb\xbfa\r\nb\r\ncaf\xc3\xa9\r\n")
with open("columns.txt", "w") as vocabulary:
    vocabulary.write("x,7 8\ny,9 10\n")
words, ids = tf.constant(["a", "b", "caf\u00e9", "z"]), tf.constant([1, 5], tf.int64)
Index = lookup.TextFileIndex


def by_column(delimiter):
    initializer = lookup.TextFileInitializer("columns.txt", tf.int64, Index.LINE_NUMBER, tf.string, 1, delimiter=delimiter)
    return lookup.HashTable(initializer, "?").lookup(ids)


named = lookup.HashTable(lookup.TextFileIdTableInitializer("marked.txt"), -1, "shared", "named")
dense = lookup.MutableDenseHashTable(tf.int64, tf.float32, [0.0, 0.0], -1, -2, 8, None, "dense")
first, second = (lookup.MutableHashTable(tf.string, tf.int64, -1, "counts") for _ in range(2))
results = [
    ("marked file", named.lookup(words)), ("comma", by_column(",")), ("space", by_column(" ")),
    ("strings", lookup.HashTable(lookup.TextFileStringTableInitializer("marked.txt"), "?").lookup(ids)),
    ("buckets", lookup.IdTableWithHashBuckets(named, 5, lookup.StrongHashSpec([1, 2])).lookup(words)),
    ("only buckets", lookup.IdTableWithHashBuckets(None, 5).lookup(words)),
    ("from file", lookup.string_to_index_table_from_file("marked.txt", 2, 2).lookup(words)),
    ("from tensor", lookup.string_to_index_table_from_tensor(["z", "a"], default_value=9).lookup(words)),
    ("of integers", lookup.index_table_from_tensor([5, 3], dtype=tf.int64).lookup(ids)),
    ("string_to_index", lookup.string_to_index(words, ["b"])),
    ("index_to_string", lookup.index_to_string(ids, ["p", "q"])),
    ("sparse", named.lookup(tf.string_split(["b z"])).values),
    ("dense", dense.lookup(ids)), ("shared by name", second.lookup(words)), ("sizes", tf.stack([dense.size(), second.size()])),
]
print(named.name, dense.name, first.name, isinstance(named, lookup.InitializableLookupTableBase), isinstance(dense, lookup.LookupInterface))
with tf.Session() as sess:
    sess.run(named.init)
    sess.run(tf.tables_initializer())
    sess.run([dense.insert(ids, [[1.0, 2.0], [3.0, 4.0]]), first.insert(words[:2], ids)])
    sess.run([dense.remove(ids[1:]), first.remove(words[:1])])
    for label, tensor in results:
        print(label, sess.run(tensor).tolist())
    print("export", [part.tolist() for part in sess.run(first.export())])
    print("saved", [name for name, _ in tf.train.list_variables(tf.train.Saver().save(sess, "./tables"))])
for label, build in [("no mapping", lambda: lookup.index_table_from_tensor(None)),
                     ("not strings", lambda: lookup.string_to_index_table_from_tensor([1]))]:
    try:
        build()
    except ValueError:
        print(label, "ValueError")
