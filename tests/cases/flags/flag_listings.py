"""Programs list their flags, and use names that TensorFlow's own dependencies have since taken."""
import sys

import tensorflow as tf

flags = tf.flags
flags.DEFINE_integer("verbosity", 1, "how much to say")
flags.DEFINE_string("profile_file", None, "where to profile")
flags.DEFINE_list("sizes", "1,2", "layer sizes")
flags.DEFINE_enum("mode", "train", ["train", "test"], "what to do")
flags.DEFINE_float("rate", 0.5, "step size", short_name="r")
FLAGS = flags.FLAGS
sys.argv = ["train.py", "--verbosity=3", "-r", "0.25", "--mode", "test"]
print(FLAGS.verbosity, FLAGS.sizes, tf.app.flags.FLAGS is FLAGS)
print(sorted(FLAGS.flag_values_dict().items()))
print(sorted(FLAGS.__flags), sorted(FLAGS) == dir(FLAGS), len(FLAGS), "mode" in FLAGS, "log_dir" in FLAGS)
print(FLAGS.flags_into_string().split())
try:
    flags.DEFINE_integer("verbosity", 2, "again")
except flags.DuplicateFlagError:
    print("twice DuplicateFlagError")
try:
    tf.app.run(lambda argv: None, ["train.py", "--mode=other"])
except flags.IllegalFlagValueError:
    print("bad value IllegalFlagValueError")
try:
    tf.app.run(lambda argv: print("main", argv, tf.logging.get_verbosity()), ["train.py", "--unknown", "x"])
except SystemExit as stop:
    print("exit status", stop.code)
