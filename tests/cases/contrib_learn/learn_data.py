"""contrib.learn's processors and loaders. Downloads use file: URLs."""
import gzip
import os
import pathlib
import pickletools
import struct
import tarfile

import numpy as np
import tensorflow as tf
from tensorflow.contrib import learn
from tensorflow.contrib.learn.python.learn.datasets import base, mnist, synthetic, text_datasets

preprocessing = learn.preprocessing


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 5) + 0.0).tolist()


def rows(iterator):
    table = np.array(list(iterator))
    return table.dtype.name, table.tolist()


print(learn.ModeKeys.TRAIN, learn.ModeKeys.EVAL, learn.ModeKeys.INFER, learn.ModeKeys.validate("eval"))
print(list(preprocessing.tokenizer(["HTMLParser isn't camelCase, OK?", "a-b_c 3.5"])), preprocessing.TOKENIZER_RE.findall("AB Cd"))
as_bytes = preprocessing.ByteProcessor(4)
as_bytes.fit([])
encoded = list(as_bytes.fit_transform(["ab", b"abcde", "abc\xe9"]))
print(rows(encoded), list(as_bytes.reverse(encoded)))
vocabulary = preprocessing.CategoricalVocabulary("?")
for category, count in [("b", 3), ("a", 3), (7, 3), ("rare", 1), ("common", 9), ("?", 5)]:
    vocabulary.add(category, count)
vocabulary.trim(1, 9)
print([vocabulary.reverse(i) for i in range(len(vocabulary))], vocabulary.get("new"), vocabulary.freeze(), vocabulary.get("newer"))
table = [["a", 1], ["b", float("nan")], ["a", "a"]]
for options in ({}, {"share": True}, {"min_frequency": 1}):
    print(rows(preprocessing.CategoricalProcessor(**options).fit_transform(preprocessing.setup_processor_data_feeder(table))))

words = preprocessing.VocabularyProcessor(3, vocabulary=vocabulary)
print(rows(words.transform(["a b new a", "zzz"])))
preprocessing.VocabularyProcessor(3).fit(["a b"]).save("vocab")
print([argument for code, argument, _ in pickletools.genops(open("vocab", "rb").read()) if code.name == "GLOBAL"])
restored = preprocessing.VocabularyProcessor.restore("vocab")
print(sorted(vars(restored)), sorted(vars(restored.vocabulary_).items()))

pathlib.Path("table.csv").write_text("3,2,x,y\n1.5,2,0\n3,4,1\n5,6,1\n")
pathlib.Path("bare.csv").write_text("0,1.5,2\n1,3,4\n2,5,6\n")
base.shrink_csv("bare.csv", 2)
for data in (base.load_csv_with_header("table.csv", np.int32, np.float32), learn.datasets.load_iris("table.csv"),
             learn.datasets.load_boston("table.csv"), base.load_csv_without_header("bare_small.csv", np.int64, np.float32, 0)):
    print(isinstance(data, base.Dataset), rows(data.data), rows(data.target))
for data in (synthetic.circles(7, 0.1, 1, 0.5, 3), synthetic.spirals(7, None, 2), synthetic.spirals(6, 0.1, 3, "fermat"),
             learn.datasets.make_dataset("spirals", 6, mode="bernoulli", exp_scale=0.3)):
    print(rounded(data.data), rows(data.target))
print(sorted(learn.datasets.DATASETS), sorted(learn.datasets.SYNTHETIC), mnist.DEFAULT_SOURCE_URL, text_datasets.DBPEDIA_URL)

calls = []
try:
    base.retry(0.001, 0.004, is_retriable=lambda error: True)(lambda: calls.append(1) or 1 / 0)()
except ZeroDivisionError:
    print("gave up after", len(calls))

os.makedirs("source/dbpedia_csv")
source = pathlib.Path("source").resolve().as_uri() + "/"
for prefix, count in (("train", 5004), ("t10k", 5)):
    pixels = np.arange(count * 4).astype(np.uint8)
    for name, data in [("images-idx3", struct.pack(">4I", 2051, count, 2, 2) + pixels.tobytes()),
                       ("labels-idx1", struct.pack(">2I", 2049, count) + (pixels[:count] % 10).tobytes())]:
        with gzip.GzipFile("source/%s-%s-ubyte.gz" % (prefix, name), "wb", compresslevel=0) as idx:
            idx.write(data)
digits = mnist.read_data_sets("MNIST-data", validation_size=4999, seed=3, source_url=source)
print(isinstance(digits, base.Datasets), [(digits.train.next_batch(3)[1].tolist(), digits.train.epochs_completed) for _ in range(5)])
assert len(os.listdir("MNIST-data")) == 4, "a missing file would be downloaded"
print(mnist.load_mnist().train.num_examples, rounded(learn.datasets.load_dataset("mnist").test.images[1]))
with open("source/t10k-images-idx3-ubyte.gz", "rb") as images, open("source/t10k-labels-idx1-ubyte.gz", "rb") as labels:
    own = mnist.DataSet(mnist.extract_images(images), mnist.dense_to_one_hot(mnist.extract_labels(labels), 5), dtype=tf.uint8, seed=1)
    print([rows(part) for part in own.next_batch(2)])
    images.seek(0)
    try:
        mnist.extract_labels(images)
    except ValueError:
        print("not labels")
fake = mnist.read_data_sets("nowhere", fake_data=True, one_hot=True)
print(fake.test.num_examples, [np.sum(part, 1).tolist() for part in fake.train.next_batch(2, fake_data=True)])
print(base.urlretrieve_with_retry(source + "t10k-labels-idx1-ubyte.gz", "copy")[0],
      base.maybe_download("again", "folder", source + "t10k-labels-idx1-ubyte.gz"))

os.environ.pop("TF_EXP_BASE_DIR", None)
os.mkdir("dbpedia_data")
for part in ("train", "test"):
    pathlib.Path("source/dbpedia_csv/%s.csv" % part).write_text('1,A,"one, two"\n2,B,three\n')
with tarfile.open("dbpedia_data/dbpedia_csv.tar.gz", "w:gz") as archive:
    archive.add("source/dbpedia_csv", "dbpedia_csv")
text_datasets.maybe_download_dbpedia("dbpedia_data")
print([(texts.train.data.tolist(), rows(texts.test.target)) for texts in map(text_datasets.load_dbpedia, ["small", "full"])])
