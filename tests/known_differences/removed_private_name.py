"""A rarely used private name that TensorFlow has removed is not supplied."""
import tensorflow as tf
from tensorflow.python.framework import ops

found = getattr(ops, "_set_call_cpp_shape_fn", None)
print(found is not None and not getattr(found, "__tfcompat_unsupported__", False))
