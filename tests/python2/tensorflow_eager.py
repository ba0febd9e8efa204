# coding: utf-8
"""Strings and `/` under eager execution."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
WORDS = ['the', 'café', '中文', '\xff\x00a']
vocab = {word: at for at, word in enumerate(WORDS)}
ids = lambda words: [vocab.get(word, -1) for word in words]

words = tf.constant(WORDS)
print ids(words.numpy()), vocab[words[1].numpy()], ids(np.array(words)), ids(each.numpy() for each in words)
print ids(tf.constant(np.array(WORDS)).numpy()), ids(tf.identity(WORDS).numpy()), tf.equal(words, 'café').numpy()
print repr((words[1] + '\xfe').numpy()), tf.strings.length('é').numpy(), tf.string_join(['é', 'è'], '、').numpy()
print ids(tf.string_split(['café\xfe中文'], '\xfe').values.numpy()), tf.regex_replace('café', 'é', 'è').numpy()
print tf.decode_raw(np.int16([-2, 200]).tostring(), tf.int16).numpy(), ids(tf.stack([words[0], 'café']).numpy())
print [vocab[each.numpy()] for each in tf.data.Dataset.from_tensor_slices(WORDS)]
print [vocab[each.numpy()] for each in tf.data.Dataset.from_generator(lambda: iter(WORDS), tf.string)]
print tf.py_func(lambda word: np.int64(vocab[word]), [words[2]], tf.int64).numpy()
tf.write_file('词', WORDS[3])
print vocab[tf.read_file('词').numpy()], vocab[open('词').read()]
held = tf.Variable('café')
held.assign('中文')
print vocab[held.numpy()]
whole, variable = tf.constant([7, -7]), tf.Variable([7, -7])
print (whole / 2).numpy(), (15 / whole).numpy(), (variable / 2).numpy(), (np.int32([15, 15]) / whole).numpy()
print whole.numpy() / 2, (tf.constant(7.0) / 2).numpy(), tf.zeros([7]).shape[0] / 2
@tf.contrib.eager.defun
def halved(x, word):
    return x / 2 + 7 / 2, tf.identity(word) + 'é'
print [each.numpy() for each in halved(whole, 'é')]
print tf.contrib.eager.defun(lambda x: x / 2)(whole).numpy()
