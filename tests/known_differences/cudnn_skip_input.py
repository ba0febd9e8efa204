"""The cuDNN layers refuse input_mode="skip_input"."""
import tensorflow as tf

layer = tf.contrib.cudnn_rnn.CudnnLSTM(1, 2, input_mode="skip_input")
try:
    print(layer(tf.ones([3, 1, 2]))[0].shape)
except NotImplementedError as error:
    print("refused", type(error).__name__)
