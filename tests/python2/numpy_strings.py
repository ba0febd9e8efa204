# coding: utf-8
"""Strings in arrays, images and files of arrays, and `/` on arrays."""
import cPickle, cStringIO, imghdr, io, os, StringIO
import numpy as np
from PIL import Image

WORDS = ['the', 'café', '中文', '\xff\x00a']
vocab = {word: at for at, word in enumerate(WORDS)}
ids = lambda words: [vocab.get(word, -1) for word in words]

words = np.array(WORDS)
print ids(words), ids(words.tolist()), words == 'café', ids(np.sort(words)), ids(np.unique(words)), np.in1d(words, ['中文'])
print words[:2], repr(words[1]), str(words[1]), [words[2]], '%s' % words[1], words[1].decode('utf-8') == u'café'
for made in (np.array(WORDS, dtype='S'), np.asarray(WORDS, 'S%d' % 8), words.astype('|S8'), words.astype(np.string_), np.array(WORDS, 'string'),
             words.astype('string'), np.array(WORDS, str), np.array(WORDS, bytes), words.astype(np.str), words.astype(object)):
    print ids(made), made == words, (made == 'café').sum()
fixed = np.array(['the', 'cafe'], 'S8')
fixed[1] = 'café'
print ids(fixed), 'café' in fixed, np.where(fixed == 'café')[0], fixed != 'the', fixed, repr(fixed), ids(cPickle.loads(cPickle.dumps(fixed)))
print ids(np.concatenate([fixed, words])), ids(np.append(fixed, '中文')), np.in1d(fixed, WORDS), np.array_equal(fixed, WORDS[:2]), words[:2] == fixed
print ids(np.where([True, False], fixed, '中文')), np.searchsorted(np.sort(fixed), 'the'), ids(np.intersect1d(fixed, WORDS))
empty = np.zeros(2, 'S8')
empty[:] = WORDS[1:3]
print ids(empty), np.array(['1', '2.5']).astype(float), np.arange(2).astype(str), np.arange(2).astype('S1').tolist()
print np.array(['ab', 'é'], 'S').tostring().encode('hex'), np.string_('é') == 'é'
print ids(np.random.RandomState(0).choice(WORDS, 3)), ids(np.random.RandomState(0).permutation(WORDS)), np.vectorize(vocab.get)(words)
print ids(np.char.encode(np.array([u'café']), 'utf-8')), np.char.decode(fixed, 'utf-8').tolist()[1:], np.array([u'é']).tolist()
table = np.array([('café', 1), ('中文', 2)], [('word', 'S8'), ('count', int)])
print ids(table['word']), [vocab[word] for word, _ in table], vocab[table[0][0]], ids(row[0] for row in table.tolist())

raw = np.float32([1.5, -2]).tostring()
print repr(raw), len(raw), np.fromstring(raw, np.float32), np.frombuffer(raw, dtype=np.uint8, offset=6), np.fromstring('1 2', sep=' ')
print np.ndarray((2,), np.float32, raw), np.ndarray(shape=(2,), dtype='<f4', buffer=raw), np.asarray(bytearray(raw))[-1]
with open('vectors.bin', 'w') as file:
    file.write('1 2\ncafé ' + raw)
    np.int32([7]).tofile(file)
file = open('vectors.bin')
print file.readline().split(), repr(''.join(iter(lambda: file.read(1), ' '))), np.fromstring(file.read(8), 'float32'), np.fromfile(file, np.int32)

open('table.txt', 'w').write('café 1\nvoilà 2\n中文 3\n')
for kind in str, 'S8', bytes, np.str, object, 'string':
    print np.loadtxt('table.txt', kind)[:, 0].tolist(), np.genfromtxt(['a,1', 'b,2'], dtype=kind, delimiter=',')[:, 0].tolist()
print np.genfromtxt(['the 1', 'a 2'], dtype=None).tolist(), np.loadtxt(open('table.txt'), converters={0: lambda word: vocab.get(word, -1)})[:, 0]
print np.loadtxt(StringIO.StringIO('1,2\n3,4'), int, delimiter=',').tolist(), np.loadtxt('table.txt', 'S8,i4', unpack=True)[0].tolist()
np.savetxt('out.txt', words[:1], '%s', header='word')
with open('out.txt', 'a') as file:
    np.savetxt(file, fixed[:1], fmt='%s')
    np.savetxt(file, [[1, 2]], '%d')
print open('out.txt').read().split()

np.save('词', words), np.save('fixed', fixed), np.save('vocab', vocab), np.savez('all', words=words, vocab=vocab, fixed=fixed)
print ids(np.load('词.npy')), ids(np.load('fixed.npy')), np.load('vocab.npy').item() == vocab, np.load(open('vocab.npy'))[()]['中文']
print ids(np.load('all.npz')['words']), np.load('all.npz')['vocab'].item()['café'], sorted(np.load('all.npz').keys())
# Python 2 wrote these: a dictionary of weights in an array, and a pickle.
WEIGHTS = '''
k05VTVBZAQB2AHsnZGVzY3InOiAnfE8nLCAnZm9ydHJhbl9vcmRlcic6IEZhbHNlLCAnc2hhcGUn
OiAoKSwgfSAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAg
ICAgICAgICAgICAgIAqAAmNudW1weS5jb3JlLm11bHRpYXJyYXkKX3JlY29uc3RydWN0CnEBY251
bXB5Cm5kYXJyYXkKcQJLAIVVAWKHUnEDKEsBKWNudW1weQpkdHlwZQpxBFUCTzhLAEsBh1JxBShL
A1UBfE5OTkr/////Sv////9LP3RiiV1xBn1xByhVBXdvcmRzcQhoAWgCSwCFVQFih1JxCShLAUsC
hWgEVQJTNUsASwGHUnEKKEsDVQF8Tk5OSwVLAUsAdGKJVQp0aGUAAGNhZsOpdGJVBWNhZsOpcQt9
cQwoVQd3ZWlnaHRzcQ1oAWgCSwCFVQFih1JxDihLAUsChWgEVQJmNEsASwGHUnEPKEsDVQE8Tk5O
Sv////9K/////0sAdGKJVQgAAMA/AAAAwHRiVQRuYW1lcRBVBuS4reaWh3ERdXVhdGIu
'''.decode('base64')
open('weights.npy', 'wb').write(WEIGHTS)
for options in {}, {'encoding': 'latin1'}, {'encoding': 'bytes'}:
    weights = np.load('weights.npy', **options).item()
    print sorted(weights), weights['café']['weights'], weights['café']['name'] == '中文', ids(weights['words'])
import zipfile
with zipfile.ZipFile('weights.npz', 'w') as archive:
    archive.writestr('held.npy', WEIGHTS)
print np.load('weights.npz')['held'].item()['café']['name'] == '中文', sorted(dict(np.load('weights.npz'))['held'][()])
open('weights.pkl', 'wb').write(WEIGHTS[WEIGHTS.index('\n') + 1:])
print sorted(np.load('weights.pkl').item()), ids(cPickle.load(open('weights.pkl')).item()['words'])
print np.loads(np.arange(200, 202).dumps())

whole = np.array([7, -7])
print whole / 2, 15 / whole, whole / 2.0, whole / [2, 3], np.divide(whole, 2), np.true_divide(whole, 2), whole.astype(object) / 2
print np.uint8([255]) / 2, (np.uint8([255]) / 255).dtype, np.uint8([200]) / -3, np.int64(7) / 2, np.sum(whole > 0) / len(whole), np.float32(7) / 2
print (whole > 0) / 2, np.uint64([7]) / np.int64([2]), np.matrix([[7]]) / 2, np.ma.array([7]) / 2, np.prod(whole.shape) / 3, whole.mean() / 2
same = whole
whole /= 2
print same, round(np.float32(2.5)), '%s' % np.float64(1 / 3.0), range(np.int32(5) / 2), isinstance(whole[0], int)
print np.array({'a': 1}.values()), np.mean(map(float, '12')), np.array(zip([1], [2])).shape
import h5py, scipy.sparse
with h5py.File('words.h5', 'w') as file:
    file.create_dataset('words', data=words[:3]), file.create_dataset('list', data=WORDS[:3]), file.create_dataset('one', data='café')
    file['fixed'], file.attrs['words'], file.attrs['one'] = fixed, WORDS[:3], '中文'
    file.create_dataset('any', [1], h5py.special_dtype(vlen=str))[0] = 'café'
    print ids(file.attrs['words']), vocab[file.attrs['one']], vocab[file['any'][0]]
    print ids(file['words']), ids(file['list'][:]), vocab[file['one'][()]], ids(file['fixed'].value), sorted(file.keys()) == ['any', 'fixed', 'list', 'one', 'words']
seen = scipy.sparse.dok_matrix((2, 2))
seen[1, 0] = 7
print (scipy.sparse.csr_matrix([[7]]) / 2).toarray(), seen.copy().has_key((1, 0)), len(seen.keys())

image = Image.frombytes('L', (2, 1), '\x80\xff')
print repr(image.tobytes()), np.array(Image.frombuffer('L', (2, 1), '\x80\xff', 'raw', 'L', 0, 1)), image.size[0] / 3
for kind in io.BytesIO, StringIO.StringIO, cStringIO.StringIO:
    held = kind()
    image.save(held, 'png')
    print repr(held.getvalue()[:4]), imghdr.what(None, held.getvalue()), np.array(Image.open(kind(held.getvalue())))
image.save('图.png')
print np.array(Image.open(open('图.png'))), np.array(Image.frombytes(mode='L', size=(1, 1), data='\x90'))
