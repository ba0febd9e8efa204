"""Seeded random chains of per-record ops."""

# ruff: noqa: E731

import random

import numpy as np
import tensorflow as tf

from tests.support.random_records import BOOL, FLOAT, INT, TEXT, parse


def op_table(r, table, weights):
    """Rows of a name, what it takes, and a function.

    What it takes: `F`, `I`, `S` and `B` are dtypes, `1` is a rank of at least one, `k` a known
    shape, `M` an image and `P` a sparse tensor.
    """
    n, axis = r.randrange(-3, 4), lambda x: r.randrange(-x.shape.ndims, x.shape.ndims)
    zero = lambda x: tf.constant(
        "" if x.dtype == TEXT else False if x.dtype == BOOL else 0, x.dtype
    )
    flat, size = lambda x: tf.reshape(x, [-1]), lambda x: tf.shape(x)[0]
    first = lambda x: tf.concat([flat(x), [zero(x)]], 0)[0]
    rest = lambda x: [[0, 0]] * (x.shape.ndims - 1)
    im = tf.image
    return [
        ("add", "FI", lambda x: x + n),
        ("mul", "FI", lambda x: x * n),
        ("rsub", "FI", lambda x: n - x),
        ("div", "F", lambda x: x / 4),
        ("floordiv", "FI", lambda x: x // (n or 2)),
        ("mod", "FI", lambda x: x % (n or 3)),
        ("truncdiv", "I", lambda x: tf.truncatediv(x, n or 2)),
        ("pow", "FI", lambda x: x**2),
        ("abs", "FI", tf.abs),
        ("sign", "FI", tf.sign),
        ("round", "F", tf.round),
        ("floor", "F", tf.floor),
        ("relu", "F", tf.nn.relu),
        ("relu6", "F", tf.nn.relu6),
        ("maximum", "FI", lambda x: tf.maximum(x, n)),
        ("clip", "FI", lambda x: tf.clip_by_value(x, -1, 2)),
        ("divnonan", "F", lambda x: tf.div_no_nan(x, tf.floor(x))),
        ("toint", "FB", lambda x: tf.cast(x, INT)),
        ("tofloat", "IB", lambda x: tf.cast(x, FLOAT)),
        ("tobool", "FI", lambda x: tf.cast(x, BOOL)),
        ("viabyte", "FI", lambda x: tf.cast(tf.cast(x * 40, tf.uint8), INT)),
        ("saturate", "FI", lambda x: tf.cast(tf.saturate_cast(x * 40, tf.int8), INT)),
        ("half", "F", lambda x: tf.cast(tf.cast(x, tf.float16), FLOAT)),
        ("greater", "FI", lambda x: x > n),
        ("equal", "FISB", lambda x: tf.equal(x, zero(x))),
        ("not", "B", tf.logical_not),
        ("isnan", "F", tf.is_nan),
        ("where", "FI", lambda x: tf.where(x > n, x, -x)),
        ("wherepos", "FI", lambda x: tf.where(flat(x) > n)[:, 0]),
        ("mask", "FI", lambda x: tf.boolean_mask(flat(x), flat(x) > n)),
        ("unique", "IS", lambda x: tf.unique(flat(x))[0]),
        ("sum", "FI1", lambda x: tf.reduce_sum(x, axis(x), keepdims=n > 0)),
        ("sumall", "FI", tf.reduce_sum),
        ("sumnone", "FI", lambda x: tf.reduce_sum(x, [])),
        ("max", "FI1k", lambda x: tf.reduce_max(x, axis(x))),
        ("minall", "I", lambda x: tf.minimum(tf.reduce_min(x), 99)),
        ("mean", "I1k", lambda x: tf.reduce_mean(x, axis(x))),
        ("any", "B", tf.reduce_any),
        ("nonzero", "FI", tf.count_nonzero),
        ("argmax", "FI1k", lambda x: tf.argmax(x, axis(x))),
        ("argmin", "FI1k", lambda x: tf.argmin(x, axis(x))),
        ("topk", "FI1k", lambda x: tf.cast(tf.nn.top_k(x, 1 + (int(x.shape[-1]) > 1))[n % 2], INT)),
        ("cumsum", "FI1", lambda x: tf.cumsum(x, axis(x), exclusive=n > 0, reverse=n % 2 == 0)),
        ("flat", "FISB", flat),
        ("column", "FISB", lambda x: tf.reshape(x, [-1, 1])),
        (
            "expand",
            "FISB",
            lambda x: tf.expand_dims(x, r.randrange(-x.shape.ndims - 1, x.shape.ndims + 1)),
        ),
        ("squeeze", "FISBk", tf.squeeze),
        ("transpose", "FISB1", tf.transpose),
        ("reverse", "FISB1", lambda x: tf.reverse(x, [axis(x)])),
        ("from", "FISB1", lambda x: x[n:]),
        ("upto", "FISB1", lambda x: x[:n]),
        ("between", "FISB1", lambda x: x[n : r.randrange(-3, 5)]),
        ("stride", "FISB1", lambda x: x[:: n or 2]),
        ("last", "FISB1k", lambda x: x[..., -1]),
        ("newaxis", "FISB1", lambda x: x[:, None]),
        ("first", "FISB", first),
        ("halved", "FISB1", lambda x: x[: size(x) // 2]),
        ("slice", "FISB", lambda x: tf.slice(tf.concat([flat(x), [zero(x)]], 0), [1], [-1])),
        ("pad", "FI1", lambda x: tf.pad(x, [[abs(n), 1]] + rest(x), constant_values=n)),
        (
            "padto",
            "FI",
            lambda x: tf.reshape(tf.pad(flat(x)[:5], [[0, 5 - size(flat(x)[:5])]]), [5]),
        ),
        ("wrap", "FISB", lambda x: tf.concat([[zero(x)], flat(x), [zero(x)]], 0)),
        ("twice", "FISB1", lambda x: tf.concat([x, x], axis(x))),
        ("stack", "FISB", lambda x: tf.stack([x, x], -(n % 2))),
        ("unstack", "FISB1k", lambda x: tf.unstack(x, axis=axis(x))[-1]),
        ("tile", "FISB", lambda x: tf.tile(flat(x), [2])),
        ("split", "FISBk", lambda x: tf.split(tf.tile(flat(x), [2]), 2)[1]),
        ("size", "FISB", lambda x: tf.size(x, out_type=INT)),
        ("shape", "FISB", lambda x: tf.shape(x, out_type=INT)),
        ("ones", "FI", tf.ones_like),
        ("fill", "FIS", lambda x: tf.fill([2, 2], first(x))),
        ("range", "FISB1", lambda x: tf.cast(tf.range(size(x)), INT)),
        ("onehot", "I", lambda x: tf.one_hot(flat(x)[:4], 3, axis=-(n % 2))),
        ("embed", "I", lambda x: tf.gather(np.arange(10.0, dtype="f").reshape(5, 2), x % 5)),
        ("pick", "FIS1k", lambda x: tf.gather(x, [0, int(x.shape[0]) - 1, 0])),
        ("weigh", "I", lambda x: tf.gather(weights, x % 5)),
        ("seqmask", "I", lambda x: tf.sequence_mask(first(x), 4)),
        (
            "bincount",
            "I",
            lambda x: tf.cast(tf.bincount(tf.cast(flat(x) % 4, tf.int32), minlength=4), INT),
        ),
        ("cond", "FI", lambda x: tf.cond(first(x) > 0, lambda: x * 2, lambda: x - 1)),
        (
            "guard",
            "FIS",
            lambda x: tf.cond(
                tf.size(x) > 2,
                lambda: flat(x)[2 if flat(x).shape.as_list()[0] is None else 0],
                lambda: zero(x),
            ),
        ),
        (
            "guarddiv",
            "I",
            lambda x: tf.cond(tf.equal(first(x), 0), lambda: x, lambda: x // first(x)),
        ),
        ("condcut", "FIS", lambda x: tf.cond(tf.size(x) > 3, lambda: flat(x)[:3], lambda: flat(x))),
        (
            "case",
            "FI",
            lambda x: tf.case(
                [(first(x) > 2, lambda: x + 1), (first(x) > 0, lambda: x * 3)], lambda: -x
            ),
        ),
        ("asstring", "I", tf.as_string),
        ("hash", "S", lambda x: tf.string_to_hash_bucket_fast(x, 11)),
        ("length", "S", lambda x: tf.cast(tf.strings.length(x), INT)),
        ("strip", "S", tf.string_strip),
        ("substr", "S", lambda x: tf.substr(x, 0, 2)),
        ("join", "S", lambda x: tf.string_join([x, "-", x])),
        ("plus", "S", lambda x: x + "z"),
        ("reducejoin", "S", lambda x: tf.reduce_join(flat(x), 0, separator=" ")),
        ("regex", "S", lambda x: tf.regex_replace(x, "[ab]", "xy")),
        ("words", "S", lambda x: tf.string_split([first(x)]).values),
        ("chars", "S", lambda x: tf.string_split([first(x)], "").values),
        ("wordsv2", "S", lambda x: tf.strings.split([first(x)], " ").values),
        ("densewords", "S", lambda x: tf.sparse_tensor_to_dense(tf.string_split(flat(x)), "?")),
        ("bytes", "S", lambda x: tf.cast(tf.decode_raw(first(x), tf.uint8), INT)),
        (
            "number",
            "S",
            lambda x: tf.string_to_number(tf.regex_replace("0" + x, "[^0-9]", ""), FLOAT) % 1 + 1,
        ),
        ("lookup", "S", table.lookup),
        ("base64", "S", tf.encode_base64),
        ("flip", "M", im.flip_left_right),
        ("rot", "M", lambda x: im.rot90(x, n % 4)),
        ("crop", "M", lambda x: im.resize_image_with_crop_or_pad(x, 3, 6)),
        ("resize", "M", lambda x: im.resize_images(x, [2, 8], n % 2)),
        ("bright", "M", lambda x: im.adjust_brightness(x, 0.25)),
        ("central", "M", lambda x: im.central_crop(x, 0.5)),
        (
            "tobytes",
            "M",
            lambda x: tf.cast(im.convert_image_dtype(x, tf.uint8, saturate=True), INT),
        ),
        (
            "png",
            "M",
            lambda x: tf.cast(
                im.decode_png(im.encode_png(tf.saturate_cast(x * 200, tf.uint8)), 3), FLOAT
            ),
        ),
        ("dense", "P", lambda x: tf.sparse_tensor_to_dense(x, zero(x))),
        ("values", "P", lambda x: x.values),
        ("indices", "P", lambda x: x.indices),
        ("denseshape", "P", lambda x: x.dense_shape),
        ("revalue", "P", lambda x: tf.SparseTensor(x.indices, x.values + x.values, x.dense_shape)),
        ("revvalue", "P", lambda x: tf.SparseTensor(x.indices, x.values[::-1], x.dense_shape)),
        ("widen", "P", lambda x: tf.SparseTensor(x.indices, x.values, x.dense_shape + 2)),
        ("tofixed", "P", lambda x: tf.sparse_to_dense(x.indices, [12], x.values, zero(x))),
        ("retain", "P", lambda x: tf.sparse_retain(x, tf.not_equal(x.values, zero(x)))),
    ]


def fits(takes, x):
    if isinstance(x, tf.SparseTensor):
        return takes == "P"
    if x.shape.ndims is None or x.shape.ndims > 3 or takes == "P":
        return False
    known = x.shape.is_fully_defined() and 0 < x.shape.num_elements() < 400
    if takes == "M":
        return known and x.dtype == FLOAT and x.shape.ndims == 3 and int(x.shape[2]) == 3
    letter = {FLOAT: "F", INT: "I", TEXT: "S", BOOL: "B"}[x.dtype]
    return (
        letter in takes and ("1" not in takes or x.shape.ndims > 0) and ("k" not in takes or known)
    )


def chain(seed, kind, record, table, weights, uneven, sparse, trace):
    """The record's number and some tensors computed from it. `trace` gets the names of the ops."""
    r = random.Random(seed)
    number, pool = parse(kind, record)
    outputs = [number]
    trace.clear()
    for _ in range(r.randrange(1, 4)):
        at = r.randrange(len(pool))
        x = pool[at]
        trace.append(f"|{at}")
        for _ in range(r.randrange(1, 5)):
            rows = [row for row in op_table(r, table, weights) if fits(row[1], x)]
            rows += [row for row in rows if row[1] == "M"] * 5
            if not rows:
                break
            name, _, function = r.choice(rows)
            trace.append(name)
            x = function(x)
            other = r.choice(pool)
            if r.random() < 0.2 and fits("FI", x) and fits("FI", other):
                trace.append("mix")
                x = (
                    x + tf.cast(tf.size(other), x.dtype)
                    if r.random() < 0.5
                    else tf.concat(
                        [tf.reshape(x, [-1]), tf.cast(tf.reshape(other, [-1]), x.dtype)], 0
                    )
                )
        pool.append(x)
        if isinstance(x, tf.SparseTensor):
            if sparse:
                outputs.append(x)
                continue
            x = x.values
        if not x.shape.is_fully_defined() or not x.shape.num_elements():
            x = tf.reshape(x, [-1])
            if not uneven or x.shape.is_fully_defined():
                x = tf.reshape(tf.concat([x, tf.zeros([6], x.dtype)], 0)[:6], [6])
        outputs.append(x)
    return outputs
