"""`tfe.run` turns on eager execution, and exits with what `main` returns."""
import tensorflow as tf


def main(argv):
    print(argv, tf.executing_eagerly(), tf.add(1, 2).numpy())
    return 3


try:
    tf.contrib.eager.run(main, ["train.py", "data"])
except SystemExit as stop:
    print("exit", stop.code)
