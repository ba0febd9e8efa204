"""A BiLSTM-CRF part-of-speech tagger: trained from TFRecords, saved, restored and put to work."""

import os
import tempfile

import numpy as np
import tensorflow as tf

CORPUS = """
    the/DET dogs/NOUN chase/VERB the/DET cats/NOUN
    the/DET chase/NOUN ends/VERB
    old/ADJ cats/NOUN sleep/VERB
    a/DET long/ADJ sleep/NOUN helps/VERB
    cats/NOUN watch/VERB a/DET bird/NOUN
    the/DET old/ADJ watch/NOUN stops/VERB
    dogs/NOUN watch/VERB the/DET long/ADJ chase/NOUN
    a/DET bird/NOUN helps/VERB old/ADJ dogs/NOUN
"""
SENTENCES = [[token.split("/") for token in line.split()] for line in CORPUS.strip().splitlines()]
WORDS = sorted({word for sentence in SENTENCES for word, _ in sentence})
TAGS = sorted({tag for sentence in SENTENCES for _, tag in sentence})
UNSEEN = ["the cats chase a bird", "a long watch ends", "old dogs watch the chase"]
EMBEDDING_SIZE, UNITS, BATCH_SIZE, EPOCHS = 8, 8, 4, 30


def write_records(path):
    with tf.python_io.TFRecordWriter(path) as writer:
        for sentence in SENTENCES:
            example = tf.train.SequenceExample()
            lists = example.feature_lists.feature_list
            for word, tag in sentence:
                lists["words"].feature.add().bytes_list.value.append(word.encode())
                lists["tags"].feature.add().int64_list.value.append(TAGS.index(tag))
            writer.write(example.SerializeToString())


def parse(record):
    features = {
        "words": tf.FixedLenSequenceFeature([], tf.string),
        "tags": tf.FixedLenSequenceFeature([], tf.int64),
    }
    _, parsed = tf.parse_single_sequence_example(record, sequence_features=features)
    return parsed["words"], tf.to_int32(parsed["tags"]), tf.size(parsed["tags"])


def tagger(words, lengths):
    """The score of each tag for each word, and of each tag after each other."""
    ids = tf.contrib.lookup.index_table_from_tensor(WORDS, num_oov_buckets=1).lookup(words)
    embedding = tf.get_variable("embedding", [len(WORDS) + 1, EMBEDDING_SIZE])
    both_ways, _ = tf.nn.bidirectional_dynamic_rnn(
        tf.contrib.rnn.LSTMCell(UNITS),
        tf.contrib.rnn.LSTMCell(UNITS),
        tf.nn.embedding_lookup(embedding, ids),
        lengths,
        dtype=tf.float32,
    )
    scores = tf.layers.dense(tf.concat(both_ways, 2), len(TAGS), name="scores")
    return scores, tf.get_variable("transitions", [len(TAGS), len(TAGS)])


def train(records, folder):
    batches = tf.data.TFRecordDataset(records).map(parse)
    iterator = batches.padded_batch(BATCH_SIZE, ([None], [None], [])).make_initializable_iterator()
    words, tags, lengths = iterator.get_next()
    scores, transitions = tagger(words, lengths)
    likelihood, _ = tf.contrib.crf.crf_log_likelihood(scores, tags, lengths, transitions)
    loss = -tf.reduce_mean(likelihood)
    step = tf.train.AdamOptimizer(0.02).minimize(loss, tf.train.get_or_create_global_step())
    saver = tf.train.Saver()
    with tf.Session() as sess:
        sess.run([tf.global_variables_initializer(), tf.tables_initializer()])
        # NumPy draws the same numbers under every TensorFlow release.
        rng = np.random.RandomState(0)
        for variable in tf.trainable_variables():
            variable.load(rng.uniform(-0.3, 0.3, variable.shape.as_list()), sess)
        for epoch in range(EPOCHS):
            sess.run(iterator.initializer)
            losses = []
            try:
                while True:
                    losses.append(sess.run([loss, step])[0])
            except tf.errors.OutOfRangeError:
                if epoch % 5 == 0:
                    print(f"epoch {epoch}: loss {np.mean(losses):.3f}")
        path = saver.save(sess, os.path.join(folder, "tagger"), tf.train.get_global_step())
    print("saved", os.path.basename(path))


def tag(sentences, folder):
    words = tf.placeholder(tf.string, [None])
    scores, transitions = tagger(words[None], tf.shape(words))
    best, _ = tf.contrib.crf.crf_decode(scores, transitions, tf.shape(words))
    with tf.Session() as sess:
        sess.run(tf.tables_initializer())
        tf.train.Saver().restore(sess, tf.train.latest_checkpoint(folder))
        for sentence in map(str.split, sentences):
            tags = sess.run(best[0], {words: sentence})
            print(*(f"{word}/{TAGS[index]}" for word, index in zip(sentence, tags)))


with tempfile.TemporaryDirectory() as folder:
    records = os.path.join(folder, "sentences.tfrecord")
    write_records(records)
    with tf.Graph().as_default():
        train(records, folder)
    with tf.Graph().as_default():
        tag(UNSEEN, folder)
