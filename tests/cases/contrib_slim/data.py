"""slim's decoders, providers and readers."""
import numpy as np
import tensorflow as tf

slim = tf.contrib.slim
decoding = slim.tfexample_decoder
floats = lambda *values: tf.train.Feature(float_list=tf.train.FloatList(value=values))
ints = lambda *values: tf.train.Feature(int64_list=tf.train.Int64List(value=values))
strings = lambda *values: tf.train.Feature(bytes_list=tf.train.BytesList(value=values))
sess = tf.InteractiveSession()
pixels = np.arange(12, dtype=np.uint8).reshape(2, 2, 3)
features = {"image/encoded": strings(tf.image.encode_png(pixels).eval()), "image/format": strings(b"png"), "raw": strings(pixels.tobytes()),
            "kind": strings(b"raw"), "values": floats(1, 2), "indices": ints(0, 3), "shape": ints(2, 1), "word": strings(b"b", b"z")}
features.update(("box/" + side, floats(at / 4)) for at, side in enumerate(["ymin", "xmin", "ymax", "xmax"]))
with tf.python_io.TFRecordWriter("a.record") as writer:
    writer.write(tf.train.Example(features=tf.train.Features(feature=features)).SerializeToString())


class Count(decoding.ItemHandler):
    def tensors_to_item(self, keys_to_tensors):
        return tf.size(keys_to_tensors[self.keys[0]].values)


spec = {key: tf.FixedLenFeature([], tf.string) for key in ("image/encoded", "image/format", "raw", "kind")}
spec.update({key: tf.VarLenFeature(tf.float32) for key in features if key.startswith(("box", "values"))}, absent=tf.VarLenFeature(tf.float32),
            indices=tf.VarLenFeature(tf.int64), shape=tf.VarLenFeature(tf.int64), word=tf.VarLenFeature(tf.string))
decoder = decoding.TFExampleDecoder(spec, {
    "png": decoding.Image(), "raw": decoding.Image("raw", "kind", [2, 2, 3]), "box": decoding.BoundingBox(prefix="box/"),
    "tensor": decoding.Tensor("values", "shape"), "sparse": decoding.SparseTensor(shape=[4], densify=True), "count": Count("word"),
    "word": decoding.LookupTensor("word", tf.contrib.lookup.index_table_from_tensor(["a", "b"])),
    "backup": decoding.BackupHandler(decoding.Tensor("absent"), decoding.Tensor("values")),
    "called": decoding.ItemHandlerCallback(["kind"], lambda found: found["kind"] + "!")})
dataset = slim.dataset.Dataset("*.record", tf.TFRecordReader, decoder, 1, {}, classes=3)
provider = slim.dataset_data_provider.DatasetDataProvider(dataset, shuffle=False)
items = sorted(provider.list_items())
print(isinstance(decoder, slim.data_decoder.DataDecoder), dataset.classes, provider.num_samples(),
      slim.data_provider.DataProvider({"one": 1}, 1).get(["one"]), slim.parallel_reader.get_data_files(["*.record"]))
with open("lines", "w") as file:
    file.write("only\n")
reader = slim.parallel_reader.ParallelReader(tf.TextLineReader, tf.FIFOQueue(4, [tf.string, tf.string]), 2)
lines = [reader.read(tf.train.string_input_producer(["lines"]))[1], slim.parallel_reader.parallel_read("lines", tf.TextLineReader)[1],
         slim.parallel_reader.single_pass_read("lines", tf.TextLineReader)[1]]
prefetched = slim.prefetch_queue.prefetch_queue(tf.train.batch([tf.constant(7), tf.constant(8)], 2)).dequeue()
sess.run([tf.tables_initializer(), tf.local_variables_initializer()])
with slim.queues.QueueRunners(sess):
    for item, value in zip(items, sess.run(provider.get(items))):
        print(item, np.asarray(value).tolist())
    print(sess.run(lines), np.asarray(sess.run(prefetched)).tolist())
    try:
        slim.queues.QueueRunners(sess).__enter__()
    except slim.queues.NestedQueueRunnerError:
        print("not nested")
