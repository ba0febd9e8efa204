"""Stand-alone Keras 2.2.4, as a view of `tf.keras`.

Its layers are subclasses of those of `tf.keras`, which itself stays as 1.13.1 had it.
"""
