"""The rows of `tf.contrib.tensorboard`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.tensorboard.plugins.projector", "tfcompat.contrib.tensorboard", """
    DESCRIPTOR EmbeddingInfo ProjectorConfig SpriteMetadata visualize_embeddings
""")
