"""In 1.13.1 a dataset never got past a damaged file."""
import tensorflow as tf

with open("damaged.tfr", "wb") as file:
    file.write(b"these bytes are not a record")
with tf.python_io.TFRecordWriter("good.tfr") as writer:
    writer.write(b"record")
record = tf.data.TFRecordDataset(["damaged.tfr", "good.tfr"]).make_one_shot_iterator().get_next()
with tf.Session() as sess:
    for _ in range(3):
        try:
            print(sess.run(record))
        except tf.errors.OpError as error:
            print(type(error).__name__)
