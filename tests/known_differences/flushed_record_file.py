"""1.13.1 left an uncompressed record file empty after flush."""
import os

import tensorflow as tf

writer = tf.python_io.TFRecordWriter("records")
writer.write(b"abc")
writer.flush()
print(os.path.getsize("records"))
