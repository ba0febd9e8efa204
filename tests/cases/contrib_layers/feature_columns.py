"""contrib.layers' feature columns, in its own models and in tf.feature_column's."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.layers.python.layers import feature_column as fc

layers = tf.contrib.layers
rng = np.random.RandomState(0)


def plain(value):
    if isinstance(value, tf.SparseTensorValue):
        return [part.tolist() for part in value]
    return (np.round(value.astype(float), 5) + 0.0).tolist() if value.dtype.kind == "f" else value.tolist()


def show(name, build, randomise=True):
    with tf.Graph().as_default(), tf.Session() as sess:
        outputs = build()
        sess.run([tf.global_variables_initializer(), tf.tables_initializer()])
        variables = sorted(tf.global_variables(), key=lambda v: v.name)
        for variable in variables if randomise else ():
            variable.load(rng.uniform(-1, 1, variable.shape.as_list()))
        print(name, [(v.op.name, v.shape.as_list(), v.trainable) for v in variables], len(tf.model_variables()))
        for value in sess.run(outputs):
            print("   ", plain(value))
        if name == "deep":
            tf.train.Saver().save(sess, "./deep")


def features():
    two = lambda values, dtype=None: tf.SparseTensor([[0, 0], [0, 1], [2, 0]], tf.constant(values, dtype), [3, 2])
    return {"age": tf.constant([[20], [35], [70]]), "place": tf.constant([[0.5, 2.0], [1.0, -1.0], [3.0, 0.0]]),
            "job": two(["cook", "pilot", "poet"]), "colour": tf.constant([["red"], [""], ["mauve"]]), "code": two([3, 12, 0], tf.int64),
            "word": two(["b", "zz", "a"]), "share": two([0.5, 2.0, 1.5]), "past": two(["poet", "poet", "cook"])}


with open("words", "w") as file:
    file.write("a\nb\n")
age = layers.real_valued_column("age", default_value=1, dtype=tf.int64, normalizer=lambda x: x - 20)
place = layers.real_valued_column("place", 2, [0, 1.5])
ages, places = layers.bucketized_column(age, [10, 10, 50]), layers.bucketized_column(place, [1.0])
job, past = (layers.sparse_column_with_hash_bucket(name, 7) for name in ("job", "past"))
twice = layers.sparse_column_with_hash_bucket("past", 9, "sqrtn", hash_keys=[[1, 2], [3, 4]])
colour = layers.sparse_column_with_keys("colour", ["blue", "red"])
code = layers.sparse_column_with_integerized_feature("code", 5, "mean")
word = layers.sparse_column_with_vocabulary_file("word", "words", 1, 2)
shares = layers.weighted_sparse_column(code, "share")
cross = layers.crossed_column([job, places, code], 11)
keyed = layers.crossed_column([layers.crossed_column([word, job], 5), ages], 13, hash_key=layers.SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY)
wide = [age, place, ages, places, job, twice, colour, code, word, shares, cross, keyed]
deep = [place, age, places, layers.one_hot_column(colour), layers.one_hot_column(shares), layers.embedding_column(word, 2, max_norm=0.5),
        layers.embedding_column(shares, 1, "sum", trainable=False), layers.embedding_column(cross, 1)]
shared = list(layers.shared_embedding_columns([past, job], 2))
print([column.name for column in wide + deep + shared], layers.check_feature_columns(wide))
print(sorted((name, type(spec).__name__, getattr(spec, "default_value", None)) for name, spec in layers.create_feature_spec_for_parsing(wide).items()))
for kind in (fc._FeatureColumn, fc._RealValuedColumn, fc._BucketizedColumn, fc._CrossedColumn, fc._EmbeddingColumn, fc._OneHotColumn,
             fc._SparseColumn, fc._SparseColumnHashed, fc._SparseColumnIntegerized, fc._SparseColumnKeys, fc._SparseColumnVocabulary,
             fc._WeightedSparseColumn):
    print(kind.__name__, [at for at, column in enumerate(wide + deep + shared) if isinstance(column, kind)])

show("transformed", lambda: [layers.transform_features(features(), wide)[column] for column in wide if column is not shares])
show("deep", lambda: [layers.input_from_feature_columns(features(), deep + shared)])
show("wide", lambda: layers.weighted_sum_from_feature_columns(features(), wide, 2)[:1])
show("joint", lambda: layers.joint_weighted_sum_from_feature_columns(features(), [job, word, cross], 2)[:1])
show("core input", lambda: [tf.feature_column.input_layer(features(), deep + shared)])
show("core layer", lambda: [tf.contrib.slim.InputLayer([place, age])(features())])
show("core linear", lambda: [tf.feature_column.linear_model(features(), [age, places, job, shares, cross])])
warm = layers.embedding_column(word, 2, "sum", None, "./deep", "input_from_feature_columns/word_embedding/weights")
show("warm", lambda: [layers.input_from_feature_columns(features(), [warm])], randomise=False)
steps = lambda: {"job": features()["job"], "place": tf.ones([3, 2, 2]), "age": tf.ones([3, 2])}
show("sequence", lambda: [layers.sequence_input_from_feature_columns(steps(), [place, age, layers.embedding_column(job, 1), layers.one_hot_column(job)])])
show("crosses", lambda: [tf.contrib.slim.sparse_feature_cross([features()["colour"], features()["code"]], *options)
                         for options in [(), (True,), (True, 1000), (True, 1000, None, 7)]])
with tf.Graph().as_default(), tf.Session() as sess:
    layers.input_from_feature_columns(features(), [layers.embedding_column(layers.sparse_column_with_hash_bucket("job", 10000), 4)])
    print("spread", round(float(sess.run(tf.global_variables()[0].initial_value).std()) * 1000))

text = tf.train.Feature(bytes_list=tf.train.BytesList(value=[b"cook"]))
example = tf.train.Example(features=tf.train.Features(feature={"job": text})).SerializeToString()
sequence = tf.train.SequenceExample(feature_lists=tf.train.FeatureLists(feature_list={"job": tf.train.FeatureList(feature=[text, text])})).SerializeToString()
show("parsed", lambda: [layers.parse_feature_columns_from_examples([example], [job, ages])[key] for key in ("job", job, "age", ages)])
show("parsed steps", lambda: [part[key] for part in layers.parse_feature_columns_from_sequence_examples([sequence], [age], [job, place])
                              for key in sorted(part)])
holders = layers.make_place_holder_tensors_for_base_features([job, place])
print(type(holders["job"]).__name__, holders["place"].name, holders["place"].shape.as_list())
print([(column.name, column.dimension, column.dtype.name) for column in layers.infer_real_valued_columns(tf.ones([5, 2, 3]))])

for mistake in [lambda: layers.real_valued_column("x", 2, [1]), lambda: layers.real_valued_column("x", 1, 0.5, tf.int32),
                lambda: layers.bucketized_column(age, [2, 1]), lambda: layers.bucketized_column(job, [1]),
                lambda: layers.crossed_column([job, age], 5), lambda: layers.crossed_column([job], 5),
                lambda: layers.sparse_column_with_hash_bucket("x", 0), lambda: layers.shared_embedding_columns([job, code], 2),
                lambda: layers.check_feature_columns([job, job]), lambda: layers.input_from_feature_columns(features(), [job]),
                lambda: layers.weighted_sum_from_feature_columns(features(), shared, 1),
                lambda: layers.sequence_input_from_feature_columns(features(), [ages]),
                lambda: layers.joint_weighted_sum_from_feature_columns(features(), [age], 1)]:
    try:
        mistake()
    except (NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, end=" ")
print()
