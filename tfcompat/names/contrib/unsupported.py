"""The modules of `tf.contrib` for which we have only advice."""

from tfcompat.names.rows import spread

ADVICE = spread({
    "contrib.boosted_trees contrib.tensor_forest":
        "Its kernels have left TensorFlow. The nearest replacement is the ydf package.",
    "contrib.bayesflow": "The nearest replacement is the tensorflow-probability package.",
    "contrib.ffmpeg": "Decode with tf.audio.decode_wav, or with another library in a tf.py_func.",
    "contrib.optimizer_v2": "Use the optimizer of the same name in tf.train.",
    "contrib.quantize": "The nearest replacement is the tensorflow-model-optimization package.",
})
