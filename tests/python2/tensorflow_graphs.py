# coding: utf-8
"""Strings that pass through graphs, files, summaries, estimators and messages, and `/` on tensors."""
import codecs, collections, copy, cPickle, csv, glob, os, struct
import numpy as np
import tensorflow as tf
from google.protobuf import json_format, text_format, wrappers_pb2
from tensorflow.core.example import example_pb2, feature_pb2
from tensorflow.core.framework import attr_value_pb2, node_def_pb2, summary_pb2, tensor_pb2

WORDS = ['the', 'café', '中文', '\xff\x00a']
vocab = {word: at for at, word in enumerate(WORDS)}
ids = lambda words: [vocab.get(word, -1) for word in words]
sess = tf.InteractiveSession()

# Constants, feeds and fetches.
words = tf.constant(WORDS)
got = sess.run(words)
print ids(got), ids(got.tolist()), list(got == 'café'), repr(' '.join(got)), 'café' in got, got[:2]
print vocab[sess.run(words[2])], vocab[words[1].eval()], map(vocab.get, got), sorted(set(got))
print sess.run(tf.constant(u'café')) == 'café', sess.run(tf.constant(np.array(WORDS))).tolist()
print sess.run(tf.constant(['é', ''])), sess.run(tf.convert_to_tensor([['é'], ['\xfe']])).tolist()
fed = tf.placeholder(tf.string)
for value in WORDS, np.array(WORDS), np.array(WORDS, object), tuple(WORDS), got, '\xff', u'é', np.array([u'é']):
    print sess.run(tf.strings.length(fed), {fed: value}), np.ravel(sess.run(fed + 'é', {fed.name: value})).tolist()
Pair = collections.namedtuple('Pair', 'words number')
nested = sess.run({'pair': Pair(words, tf.constant(1)), 'é': [words[1]]})
print ids(nested['pair'].words), ids(nested['é'])
print ids(sess.run(tf.string_split(['the café 中文'])).values), sess.run(tf.string_split(['é'], '').values)
sparse = tf.sparse_placeholder(tf.string)
print ids(sess.run(sparse.values, {sparse: tf.SparseTensorValue([[0], [1]], WORDS[1:3], [2])}))
print ids(sess.run(sparse.values, {sparse: ([[0], [1]], np.array(WORDS[1:3]), [2])}))
print vocab[sess.make_callable(fed + '', [fed])('café')], ids(sess.make_callable(words)())
print sess.run(tf.decode_raw('\x00\x80\xff', tf.uint8)), sess.run(tf.decode_raw(fed, tf.float32), {fed: np.float32([1.5, -2]).tostring()})
print sess.run(tf.equal(words, 'café')), sess.run(tf.string_to_hash_bucket_fast(words, 1000))
print repr(sess.run(tf.reduce_join(words, separator='·'))), sess.run(tf.regex_replace('café', 'é', 'è'))
print sess.run(tf.string_join(['a', 'b'], '、')), sess.run(tf.string_split(['a\xffb'], '\xff').values)
print sess.run(tf.decode_csv('é,', [[''], ['中']])), sess.run(tf.strings.unicode_decode('中é', 'UTF-8'))
print ids(tf.make_ndarray(tf.make_tensor_proto(WORDS))), ids(tf.contrib.util.constant_value(words))
picture = sess.run(tf.image.encode_png(np.full((2, 2, 1), 200, np.uint8)))
print repr(picture[:4]), picture.startswith('\x89PNG'), sess.run(tf.image.decode_png(fed), {fed: picture}).sum()
held = tf.Variable(WORDS, name='held')
held.initializer.run()
held.load(WORDS[::-1])
print ids(held.eval())
saved = tf.train.Saver([held]).save(sess, './model/m')
print repr(saved), tf.train.latest_checkpoint('./model') == saved, tf.train.get_checkpoint_state('./model').model_checkpoint_path == saved
os.mkdir('模型')
print ids(tf.train.load_variable(saved, 'held')), ids(tf.train.NewCheckpointReader(saved).get_tensor('held'))
print tf.train.NewCheckpointReader(saved).debug_string().strip(), tf.train.list_variables(saved)
tf.train.Saver([held]).restore(sess, saved)
tf.add_to_collection('words', 'café')
print tf.train.export_meta_graph().collection_def['words'].bytes_list.value[0] == 'café'

# Functions and generators.
print sess.run(tf.py_func(lambda each: np.int64(ids(each)), [words], tf.int64))
print sess.run(tf.py_func(lambda word: word.decode('utf-8')[-1].encode('utf-8'), [words[1]], tf.string))
print sess.run(tf.py_func(func=lambda: (np.array(WORDS, object), 'é'), inp=[], Tout=[tf.string] * 2))[0].tolist()
print sess.run(tf.py_function(lambda word: word.numpy() + 'é', [words[1]], tf.string))
print sess.run(tf.contrib.framework.py_func(lambda word: np.int64(vocab.get(word, -1)), [words[1]], output_types=tf.int64))
def rows(first):
    for word in [first] + WORDS:
        yield {'word': word, 'id': vocab[word], 'bytes': list(word)}
data = tf.data.Dataset.from_generator(rows, {'word': tf.string, 'id': tf.int32, 'bytes': tf.string}, args=['中文'])
row = data.make_one_shot_iterator().get_next()
print [(vocab[each['word']], each['id'], len(each['bytes'])) for each in [sess.run(row) for _ in range(5)]]
data = tf.data.Dataset.from_tensor_slices(WORDS).map(lambda word: tf.py_func(lambda key: vocab[key], [word], tf.int64))
print sess.run(data.batch(4).make_one_shot_iterator().get_next())
data = tf.data.Dataset.from_tensors(WORDS[:1]).padded_batch(1, [2], 'café')
print ids(sess.run(data.make_one_shot_iterator().get_next())[0])

# Files and tables.
with tf.gfile.GFile('词.txt', 'w') as file:
    file.write('the\ncafé\n')
    file.write(u'中文\n')
    print >>file, 'end\xff'
print ids(line.strip() for line in tf.gfile.Open('词.txt')), tf.gfile.FastGFile('词.txt', 'r').readlines()
print repr(tf.gfile.GFile('词.txt', mode='rb').read(8)), repr(tf.gfile.GFile('词.txt').next()), tf.gfile.GFile('词.txt').size()
print tf.gfile.Glob('词*'), tf.gfile.ListDirectory('.').count('词.txt'), tf.gfile.Exists('词.txt'), tf.gfile.IsDirectory('模型')
print tf.io.gfile.glob('词*'), '词.txt' in tf.io.gfile.listdir('.'), [each[0] for each in tf.gfile.Walk('模型')], [each[0] for each in tf.io.gfile.walk('模型')]
from tensorflow.python.lib.io import file_io
file_io.write_string_to_file('raw', '\xff\xfe')
print repr(file_io.read_file_to_string('raw')), repr(file_io.FileIO('raw', 'r').read()), file_io.get_matching_files('词*')
tf.gfile.MakeDirs('夹/子'), tf.gfile.Copy('raw', '夹/生'), tf.gfile.Rename('夹/生', '夹/熟'), tf.gfile.DeleteRecursively('夹/子')
print os.listdir('夹'), tf.gfile.Stat('夹/熟').length
with tf.gfile.Open('vocab.pkl', 'w') as file:
    cPickle.dump(vocab, file)
print cPickle.load(tf.gfile.Open('vocab.pkl')) == vocab, list(csv.reader(tf.gfile.Open('词.txt')))
print codecs.getreader('utf-8')(tf.gfile.GFile('词.txt', 'rb'), 'replace').read().split()[1:], np.loadtxt(tf.gfile.Open('词.txt'), str).tolist()
forward = tf.contrib.lookup.index_table_from_file('词.txt')
backward = tf.contrib.lookup.index_to_string_table_from_tensor(WORDS, default_value='未知')
table = tf.contrib.lookup.HashTable(tf.contrib.lookup.KeyValueTensorInitializer(vocab.keys(), vocab.values()), -1)
column = tf.feature_column.indicator_column(tf.feature_column.categorical_column_with_vocabulary_list('w', WORDS))
hot = tf.feature_column.input_layer({'w': ['中文', 'café']}, [column])
sess.run([forward.init, backward.init, table.init, tf.get_collection(tf.GraphKeys.TABLE_INITIALIZERS)[-1]])
print sess.run(forward.lookup(words)), sess.run(table.lookup(words)), sess.run(backward.lookup(tf.constant([2, 9], tf.int64))).tolist(), hot.eval().argmax(1)
with tf.python_io.TFRecordWriter('记录') as writer:
    for word in WORDS:
        writer.write(word)
print ids(tf.python_io.tf_record_iterator('记录')), vocab[tf.python_io.tf_record_iterator('记录').next()]
print ids(sess.run(tf.data.TFRecordDataset(['记录']).batch(4).make_one_shot_iterator().get_next()))
example = tf.train.Example(features=tf.train.Features(feature={'词': tf.train.Feature(bytes_list=tf.train.BytesList(value=got))}))
parsed = sess.run(tf.parse_single_example(example.SerializeToString(), {'词': tf.VarLenFeature(tf.string), 'no': tf.FixedLenFeature([], tf.string, 'café')}))
print ids(parsed['词'].values), vocab[parsed['no']]
print [repr(each('é')) for each in (tf.compat.as_bytes, tf.compat.as_str, tf.compat.as_text, tf.compat.as_str_any)]
print [repr(each(u'é')) for each in (tf.compat.as_bytes, tf.compat.as_str, tf.compat.as_text)], isinstance('é', tf.compat.bytes_or_text_types)
processor = tf.contrib.learn.preprocessing.VocabularyProcessor(4, tokenizer_fn=lambda lines: (each.split() for each in lines))
print [each.tolist() for each in processor.fit_transform(['café 中文 café'])], processor.vocabulary_.get('中文')
processor = tf.contrib.learn.preprocessing.VocabularyProcessor(3).fit(['café 北京 the'])
print list(processor.reverse([[1, 2, 3, 4]]))
tokenizer = tf.keras.preprocessing.text.Tokenizer()
tokenizer.fit_on_texts(['Café, café 中文!'])
print sorted(tokenizer.word_index.items()), tokenizer.texts_to_sequences(['中文 café'])

# Summaries.
summary = sess.run(tf.summary.merge([tf.summary.scalar('loss', 200.5), tf.summary.text('text', words[1])]))
writer = tf.summary.FileWriter('日志')
writer.add_summary(summary, 1)
writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag='损失', image=tf.Summary.Image(encoded_image_string=picture))]), 2)
by_hand = tf.Summary()
by_hand.ParseFromString(summary)
by_hand.value.add(tag='准确', simple_value=0.5)
writer.add_summary(by_hand.SerializeToString(), 3)
writer.close()
print ['%d %s' % (event.step, value.tag.encode('utf-8')) for event in tf.train.summary_iterator(glob.glob('日志/*')[0]) for value in event.summary.value]
definition = tf.GraphDef()
definition.ParseFromString(words.graph.as_graph_def().SerializeToString())
print ids(definition.node[0].attr['value'].tensor.string_val), repr(tf.string_join(['a'], 'é').op.get_attr('separator'))

# Division.
whole, variable = tf.constant([7, -7]), tf.Variable([7, -7])
variable.initializer.run()
print sess.run([whole / 2, 15 / whole, variable / 2, 15 / variable, np.int32([15, 15]) / whole, tf.to_float(whole) / 2, tf.divide(whole, 2)])
shape = tf.zeros([7, 4]).shape
print shape[0] / 2, shape[0] / shape[1], shape.as_list()[0] / 2, (tf.shape(whole)[0] / 3).eval()
whole /= 2
print whole.eval(), (tf.SparseTensor([[0]], [7], [1]) / 2).values.eval()
sess.close()

# Estimators, hooks and Keras.
class Hook(tf.train.SessionRunHook):
    def before_run(self, context):
        return tf.train.SessionRunArgs({'words': 'words:0'}, {'mark:0': 'é'})
    def after_run(self, context, values):
        print 'hook', ids(values.results['words'])
def model(features, mode):
    mark = tf.placeholder_with_default('', [], 'mark')
    words = tf.identity(features['words'], 'words')
    tf.train.get_or_create_global_step()
    return tf.estimator.EstimatorSpec(mode, {'word': words, 'marked': words + mark})
given = tf.estimator.inputs.numpy_input_fn({'words': np.array(WORDS)}, shuffle=False, batch_size=4, num_epochs=1)
for each in tf.estimator.Estimator(model, '估计').predict(given, hooks=[Hook()]):
    print vocab[each['word']], repr(each['marked'])
tf.reset_default_graph()
halves = tf.keras.Sequential([tf.keras.layers.Lambda(lambda x: x[:, :x.shape[1] / 2] * (7 / 2), input_shape=[5])])
halves.save('halves.h5')
print tf.keras.models.load_model('halves.h5').predict(np.ones((1, 5))), tf.keras.models.model_from_json(halves.to_json()).output_shape
settings = tf.contrib.training.HParams(name='é', size=3).parse('name=中文')
print repr(settings.name)
tf.flags.DEFINE_string('word', 'café', '词')
tf.flags.FLAGS(['program'])
print vocab[tf.flags.FLAGS.word]

# Fields of bytes and of text.
example = example_pb2.Example()
words = example.features.feature['words'].bytes_list.value
words.extend(WORDS[:2])
words.append(WORDS[2])
example.features.feature['words'].bytes_list.value.extend(each for each in WORDS[3:])
print ids(words), ids(words[1:3]), vocab[words[-1]], 'café' in words, words == WORDS, repr(' '.join(words)), words, sorted(words)
data = example.SerializeToString()
print repr(data), len(data) == example.ByteSize()
framed = struct.pack('q%ds' % len(data), len(data), data)
again = example_pb2.Example.FromString(struct.unpack('%ds' % len(data), framed[8:])[0])
again.MergeFromString(data)
print ids(copy.deepcopy(again).features.feature['words'].bytes_list.value), cPickle.loads(cPickle.dumps(again, 2)) == again
again.ParseFromString('')
print again.ByteSize(), map(example_pb2.Example.FromString, [data]) == [example]
words[0] = '中文'
words[1:] = ['café', 'the']
words.remove('the')
print ids(words), vocab[words.pop()], len(words)

feature = feature_pb2.Feature(bytes_list=feature_pb2.BytesList(value=WORDS))
print ids(feature.bytes_list.value), ids(feature_pb2.Feature(bytes_list={'value': WORDS}).bytes_list.value)
features = feature_pb2.Features(feature={'词': feature})
features.feature['n'].int64_list.value.append(7L)
print u'词' in features.feature, ids(features.feature[u'词'].bytes_list.value), features.feature.get('n').int64_list.value[0] / 2
print sorted(each.WhichOneof('kind') for _, each in features.feature.iteritems()), sorted(features.feature.keys())[1:]
lists = example_pb2.SequenceExample()
lists.feature_lists.feature_list['words'].feature.add().bytes_list.value.append('café')
lists.feature_lists.feature_list['words'].feature.add(bytes_list={'value': ['the']})
print [ids(each.bytes_list.value) for each in lists.feature_lists.feature_list['words'].feature]

node = node_def_pb2.NodeDef(name='é', input=['中', u'文'])
node.op = 'café'
node.attr['padding'].s = 'SAME'
node.attr['raw'].CopyFrom(attr_value_pb2.AttrValue(s='\xff'))
node.attr['raw'].s += '\xfe'
print repr(node.name), repr(node.op), list(node.input), node.attr['padding'].s == 'SAME', repr(node.attr['raw'].s)
tensor = tensor_pb2.TensorProto()
tensor.tensor_content = '\x80'
print repr(getattr(tensor, 'tensor_content')), [value for _, value in tensor.ListFields()]
print repr(wrappers_pb2.BytesValue(value='\xff').value), repr(wrappers_pb2.BytesValue(**{'value': 'a'}).value)
summary = summary_pb2.Summary()
summary.value.add(tag='损失', obsolete_old_style_histogram='\xff').image.encoded_image_string = '\x89PNG'
print repr(summary.value[0].tag), repr(summary.value[0].image.encoded_image_string)
class Holder(object):
    def __init__(self):
        self.node = node_def_pb2.NodeDef()
        self.node.attr['a'].s = 'é'
        self.node.name = 'é'
print repr(Holder().node.attr['a'].s), repr(Holder().node.name)

print text_format.Merge('value: "café" value: "\\377"', feature_pb2.BytesList()).value, repr(text_format.Parse('name: "é"', node_def_pb2.NodeDef()).name)
print text_format.MessageToString(feature.bytes_list, as_one_line=True), repr(json_format.Parse('{"name": "é"}', node_def_pb2.NodeDef()).name)
