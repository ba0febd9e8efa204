"""The rows of `tf.contrib.compiler`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.compiler.jit", "tensorflow.python.compiler.xla.jit", """
    experimental_jit_scope
""")

ADVICE = {
    "contrib.compiler.xla": "Use tf.contrib.compiler.jit.experimental_jit_scope.",
}
