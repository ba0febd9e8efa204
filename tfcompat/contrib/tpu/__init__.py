"""The parts of `tf.contrib.tpu` that neither TensorFlow nor tensorflow-estimator has kept."""
