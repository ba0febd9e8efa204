"""`tf.contrib.image`: transforms, warps, colours and segments of images."""
