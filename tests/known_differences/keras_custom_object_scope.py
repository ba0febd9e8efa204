"""get_custom_objects does not list the objects of a scope."""
import tensorflow as tf

with tf.keras.utils.custom_object_scope({"mine": abs}):
    print("mine" in tf.keras.utils.get_custom_objects())
