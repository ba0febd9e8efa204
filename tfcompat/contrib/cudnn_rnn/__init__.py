"""`tf.contrib.cudnn_rnn`, in plain ops that run on any device."""
