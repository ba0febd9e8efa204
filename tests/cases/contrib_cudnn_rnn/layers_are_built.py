"""1.13.1 can build the cuDNN layers without a GPU, although it cannot run them."""
import tensorflow as tf

cudnn = tf.contrib.cudnn_rnn
for kind in (cudnn.CudnnGRU, cudnn.CudnnLSTM, cudnn.CudnnRNNRelu, cudnn.CudnnRNNTanh):
    with tf.Graph().as_default():
        layer = kind(2, 3)
        outputs, state = layer(tf.placeholder(tf.float32, [5, 4, 6]))
        print(layer.rnn_mode, outputs.shape.as_list(), [each.shape.as_list() for each in state])
        print(layer.canonical_weight_shapes[:2], len(layer.canonical_bias_shapes))
        print([type(each).__name__ for each in tf.get_collection(tf.GraphKeys.SAVEABLE_OBJECTS)])
