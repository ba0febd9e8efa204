"""More TF2 spellings, and imports from the parts of the view. The reference is 2.22.1."""
import numpy as np

import tfcompat.v2 as tf
from tfcompat.v2.data import Dataset


def show(label, dataset):
    rows = [tf.nest.map_structure(lambda part: np.asarray(part).tolist(), each) for each in dataset.as_numpy_iterator()]
    print(label, rows)


with tf.io.gfile.GFile("lines.txt", "w") as out:
    out.write("a b\nc\n")
five = Dataset.range(5)
show("enumerate", five.skip(3).enumerate(start=1))
show("unbatch", five.batch(2, num_parallel_calls=tf.data.AUTOTUNE, deterministic=True).unbatch())
show("scan", five.scan(np.int64(0), lambda total, n: (total + n, total + n)))
show("map", five.map(lambda n: tf.numpy_function(lambda v: v * v, [n], tf.int64), name="squares"))
show("one value pads both", five.take(3).map(lambda n: (tf.range(n), tf.range(n))).padded_batch(3, padding_values=np.int64(7)))
show("names from a dataset", tf.data.TextLineDataset(Dataset.from_tensor_slices(["lines.txt"] * 2), num_parallel_reads=2))
print("split", tf.strings.split(["a b", "", "c"]).to_list())
spec = five.batch(2).element_spec
print("describe", spec.shape.as_list(), spec.dtype.name, int(five.cardinality()), int(five.skip(4).get_single_element()))
print("classes", isinstance(five, Dataset), isinstance(tf.data.TextLineDataset("lines.txt"), tf.data.TextLineDataset))
held = five.concatenate(Dataset.range(5, 40)).shuffle(40, reshuffle_each_iteration=False)
print("a fixed split", sorted(map(int, held.take(9).concatenate(held.skip(9)))) == list(range(40)))
