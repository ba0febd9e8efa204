# coding: utf-8
"""Fields of bytes and of text."""
import copy, cPickle, struct
from google.protobuf import json_format, text_format, wrappers_pb2
from tensorflow.core.example import example_pb2, feature_pb2
from tensorflow.core.framework import attr_value_pb2, node_def_pb2, summary_pb2, tensor_pb2

WORDS = ['the', 'café', '中文', '\xff\x00a']
vocab = {word: at for at, word in enumerate(WORDS)}
ids = lambda words: [vocab.get(word, -1) for word in words]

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
