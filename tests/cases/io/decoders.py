"""decode_raw, decode_csv, string_to_number and the to_* casts, at their edges."""
import numpy as np
import tensorflow as tf

sess = tf.Session()


def show(label, build):
    try:
        tensors = build()
    except Exception as error:
        return print(label, "build", type(error).__name__)
    tensors = tensors if isinstance(tensors, list) else [tensors]
    try:
        values = [each.tolist() if hasattr(each, "tolist") else each for each in sess.run(tensors)]
    except tf.errors.OpError as error:
        values = type(error).__name__
    print(label, [(each.dtype.name, str(each.shape)) for each in tensors], values)


show("raw", lambda: tf.decode_raw(b"\1\0\0\1", tf.int16))
show("raw keyword", lambda: tf.decode_raw(bytes=b"\1\0\0\1", out_type=tf.uint16, little_endian=False, name="r"))
show("raw batch", lambda: tf.decode_raw([b"ab", b"cd"], tf.uint8))
show("raw uneven", lambda: tf.decode_raw([b"ab", b"c"], tf.uint8))
show("raw remainder", lambda: tf.decode_raw(b"abc", tf.int16))
show("raw empty", lambda: tf.decode_raw(b"", tf.float32))
show("raw doubles", lambda: tf.io.decode_raw(np.array([0.5, -2]).tobytes(), tf.float64))
show("raw halves", lambda: tf.decode_raw(np.array([0.5, -2], np.float16).tobytes(), tf.float16))
for label, line, defaults, options in [
    ("plain", "1,2.5,x", [[0], [0.0], [""]], {}), ("defaults", ",,", [[7], [0.5], ["d"]], {}),
    ("scalar defaults", ",,", [7, 0.5, "d"], {}), ("required", ",1", [tf.constant([], tf.int32), [0]], {}),
    ("quoted", '"a,""b""",2', [[""], [0]], {}), ("quotes off", '"a",2', [[""], [0]], {"use_quote_delim": False}),
    ("stray quote", 'a"b,2', [[""], [0]], {}), ("spaces", " 1, 2.5 , x ", [[0], [0.0], [""]], {}),
    ("carriage return", "1,2\r", [[0], [0]], {}), ("too few", "1", [[0], [0]], {}), ("too many", "1,2,3", [[0], [0]], {}),
    ("blank line", "", [[0]], {}), ("tabs", "1\t2", [[0], [0]], {"field_delim": "\t"}),
    ("na", "NA,2", [[5], [0]], {"na_value": "NA"}), ("columns", "1,2,3", [[0], [0]], {"select_cols": [0, 2]}),
    ("float as int", "1.0", [[0]], {}), ("overflow", "3000000000", [[0]], {}),
    ("special", "nan,inf,1e3", [[0.0]] * 3, {}), ("hex", "0x10", [[0.0]], {}), ("mark", "\ufeff1", [[0]], {}),
    ("doubles", "0.1,5", [tf.constant([0], tf.float64), np.array([0], np.int64)], {}), ("batch", ["1,a", "2,b"], [[0], [""]], {}),
]:
    show("csv " + label, lambda line=line, defaults=defaults, options=options: tf.decode_csv(line, defaults, **options))
show("csv fifth is the name", lambda: tf.decode_csv("NA", [[1]], ",", True, "csv", "NA"))
for text in ["1.5", " 2 ", "", "1e", "1f", ".5", "5.", "1,5", "-0"]:
    show("number %r" % text, lambda text=text: tf.string_to_number(text))
sparse = tf.SparseTensor([[0], [2]], tf.constant([1.7, -2.7]), [4])
for cast in (tf.to_int32, tf.to_int64, tf.to_float, tf.to_double):
    show("sparse " + cast.__name__, lambda cast=cast: tf.sparse_tensor_to_dense(cast(sparse)))
show("split", lambda: tf.string_split(["a,b;;c", ""], ",;").values)
show("split keyword", lambda: tf.string_split(["a,,b"], delimiter=",", skip_empty=False).values)
show("split characters", lambda: tf.string_split(["ab"], "").values)
show("strings.split", lambda: tf.strings.split(source=["a  b"], sep=" ").values)
