"""Makes a `Session.run` that a program repeats quick.

`plans` does its Python work once, and `steps` chooses the threads for its ops. Whatever is unusual,
and whatever is wrong with a call, is left to TensorFlow's own method.
"""
