"""`pandas_input_fn` gives a table's columns in batches, and a lost loss has a message."""
import pandas as pd
import tensorflow as tf

table = pd.DataFrame({"x": [1.5, 2.5, 3.5], "count": [4, 5, 6]})
inputs = tf.estimator.inputs.pandas_input_fn(table, table.x * 2, batch_size=2, shuffle=False)
with tf.Graph().as_default():
    batch = inputs()
    with tf.train.MonitoredSession() as sess:
        while not sess.should_stop():
            features, labels = sess.run(batch)
            print(features["x"].tolist(), features["count"].tolist(), labels.tolist())
print(str(tf.estimator.NanLossDuringTrainingError()))
