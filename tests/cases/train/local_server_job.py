"""The one job of a local server is called "local"."""
import tensorflow as tf

server = tf.train.Server.create_local_server()
print(server.server_def.job_name, isinstance(server, tf.train.Server), tf.distribute.Server is tf.train.Server)
with tf.device("/job:local/task:0"):
    total = tf.constant(2) + 3
print(tf.Session(server.target).run(total))
