"""Input layers and linear models over every kind of column, with their variables and gradients."""
import numpy as np
import tensorflow as tf

columns = tf.feature_column


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def sparse(values):
    return tf.SparseTensor([[0, 0], [0, 1], [1, 0]], values, [2, 2])


def show(label, build):
    with tf.Graph().as_default(), tf.Session() as sess:
        features = {"n": [[0.5], [2.0]], "word": sparse(["a", "c", "b"]), "other": sparse(["b", "b", "z"]),
                    "id": sparse(tf.constant([1, 2, 0], tf.int64)), "weight": sparse([0.5, 2.0, 1.5])}
        output = build(features)
        sess.run(tf.tables_initializer())
        rng = np.random.RandomState(0)
        for variable in tf.global_variables():
            variable.load(rng.uniform(-1, 1, variable.shape.as_list()), sess)
        print(label, [(v.name, v.shape.as_list()) for v in tf.global_variables()])
        print(" ", [rounded(each) for each in sess.run(output)], len(tf.get_collection("model_variables")))
        gradients = tf.gradients(tf.square(output[0]), tf.trainable_variables())
        print(" ", rounded(sess.run([tf.reduce_sum(tf.convert_to_tensor(each)) for each in gradients if each is not None])))


with open("words.txt", "w") as words:
    words.write("a\nb\n")
number = columns.numeric_column("n", normalizer_fn=lambda n: n - 1)
band = columns.bucketized_column(columns.numeric_column("n"), [1.0])
word = columns.categorical_column_with_vocabulary_file("word", "words.txt", num_oov_buckets=1)
other = columns.categorical_column_with_vocabulary_file("other", "words.txt", num_oov_buckets=1)
ids = columns.categorical_column_with_identity("id", 3)
weighted = columns.weighted_categorical_column(ids, "weight")
crossed = columns.crossed_column(["word", band], 5)
hashed = columns.categorical_column_with_hash_bucket("other", 4)

show("dense", lambda features: [columns.input_layer(features, [
    number, band, columns.indicator_column(weighted), columns.embedding_column(hashed, 2, "sqrtn", max_norm=0.5)])])
show("shared", lambda features: [columns.input_layer(features, columns.shared_embedding_columns([word, other], 2))])
show("linear", lambda features: [columns.linear_model(features, [number, band, word, weighted, crossed], 2)])
show("twice", lambda features: [columns.linear_model(features, [ids], sparse_combiner="mean") for _ in range(2)])

sequences = tf.contrib.feature_column
show("sequences", lambda features: sequences.sequence_input_layer(features, [
    tf.contrib.feature_column.sequence_numeric_column("weight"),
    columns.embedding_column(tf.contrib.feature_column.sequence_categorical_column_with_identity("id", 3), 2),
    columns.indicator_column(tf.contrib.feature_column.sequence_categorical_column_with_hash_bucket("other", 2)),
    columns.indicator_column(tf.contrib.feature_column.sequence_categorical_column_with_vocabulary_list("word", ["c", "b"]))]))
show("from a file", lambda features: tf.contrib.feature_column.sequence_input_layer(features, [columns.embedding_column(
    tf.contrib.feature_column.sequence_categorical_column_with_vocabulary_file("word", "words.txt"), 1)]))


class Colours(tf.contrib.lookup.TableInitializerBase):
    def initialize(self, table):
        return tf.contrib.lookup.KeyValueTensorInitializer(["a", "b"], [0.5, 1.5]).initialize(table)


def through_a_layer(features):
    table = tf.contrib.lookup.HashTable(Colours(tf.string, tf.float32), -1.0)
    layer = tf.contrib.slim.InputLayer([number, columns.embedding_column(ids, 1)])
    return [layer(features), table.lookup(features["word"].values), len(layer.variables) * tf.ones([])]


show("layer", through_a_layer)
