"""`tensorflow.examples`, which held the code of the tutorials."""

from tfcompat.names.rows import from_module

MOVED = from_module("examples.tutorials.mnist.mnist", "tfcompat.examples.mnist", """
    IMAGE_PIXELS IMAGE_SIZE NUM_CLASSES evaluation inference loss training
""")
