"""The rows of `tf.contrib.distribute`."""

from tfcompat.names.rows import from_module

MOVED = {
    "python.distribute.cross_device_ops.ReductionToOneDeviceCrossDeviceOps":
        "tensorflow.python.distribute.cross_device_ops:ReductionToOneDevice",
    **from_module("python.distribute.cross_device_ops", "tfcompat.contrib.distribute", """
        AllReduceCrossDeviceOps
    """),
    **from_module("contrib.distribute", "tfcompat.contrib.distribute", """
        MirroredStrategy OneDeviceStrategy
    """),
}

# It now takes a replica where it took a device.
REFUSED = {"contrib.distribute.UpdateContext"}

ADVICE = {
    "contrib.distribute.UpdateContext": "Use the `update` method of the strategy.",
    "contrib.distribute": "Use MirroredStrategy in one process, or TF_CONFIG with no strategy.",
}
