# coding: utf-8
"""Strings in frames and their files, and `/` on series."""
import cPickle, StringIO
import numpy as np
import pandas as pd

WORDS = ['the', 'café', '中文', 'voilà']
vocab = {word: at for at, word in enumerate(WORDS)}
ids = lambda words: [vocab.get(word, -1) for word in words]

TEXT = '词,count\nthe,7\ncafé,-7\n中文,3\nvoilà,1\n'
open('词.csv', 'w').write(TEXT)
for source in '词.csv', open('词.csv'), StringIO.StringIO(TEXT):
    frame = pd.read_csv(source)
    print list(frame.columns), ids(frame['词']), frame['词'].map(vocab).tolist(), (frame['词'] == 'café').sum()
print frame['词'].str.len().tolist(), frame['词'].str.contains('é').tolist(), frame['词'].isin(['中文']).tolist(), ids(frame['词'].unique())
print [ids(each['词']) for each in pd.read_table('词.csv', sep=',', chunksize=3)], ids(pd.read_csv('词.csv', iterator=True).get_chunk(2)['词'])
print ids(pd.read_csv('词.csv', usecols=['词'])['词']), ids(pd.read_csv('词.csv', index_col='词').index), pd.read_csv('词.csv', index_col=0).index.name
print ids(pd.read_csv('词.csv', dtype={'词': 'category'})['词']), pd.read_csv('词.csv', na_values=['中文'])['词'].isnull().tolist()
print pd.read_csv('词.csv', converters={'词': vocab.get})['词'].tolist(), pd.read_csv('词.csv', converters={0: vocab.get}).iloc[:, 0].tolist()
print list(pd.read_csv('词.csv', names=['é', u'è'], skiprows=1)), pd.read_csv('词.csv', index_col=[0, 1]).index.tolist()[1]
print pd.read_csv('词.csv', encoding='utf-8')[u'词'].tolist()[1:], pd.read_csv('词.csv', dtype=str).values.tolist()[1]
print pd.read_csv(StringIO.StringIO('é：1\n'), sep='：', header=None, engine='python').values.tolist()
print frame['词'].str.decode('utf-8').tolist()[1:], ids(frame['词'].str.decode('utf-8').str.encode('utf-8')), frame['词'].apply(lambda each: each.decode('utf-8')).str.len().tolist()
made = pd.DataFrame({'word': WORDS, 'id': range(4)}, columns=['word', 'id'])
print made.merge(frame, left_on='word', right_on='词')['count'].tolist(), ids(made.groupby('word').size().index), ids(made.sort_values('word').word)
print ids(made.word.astype(str)), ids(row.word for row in made.itertuples()), list(pd.get_dummies(made.word)), made.word.value_counts()['café']
many = pd.Series(['词%d' % (at % 50) for at in range(100)])
print len(many.unique()), many.factorize()[0].max(), len(many.groupby(many)), len(many.drop_duplicates())
made.to_csv('out.csv', index=False)
with open('out.csv', 'a') as file:
    made[1:2].to_csv(file, header=False)
print open('out.csv').read().split(), repr(made[1:2].to_csv(header=False))
made.to_csv('out.csv', encoding='utf-8'), pd.DataFrame([u'中']).to_csv('gbk.csv', encoding='gbk', header=False)
print open('out.csv').read().split(), repr(open('gbk.csv').read()), made[1:3].to_json(orient='values')
open('gbk.csv', 'w').write(u'中文,1\n'.encode('gbk'))
print pd.read_csv('gbk.csv', header=None).values.tolist(), pd.read_csv('词.csv', converters={0: lambda each: each.decode('utf-8')})['词'].tolist()[1:]
fixed = pd.DataFrame({'word': np.array(WORDS, 'S')})
print fixed.word.map(vocab).tolist(), (fixed['word'] == 'the').sum()
made.to_pickle('made.pkl')
print ids(pd.read_pickle('made.pkl').word), ids(cPickle.loads(cPickle.dumps(made, 2)).word)
# Python 2 wrote this.
open('old.pkl', 'wb').write('''
gAJjcGFuZGFzLmNvcmUuZnJhbWUKRGF0YUZyYW1lCnEBKYFxAn1xAyhVCV9tZXRhZGF0YXEEXXEF
VQRfdHlwcQZVCWRhdGFmcmFtZXEHVQVfZGF0YXEIY3BhbmRhcy5jb3JlLmludGVybmFscy5tYW5h
Z2VycwpCbG9ja01hbmFnZXIKcQkpgXEKKF1xCyhjcGFuZGFzLmNvcmUuaW5kZXhlcy5iYXNlCl9u
ZXdfSW5kZXgKcQxjcGFuZGFzLmNvcmUuaW5kZXhlcy5iYXNlCkluZGV4CnENfXEOKFUEZGF0YXEP
Y251bXB5LmNvcmUubXVsdGlhcnJheQpfcmVjb25zdHJ1Y3QKcRBjbnVtcHkKbmRhcnJheQpxEUsA
hVUBYodScRIoSwFLAoVjbnVtcHkKZHR5cGUKcRNVAk84SwBLAYdScRQoSwNVAXxOTk5K/////0r/
////Sz90YoldcRUoVQFuVQPor41xFmV0YlUEbmFtZXEXTnWGUnEYaAxjcGFuZGFzLmNvcmUuaW5k
ZXhlcy5yYW5nZQpSYW5nZUluZGV4CnEZfXEaKFUFc3RhcnRxG0sAVQRzdGVwcRxLAVUEc3RvcHEd
SwJoF051hlJxHmVdcR8oaBBoEUsAhVUBYodScSAoSwFLAUsChmgTVQJpOEsASwGHUnEhKEsDVQE8
Tk5OSv////9K/////0sAdGKJVRDIAAAAAAAAAAEAAAAAAAAAdGJoEGgRSwCFVQFih1JxIihLAUsB
SwKGaBSJXXEjKFUFY2Fmw6lxJFUDdGhlcSVldGJlXXEmKGgMaA19cScoaA9oEGgRSwCFVQFih1Jx
KChLAUsBhWgUiV1xKVUBbmF0YmgXTnWGUnEqaAxoDX1xKyhoD2gQaBFLAIVVAWKHUnEsKEsBSwGF
aBSJXXEtaBZhdGJoF051hlJxLmV9cS9VBjAuMTQuMXEwfXExKFUEYXhlc3EyaAtVBmJsb2Nrc3Ez
XXE0KH1xNShVCG1ncl9sb2NzcTZjX19idWlsdGluX18Kc2xpY2UKcTdLAEsBSwGHUnE4VQZ2YWx1
ZXNxOWggdX1xOihoNmg3SwFLAksBh1JxO2g5aCJ1ZXVzdGJ1Yi4=
'''.decode('base64'))
print ids(pd.read_pickle('old.pkl')['词']), ids(cPickle.load(open('old.pkl', 'rb'))['词'])

counts = frame['count']
print (counts / 2).tolist(), (7 / counts).tolist(), counts.values / 2, counts.sum() / 3, len(frame) / 3, (counts.values / counts).tolist()
frame['count'] /= 2
print frame['count'].tolist(), (made[['id']] / 2).values.ravel(), list(made.index / 2), made.id.apply(lambda each: each / 2).tolist()
print [key for key, _ in made.iteritems()], list(made.id.iteritems())[1], list(made.keys())
