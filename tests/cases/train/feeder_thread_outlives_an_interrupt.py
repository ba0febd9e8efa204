"""A queue that a slow thread of the program fills is still open after a caught Ctrl-C."""

import os
import signal
import threading
import time

import tensorflow as tf

queue = tf.FIFOQueue(4, tf.int32, [[]])
put, take = queue.enqueue(7), queue.dequeue()
session = tf.Session()


def feed():
    time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(2)
    for _ in range(2):
        session.run(put)


feeder = threading.Thread(target=feed)
try:
    feeder.start()
    session.run(take)
    time.sleep(10)
except KeyboardInterrupt:
    print("interrupted")
print(session.run(take))
feeder.join()
