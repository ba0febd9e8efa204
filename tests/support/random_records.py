"""Files of random records in four formats, and the legacy code that parses each."""

# ruff: noqa: E731

import random

import tensorflow as tf

COUNT, WORDS = 150, ["", "a", "bb", "c d", " e ", "12", "-3", "é", "a,b", "A b  c"]
FLOAT, INT, TEXT, BOOL = tf.float32, tf.int64, tf.string, tf.bool


def write_data(folder):
    """Four files of each kind, of which one is empty and one has a single record."""
    rng, train = random.Random(0), tf.train
    floats = [0.0, -0.0, 0.5, 1.5, 2.5, -0.5]
    number = lambda: rng.choice(floats) if rng.random() < 0.25 else rng.randrange(-64, 64) / 8.0
    ints = lambda v: train.Feature(int64_list=train.Int64List(value=v))
    reals = lambda v: train.Feature(float_list=train.FloatList(value=v))
    text = lambda v: train.Feature(
        bytes_list=train.BytesList(value=[e if isinstance(e, bytes) else e.encode() for e in v])
    )
    some = lambda make, low=0: [make() for _ in range(rng.randrange(low, 7))]
    small, word = lambda: rng.randrange(-4, 9), lambda: rng.choice(WORDS)
    for part, (start, stop) in enumerate([(0, 61), (61, 61), (61, 62), (62, COUNT)]):
        writers = [
            tf.python_io.TFRecordWriter(str(folder / f"{kind}{part}"))
            for kind in ("example", "sequence")
        ]
        with open(folder / f"csv{part}", "wb") as csv, open(folder / f"raw{part}", "wb") as raw:
            for at in range(start, stop):
                pixels = bytes(rng.randrange(256) for _ in range(48))
                row = {
                    "id": ints([at]),
                    "f": reals([number() for _ in range(6)]),
                    "i": ints([small() for _ in range(4)]),
                    "s": text([word()]),
                    "ss": text([word() for _ in range(3)]),
                    "img": text([pixels]),
                    "vi": ints(some(small)),
                    "vf": reals(some(number)),
                    "vs": text(some(word)),
                    "vp": ints(some(small, 1)),
                    "vraw": text([pixels[: 4 * rng.randrange(5)]]),
                }
                if rng.random() < 0.5:
                    row["opt"] = reals([number()])
                if rng.random() < 0.1:
                    del row["vi"]
                writers[0].write(
                    train.Example(features=train.Features(feature=row)).SerializeToString()
                )
                steps = rng.randrange(5)
                lists = {
                    "t": train.FeatureList(feature=[ints([small()]) for _ in range(steps)]),
                    "m": train.FeatureList(
                        feature=[reals([number(), number()]) for _ in range(steps)]
                    ),
                    "w": train.FeatureList(feature=[text([word()]) for _ in range(steps)]),
                }
                writers[1].write(
                    train.SequenceExample(
                        context=train.Features(feature=row),
                        feature_lists=train.FeatureLists(feature_list=lists),
                    ).SerializeToString()
                )
                cells = [at, number(), rng.choice(["", small()]), f'"{word()}"', number()]
                csv.write((",".join(map(str, cells)) + "\n").encode())
                raw.write(bytes([at]) + pixels)
        for each in writers:
            each.close()


def parse(kind, record):
    """The record's number, and a pool of tensors."""
    fixed, dense = tf.FixedLenFeature, tf.sparse_tensor_to_dense
    if kind == "example":
        row = tf.parse_single_example(
            record,
            {
                "id": fixed([], INT),
                "f": fixed([2, 3], FLOAT),
                "i": fixed([4], INT),
                "s": fixed([], TEXT),
                "ss": fixed([3], TEXT),
                "img": fixed([], TEXT),
                "opt": fixed([], FLOAT, -1.0),
                "vi": tf.VarLenFeature(INT),
                "vs": tf.VarLenFeature(TEXT),
                "vf": tf.FixedLenSequenceFeature([], FLOAT, allow_missing=True),
                "vp": tf.VarLenFeature(INT),
                "vraw": fixed([], TEXT),
            },
        )
        return row["id"], [
            row["f"],
            row["i"],
            row["s"],
            row["ss"],
            row["opt"],
            row["vi"],
            row["vs"],
            row["vf"],
            row["vp"].values,
            dense(row["vi"]),
            tf.cast(tf.decode_raw(row["vraw"], tf.int16), INT),
            tf.cast(tf.reshape(tf.decode_raw(row["img"], tf.uint8), [4, 4, 3]), FLOAT) / 256,
        ]
    if kind == "sequence":
        step = tf.FixedLenSequenceFeature
        row, lists = tf.parse_single_sequence_example(
            record,
            {
                "id": fixed([], INT),
                "i": fixed([4], INT),
                "vi": tf.VarLenFeature(INT),
                "opt": fixed([], FLOAT, 2.0),
            },
            {
                "t": step([], INT),
                "m": step([2], FLOAT),
                "w": step([], TEXT),
                "none": step([], INT, allow_missing=True),
            },
        )
        return row["id"], [
            row["i"],
            row["vi"],
            row["opt"],
            lists["t"],
            lists["m"],
            lists["w"],
            lists["none"],
        ]
    if kind == "csv":
        at, a, b, c, d = tf.decode_csv(
            record, [tf.constant([], INT), [0.0], tf.constant([7], INT), [""], [0.0]]
        )
        return at, [
            a,
            b,
            c,
            tf.stack([a, d]),
            record,
            tf.string_split([record], ",", skip_empty=False).values,
        ]
    data = tf.decode_raw(record, tf.uint8)
    image = tf.transpose(tf.reshape(tf.strided_slice(data, [1], [49]), [3, 4, 4]), [1, 2, 0])
    return tf.cast(data[0], INT), [
        tf.cast(image, FLOAT) / 256,
        tf.cast(tf.slice(data, [1], [6]), INT),
        tf.cast(data[5], FLOAT),
    ]
