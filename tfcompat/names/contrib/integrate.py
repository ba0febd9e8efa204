"""The rows of `tf.contrib.integrate`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.integrate", "tfcompat.contrib.integrate", "odeint odeint_fixed")
