"""Writes models into the current folder in every exported form, with what each tensor should give.

`exported_reader.py` checks them without this code.
"""

import io
import json
import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from PIL import Image
from tensorflow.python.tools import freeze_graph, optimize_for_inference_lib

random = np.random.RandomState(0)
layers, slim, column = tf.layers, tf.contrib.slim, tf.feature_column
feeds, expected = {}, []


def fed(value, dtype=tf.float32):
    value = np.asarray(value)
    tensor = tf.placeholder(dtype, (None, *value.shape[1:]) if value.ndim else ())
    feeds[tensor.name] = value.tolist()
    return tensor


def real(*shape):
    return fed(random.randn(*shape))


def text(value):
    tensor = tf.placeholder(tf.string, [None] if isinstance(value, list) else [])
    feeds[tensor.name] = value
    return tensor


def note(kind, path, sess, outputs, runs=1, first=()):
    """Each run does `first`, and then fetches the outputs."""
    names, first, values = [each.name for each in outputs], [each.name for each in first], []
    for _ in range(runs):
        sess.run(first, feeds)
        values.append([np.asarray(each).tolist() for each in sess.run(names, feeds)])
    entry = dict(kind=kind, path=path, outputs=names, first=first, values=values)
    expected.append(dict(entry, feeds=dict(feeds)))


def example(count):
    record = tf.train.Example()
    record.features.feature["x"].float_list.value.extend([count, 0.5])
    record.features.feature["words"].bytes_list.value.extend([b"a", b"b", b"c"][:count])
    record.features.feature["id"].int64_list.value.append(count)
    return record.SerializeToString()


FEATURES = {
    "x": tf.FixedLenFeature([2], tf.float32),
    "words": tf.VarLenFeature(tf.string),
    "id": tf.FixedLenFeature([1], tf.int64, [7]),
}


def convolutions():
    training = tf.placeholder_with_default(True, [])
    net = layers.batch_normalization(layers.conv2d(real(3, 6, 6, 2), 3, 3), training=training)
    net = slim.conv2d(tf.nn.leaky_relu(net), 2, 2, rate=2, normalizer_fn=slim.batch_norm)
    net = layers.conv2d_transpose(layers.separable_conv2d(net, 2, 2), 2, 2, 2)
    net, places = tf.nn.max_pool_with_argmax(net, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
    net = layers.batch_normalization(net[:, None], training=True)
    scores = layers.dense(tf.nn.dropout(layers.flatten(net), fed(1.0)), 3)
    return [tf.nn.softmax(tf.maximum(scores, -0.5)), places]


def recurrences():
    cells, seq2seq = tf.nn.rnn_cell, tf.contrib.seq2seq
    lengths, table = fed([3, 2], tf.int32), tf.get_variable("table", [5, 2])
    words = tf.nn.embedding_lookup(table, fed([[1, 2, 3], [4, 1, 0]], tf.int32))
    both, _ = tf.nn.bidirectional_dynamic_rnn(
        cells.LSTMCell(2), cells.GRUCell(2), words, lengths, dtype=tf.float32
    )
    attention = seq2seq.LuongAttention(2, tf.concat(both, 2), lengths)
    cell = seq2seq.AttentionWrapper(cells.BasicRNNCell(2), attention)
    helper = seq2seq.TrainingHelper(words, lengths)
    decoder = seq2seq.BasicDecoder(cell, helper, cell.zero_state(2, tf.float32))
    steps = seq2seq.dynamic_decode(decoder)[0].rnn_output
    return [tf.einsum("bij,bkj->bik", steps, tf.concat(both, 2))]


def keras_layers():
    keras = tf.keras.layers
    net = keras.UpSampling2D()(keras.Conv2D(2, 2)(real(2, 3, 3, 1)))
    net = keras.BatchNormalization()(keras.UpSampling2D(interpolation="bilinear")(net))
    net = keras.LSTM(2)(keras.Dropout(0.5)(keras.Reshape([8, 16])(net)))
    return [keras.Dense(2, "selu")(net)]


def arithmetic():
    x = real(2, 3, 3) * tf.get_variable("scale", [3])
    in_a_loop = tf.map_fn(lambda each: tf.matrix_diag_part(tf.maximum(each, 0.0)), x)
    ids = tf.SparseTensor([[0, 0], [0, 1], [1, 0]], fed([2, 0, 2], tf.int64), [2, 2])
    return [
        tf.cond(fed(True, tf.bool), lambda: tf.einsum("bij,bjk->ki", x, x), lambda: x[0]),
        in_a_loop,
        tf.batch_gather(x, fed([[2], [0]], tf.int32)),
        tf.matmul(x, tf.matrix_diag(x[:, 0]) + tf.eye(3)),
        tf.nn.embedding_lookup_sparse(x[0], ids, None, combiner="mean"),
        tf.nn.embedding_lookup_sparse(x[1], ids, None, combiner="sum"),
        tf.bincount(fed([1, 1, 3], tf.int32)),
        tf.random.stateless_normal([3], [1, 2]),
        tf.math.bessel_i0(x),
    ]


def parsers():
    sequence = tf.train.SequenceExample()
    sequence.context.feature["id"].int64_list.value.append(3)
    for step in (1.0, 2.0):
        sequence.feature_lists.feature_list["x"].feature.add().float_list.value.append(step)
    record, context = sequence.SerializeToString(), {"id": FEATURES["id"]}
    lists = {key: tf.FixedLenSequenceFeature([], tf.float32, key == "y") for key in "xy"}
    batch = tf.parse_example(text([example(1), example(3)]), FEATURES)
    one = tf.parse_single_example(text(example(2)), FEATURES)
    table = tf.contrib.lookup.index_table_from_tensor(["c", "a"], num_oov_buckets=2)
    return [
        *(batch["x"], one["id"], table.lookup(batch["words"]).values),
        tf.sparse.cross([batch["words"], batch["id"]]).values,
        *tf.contrib.framework.nest.flatten(
            [
                tf.parse_single_sequence_example(text(record), context, lists),
                tf.io.parse_sequence_example(text([record] * 2), context, lists),
            ]
        ),
    ]


def images():
    picture, decoded = Image.fromarray(random.randint(0, 255, (4, 4, 3), "uint8")), []
    for kind in ("png", "bmp", "gif"):
        file = io.BytesIO()
        picture.save(file, kind)
        decoded.append(tf.image.decode_image(text(file.getvalue())))
    decoded[0].set_shape([4, 4, 3])
    decoded.append(tf.shape(tf.image.random_jpeg_quality(decoded[0], 10, 90)))
    return [
        *decoded,
        tf.image.per_image_standardization(tf.image.resize_images(decoded[0], [3, 5])),
    ]


def datasets():
    def parse(record):
        parsed = tf.parse_single_example(record, FEATURES)
        return tf.cond(parsed["id"][0] > 1, lambda: parsed["x"] * 2, lambda: parsed["x"])

    data, experimental = tf.data.Dataset, tf.data.experimental
    with tf.python_io.TFRecordWriter("records") as writer:
        for count in (1, 2, 3):
            writer.write(example(count))
    Path("lines").write_text("a,b\n1,2\n3,4\n")
    records = tf.data.TFRecordDataset(["records"], num_parallel_reads=2).repeat()
    lines = tf.data.TextLineDataset("lines").shuffle(1).batch(1).make_one_shot_iterator()
    table = experimental.make_csv_dataset("lines", 1, shuffle=False).make_one_shot_iterator()
    once = records.map(parse, 2).batch(2).prefetch(2).make_one_shot_iterator()
    numbers = data.range(99).shard(3, 1).interleave(data.range, 2, num_parallel_calls=2).cache()
    numbers = numbers.apply(experimental.map_and_batch(tf.square, 2)).apply(experimental.unbatch())
    numbers = numbers.apply(experimental.scan(np.int64(0), lambda total, x: (total + x,) * 2))
    again = numbers.map(tf.range).padded_batch(3, [None]).make_initializable_iterator()
    tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, again.initializer)
    parsed = records.batch(2).apply(experimental.parse_example_dataset(FEATURES))
    outputs = [once.get_next(), again.get_next(), lines.get_next(), table.get_next()["b"]]
    return [*outputs, parsed.make_one_shot_iterator().get_next()["x"]]


def write(build):
    name = build.__name__
    outputs = build()
    tf.add_to_collection("output", outputs[0])
    train = []
    if tf.trainable_variables():
        reals = [each for each in outputs if each.dtype.is_floating]
        loss = tf.add_n([tf.reduce_sum(tf.sin(each)) for each in reals])
        with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
            train = [tf.train.MomentumOptimizer(0.01, 0.9).minimize(loss)]
    sess, saver = tf.get_default_session(), tf.train.Saver(allow_empty=True)
    sess.run([tf.global_variables_initializer(), tf.tables_initializer()])
    saver.save(sess, f"./{name}")
    if train:
        frozen = tf.graph_util.convert_variables_to_constants(
            sess, sess.graph_def, [each.op.name for each in outputs]
        )
        Path(f"{name}.pb").write_bytes(frozen.SerializeToString())
        note("graph", f"{name}.pb", sess, outputs)
    note("meta", name, sess, outputs, 2, train)


def serving():
    x = real(2, 4, 4, 1)
    net = layers.batch_normalization(layers.conv2d(x, 2, 2, use_bias=False), fused=True)
    y, sess = tf.nn.relu6(tf.maximum(net, 0.1), name="y"), tf.get_default_session()
    sess.run(tf.global_variables_initializer())
    checkpoint = tf.train.Saver().save(sess, "./serving", write_meta_graph=False)
    tf.train.export_meta_graph(f"{checkpoint}.meta", as_text=True, clear_devices=True)
    note("meta", "serving", sess, [y])
    tf.saved_model.simple_save(sess, "simple", {"x": x}, {"y": y})
    note("model", "simple", sess, [y])
    builder = tf.saved_model.builder.SavedModelBuilder("text")
    builder.add_meta_graph_and_variables(sess, ["serve"], strip_default_attrs=True)
    builder.save(as_text=True)
    note("model", "text", sess, [y])
    written = tf.train.write_graph(sess.graph, ".", "serving.pbtxt")
    with tf.Graph().as_default():
        frozen = freeze_graph.freeze_graph(written, "", False, checkpoint, "y", "", "", "", 1, "")
    lean = optimize_for_inference_lib.optimize_for_inference(frozen, [x.op.name], ["y"], 1)
    tf.train.write_graph(lean, ".", "lean.pbtxt")
    note("graph", "lean.pbtxt", sess, [y])


def note_signature(path, given):
    path = tf.compat.as_str(path)
    feeds.clear()
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        signature = tf.saved_model.loader.load(sess, ["serve"], path).signature_def
        signature = signature["serving_default"]
        feeds.update((each.name, given) for each in signature.inputs.values())
        outputs = [graph.get_tensor_by_name(each.name) for each in signature.outputs.values()]
        note("model", path, sess, outputs)


def estimators():
    def model(features, labels, mode):
        scores = layers.dense(layers.dropout(features["x"], training=mode == "train"), 1)
        loss = tf.reduce_mean(tf.maximum(scores, 0.0))
        train = tf.train.AdamOptimizer().minimize(loss, tf.train.get_global_step())
        return tf.estimator.EstimatorSpec(mode, {"scores": scores}, loss, train)

    def rows():
        records = tf.data.Dataset.from_tensor_slices([example(1), example(2)]).repeat()
        return records.map(lambda x: (tf.parse_single_example(x, FEATURES), 1)).batch(2)

    words = column.categorical_column_with_vocabulary_list("words", ["a", "b"])
    wide = [words, column.crossed_column([words, "id"], 10)]
    deep = [column.numeric_column("x", 2), column.embedding_column(words, 2)]
    receiver = tf.estimator.export.build_parsing_serving_input_receiver_fn(FEATURES)
    for estimator in [
        tf.estimator.Estimator(model, "custom"),
        tf.estimator.DNNLinearCombinedClassifier(
            "canned", wide, dnn_feature_columns=deep, dnn_hidden_units=[2]
        ),
    ]:
        estimator.train(rows, steps=2)
        path = estimator.export_saved_model(estimator.model_dir, receiver)
        note_signature(path, [example(1), example(3)])


def keras_model():
    stack = [tf.keras.layers.GRU(2, input_shape=(3, 2)), tf.keras.layers.Dense(1)]
    model, path = tf.keras.Sequential(stack), "keras"
    model.predict(np.zeros([1, 3, 2]))
    path = tf.contrib.saved_model.save_keras_model(model, path, serving_only=True) or path
    note_signature(path, random.randn(2, 3, 2).tolist())


for build in (convolutions, recurrences, keras_layers, arithmetic, parsers, images, datasets):
    feeds.clear()
    with tf.Graph().as_default(), tf.Session():
        write(build)
for export in [serving, estimators] + [keras_model] * ("--no-keras" not in sys.argv):
    feeds.clear()
    with tf.Graph().as_default(), tf.Session():
        export()
Path("expected.json").write_text(json.dumps(expected, default=lambda x: {"hex": x.hex()}))
