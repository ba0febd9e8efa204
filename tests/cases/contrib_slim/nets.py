"""slim's networks: their variables and end points, and what the smaller ones compute."""
import hashlib

import numpy as np
import tensorflow as tf
import tensorflow.contrib.slim.nets
from tensorflow.contrib import slim
from tensorflow.contrib.slim.python.slim.nets import resnet_utils, resnet_v1, resnet_v2

nets = slim.nets


def fingerprint(pairs):
    return len(pairs), hashlib.sha1(repr([(name, each.shape.as_list()) for name, each in pairs]).encode()).hexdigest()[:12]


def describe(scope, size, build, compute=False):
    with tf.Graph().as_default(), slim.arg_scope(scope):
        rng = np.random.RandomState(0)
        images = tf.placeholder(tf.float32, [2, size, size, 3])
        outputs, ends = build(images)
        variables = [(v.op.name, v) for v in slim.get_model_variables()]
        print(variables[0][0], outputs.shape.as_list(), fingerprint(variables), fingerprint(sorted(ends.items())),
              len(tf.losses.get_regularization_losses()))
        if compute:
            feeds = {v: rng.uniform(0.5, 1, v.shape) if "variance" in name else rng.uniform(-0.3, 0.3, v.shape) for name, v in variables}
            feeds[images] = rng.rand(2, size, size, 3)
            print("   ", np.round(tf.Session().run(outputs, feeds).astype(float).ravel(), 4).tolist())


def shallow(name, build):
    """The deep networks differ only in their blocks, so this prints those and builds nothing."""
    original = build.__globals__[name]
    build.__globals__[name] = lambda inputs, blocks, *args, **kwargs: print(kwargs["scope"], [(b.scope, len(b.args), sorted(b.args[-1].items())) for b in blocks])
    build(None)
    build.__globals__[name] = original


describe(nets.alexnet.alexnet_v2_arg_scope(), 224, lambda x: nets.alexnet.alexnet_v2(x))
describe(nets.overfeat.overfeat_arg_scope(), 231, lambda x: nets.overfeat.overfeat(x))
describe(nets.vgg.vgg_arg_scope(), 224, lambda x: nets.vgg.vgg_a(x))
describe({}, 224, lambda x: nets.vgg.vgg_16(x, 10))
describe({}, 224, lambda x: nets.vgg.vgg_19(x, is_training=False))
describe({}, 224, lambda x: nets.inception.inception_v1(x))
describe({}, 224, lambda x: nets.inception.inception_v2(x, depth_multiplier=0.5))
describe({}, 299, lambda x: nets.inception.inception_v3(x, 10, False, 0.8, 16, 1.0, slim.softmax, True, None, "Named"))
describe(nets.inception.inception_v1_arg_scope(), 32, lambda x: nets.inception.inception_v1_base(x, "Mixed_3b"))
describe(nets.inception.inception_v2_arg_scope(), 32, lambda x: nets.inception.inception_v2_base(x, "Conv2d_2c_3x3"))
describe(nets.inception.inception_v3_arg_scope(), 75, lambda x: nets.inception.inception_v3_base(x, "Conv2d_3b_1x1"))
describe({}, 64, lambda x: resnet_v1.resnet_v1_50(x, 10))
describe({}, 64, lambda x: resnet_v2.resnet_v2_50(x, output_stride=16, global_pool=False))
for build in (resnet_v1.resnet_v1_101, resnet_v1.resnet_v1_152, resnet_v1.resnet_v1_200):
    shallow("resnet_v1", build)
for build in (resnet_v2.resnet_v2_101, resnet_v2.resnet_v2_152, resnet_v2.resnet_v2_200):
    shallow("resnet_v2", build)
scope = resnet_utils.resnet_arg_scope()
describe(scope, 16, lambda x: resnet_v1.resnet_v1(x, [resnet_v1.resnet_v1_block("b", 2, 2, 2)], 3, scope="tiny"), True)
describe(scope, 16, lambda x: resnet_v2.resnet_v2(x, [resnet_v2.resnet_v2_block("b", 2, 2, 2)], 3, False, scope="tiny"), True)
block = resnet_utils.Block("b", resnet_v2.bottleneck, [{"depth": 2, "depth_bottleneck": 1, "stride": 1}])
describe({}, 4, lambda x: (resnet_utils.stack_blocks_dense(
    resnet_v1.bottleneck(resnet_utils.subsample(resnet_utils.conv2d_same(x, 2, 3, 2), 2), 2, 1, 1), [block]), {}), True)

print(slim.model_analyzer.tensor_description(slim.fully_connected(tf.ones([2, 3]), 4)))
print(slim.model_analyzer.analyze_vars(slim.get_model_variables(), print_info=True))
with tf.Graph().as_default() as graph:
    tf.constant([1.0, 2.0])
    print(slim.model_analyzer.analyze_ops(graph))
print(nets.alexnet.trunc_normal(0.1).stddev, nets.overfeat.trunc_normal(0.2).stddev)
