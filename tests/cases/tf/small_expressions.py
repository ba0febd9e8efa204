"""One-line probes of feeds, conversions, shapes, images, strings, variables and datasets."""
import copy
import pickle

import numpy as np
import tensorflow as tf


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in sorted(value.items())}
    if isinstance(value, (list, tuple)):
        return [plain(each) for each in value]
    return (value.dtype.name, value.tolist()) if isinstance(value, (np.ndarray, np.generic)) else value


def run(tensor, feed=None):
    with tf.Session() as sess:
        sess.run([tf.global_variables_initializer(), tf.local_variables_initializer(), tf.tables_initializer()])
        return sess.run(tensor, feed)


def fed(dtype, value, shape=None):
    slot = tf.placeholder(dtype, shape)
    return run(tf.identity(slot), {slot: value})


def first(dataset):
    return run(dataset.make_one_shot_iterator().get_next())


NAMES = dict(
    globals(), copy=copy, pickle=pickle, Dimension=tf.Dimension, Shape=tf.TensorShape, constant=tf.constant,
    Dataset=tf.data.Dataset, image=np.arange(48, dtype=np.uint8).reshape(4, 4, 3) * 5)
PROBES = r"""
fed(tf.int32, [1.7, 2.2])
fed(tf.int32, 1.7)
fed(tf.int32, np.array([1.7]))
fed(tf.uint8, [255, 256, -1])
fed(tf.uint8, 300)
fed(tf.int32, 2 ** 40)
fed(tf.int32, [2 ** 40])
fed(tf.float32, ['1.5'])
fed(tf.float32, None)
fed(tf.bool, [0, 2])
fed(tf.bool, 1)
fed(tf.string, ['a', 'caf\xe9'])
fed(tf.string, np.array(['a']))
fed(tf.string, 5)
fed(tf.float32, [[1], [1, 2]])
fed(tf.float32, range(2))
fed(tf.float32, np.matrix([[1]]))
fed(tf.float32, True)
fed(tf.int64, [True, False])
fed(tf.float16, [1000000000.0])
fed(tf.float32, [1, 2], [3])
run(constant([1.5], tf.int32))
run(constant(np.array([1.5]), tf.int32))
run(constant(300, tf.uint8))
run(constant([255, 256], tf.uint8))
run(constant(-1, tf.uint8))
run(constant(2 ** 31, tf.int32))
run(constant([1, 2.5]))
run(constant([True, 1]))
run(constant(1, tf.bool))
run(constant(np.float64(1.5), tf.float32))
run(constant(np.int64(1), tf.int32))
run(constant([np.int32(1), 2]))
run(constant([np.float32(1), 2.0]))
run(constant(range(2)))
run(constant([[1], [1, 2]]))
run(constant(None))
run(constant('a', shape=[2]))
run(constant([], tf.int32, [2]))
run(constant(Dimension(3)))
run(constant([Dimension(3), 2]))
run(constant(np.array(['a', 'b'])))
run(constant(1, tf.float32, verify_shape=True, shape=[2]))
run(tf.convert_to_tensor(Shape([1, 2])))
run(tf.zeros(Dimension(2)))
run(tf.zeros([Dimension(2), 1]))
run(tf.ones(Shape([1, 2]), tf.bool))
run(tf.range(Dimension(3)))
run(tf.range(0, 1, 0.5))
run(tf.range(constant(2, tf.int64), 5))
run(tf.range(3, dtype=tf.float32))
run(tf.reshape(constant([1, 2]), [Dimension(2), -1]))
run(tf.tile(constant([1]), [Dimension(2)]))
run(constant([1, 2, 3])[Dimension(1)])
run(constant([1, 2, 3])[:Dimension(2)])
run(constant([1, 2, 3])[np.int64(1)])
run(constant([1, 2, 3])[constant(1, tf.int64)])
run(constant(1.0) * Dimension(2))
run(constant(1) * np.int64(2))
run(constant(1.0) * np.float64(2))
run(np.float64(2) * constant(1.0))
run(np.array([2.0]) * constant(1.0))
run(constant(7) // 2)
run(constant(1) + True)
run(constant(1, tf.uint8) * 300)
run(constant(2) ** (-1))
run(2 ** constant(3.0))
run(constant('a') + 'b')
run(constant(True) & False)
Dimension(None) == Dimension(None)
Dimension(2) * 2.0
Dimension(4) / 2
Dimension(4) // Dimension(None)
Dimension(2) - 3
2 - Dimension(1)
Dimension(5) % 2
Dimension(2.7)
Dimension(-1)
tf.placeholder(tf.float32, [None, 28 / 2]).shape
run(tf.zeros([2.0]))
run(tf.get_variable('a', [4 / 2], tf.int32))
run(np.sum([constant(1), constant(2)]))
run(np.mean([constant(1.0), constant(2.0)]))
run(np.array([constant(1), constant(2)])[1])
run(tf.zeros([constant(1), 2]))
Shape([1, None]) != Shape([1, None])
Shape([2, None]) in [Shape([2, None])]
[0] * Dimension(2)
list(range(Dimension(2)))
'%d' % Dimension(2)
np.prod(Shape([2, 3]))
np.prod(Shape([2, 3]).as_list())
np.sqrt(int(Dimension(4)))
np.array(Shape([2, 3])).dtype.name
hash(Dimension(2))
bool(Dimension(0))
bool(Dimension(None))
bool(Shape([]))
bool(Shape(None))
Shape([1, None]) == Shape([1, None])
Shape([1, None]) == [1, None]
Shape([1, 2]) == (1, 2)
Shape(None) == Shape(None)
Shape([1, 2]) != Shape([1, None])
Shape([1, 2]) == None
Shape([1, 2]) == 'a'
Shape(None)[0]
Shape(None)[1:]
len(Shape(None))
list(Shape(None))
Shape([1, 2]).dims
Shape([1, 2]).num_elements()
Shape(3)
Shape([1, 2])[-1].value
str(Shape([2]))
str(Shape([]))
pickle.loads(pickle.dumps(Shape([1, None])))
tf.dimension_value(Shape([2])[0])
repr(tf.float32)
str(tf.int32)
tf.float32 == np.float32
tf.float32 == 'float32'
tf.as_dtype(int)
tf.as_dtype(float)
tf.as_dtype(str)
tf.as_dtype('float')
tf.as_dtype(object)
tf.string.as_numpy_dtype
tf.bool.as_numpy_dtype.__name__[:4]
tf.uint8.max
run(tf.image.resize_images(image, [3, 3]))[0]
run(tf.image.resize_images(image, [3, 3], 1))[0]
run(tf.image.resize_images(image, [4, 4]))[0, 0]
run(tf.image.resize_images(image, [3, 3], 2))[0]
run(tf.image.resize_images(image, [3, 3], 3))[0]
run(tf.image.per_image_standardization(image))[0, 0]
run(tf.image.per_image_standardization(constant(image, tf.int32)))[0, 0]
run(tf.image.convert_image_dtype(image, tf.float32))[0, 1]
run(tf.image.adjust_brightness(image, 0.1))[0, 1]
run(tf.image.adjust_brightness(constant(image, tf.float32), 10.0))[0, 1]
run(tf.image.adjust_contrast(image, 1.5))[0, 1]
run(tf.image.adjust_saturation(image, 1.5))[1, 1]
run(tf.image.adjust_hue(image, 0.2))[1, 1]
run(tf.image.adjust_gamma(image, 2.0))[1, 1]
run(tf.image.adjust_gamma(constant(image / 255.0, tf.float32), 2.0, 0.5))[1, 1]
run(tf.image.rgb_to_grayscale(image))[1]
run(tf.image.central_crop(image, 0.5))[0]
run(tf.image.central_crop(image, 0.7)).shape
run(tf.image.resize_image_with_crop_or_pad(image, 5, 3)).shape
run(tf.image.resize_image_with_pad(image, 2, 4))[0]
run(tf.image.random_flip_left_right(image, seed=1))[0, 0]
run(tf.image.random_brightness(constant(image, tf.float32), 5, seed=1))[0, 0]
run(tf.random_crop(image, [2, 2, 3], seed=1))[0, 0]
run(tf.image.rot90(image))[0, 0]
run(tf.image.decode_png(tf.image.encode_png(image), 1))[1]
run(tf.image.decode_jpeg(tf.image.encode_png(image)))[1, 1]
run(tf.image.decode_image(tf.image.encode_png(image)))[1, 1]
str(tf.image.decode_image(tf.placeholder(tf.string, [])).shape)
run(tf.image.decode_jpeg(b'junk'))
run(tf.image.decode_jpeg(b''))
run(tf.random_shuffle(tf.range(5), seed=1))
run(tf.random_uniform([2], 0, 9, tf.int32, seed=1))
run(tf.multinomial([[0.0, 0, 0]], 4, seed=1))
run(tf.as_string(1.5))
run(tf.as_string([True]))
run(tf.string_to_hash_bucket_fast('a', 99))
run(tf.substr('abc', 1, 9))
run(tf.string_strip(' a '))
run(tf.regex_replace('aa', 'a', 'b'))
run(tf.string_join(['a', 'b'], '-'))
run(tf.reduce_join([['a', 'b']]))
run(tf.string_split(['a b']))
run(tf.string_split('a b'))
run(tf.strings.split([' a  b ']))
run(tf.strings.split(['ab'], ''))
run(tf.strings.length('\xe9'))
run(tf.sparse_to_dense([1], [3], 1))
run(tf.sparse_tensor_to_dense(tf.SparseTensor([[1], [0]], [1, 2], [2])))
run(tf.one_hot(5, 3))
run(tf.one_hot(constant(1, tf.uint8), 3))
run(tf.gather([1, 2], 5))
run(tf.cast(300, tf.uint8))
run(tf.to_float(3))
run(tf.to_int32(np.array([1.9])))
run(tf.cast(0.1, tf.float64))
run(tf.to_double(0.1))
run(tf.cast('1', tf.int32))
run(tf.argmax([1, 3, 3]))
run(tf.argmax([[1, 3], [4, 0]], dimension=1))
run(tf.reduce_sum([[1, 2]], reduction_indices=1, keep_dims=True))
run(tf.reduce_mean([1, 2]))
run(tf.reduce_max(constant([], tf.float32)))
run(tf.maximum(np.nan, 1.0))
run(tf.nn.relu(np.nan))
run(tf.clip_by_value([1, 5], 2, 3))
run(tf.pad([1], [[1, 0]], 'constant'))
run(tf.split(constant([1, 2]), Dimension(2)))
run(tf.squeeze([[1]], squeeze_dims=[0]))
run(tf.linspace(0.0, 1.0, 3))
run(tf.boolean_mask([1, 2], [True, False]))
run(tf.sequence_mask([1], 2))
run(tf.equal([1, 2], [1, 2, 3]))
run(tf.assert_equal(1, 2))
run(tf.assert_less(constant(2), 1))
run(tf.assert_positive(-1))
run(tf.assert_rank(constant([1]), 0))
run(tf.Assert(False, ['x']))
run(tf.cond(True, lambda: 1, lambda: 2))
run(tf.cond(constant(True), lambda: [constant(1)], lambda: [constant(2)]))
run(tf.cond(constant(True), fn1=lambda: 1, fn2=lambda: 2))
run(tf.case({constant(True): lambda: 1}, default=lambda: 2))
run(tf.while_loop(lambda i: i < 2, lambda i: i + 1, [0]))
run(tf.map_fn(lambda x: x * 2, np.arange(2)))
run(tf.scan(lambda a, x: a + x, constant([1, 2])))
run(tf.py_func(lambda: 1, [], tf.int32))
run(tf.py_func(lambda: [1, 2], [], tf.int64))
run(tf.py_func(lambda: '\xe9', [], tf.string))
run(tf.py_func(lambda: np.array(['a']), [], tf.string))
run(tf.py_func(lambda s: type(s).__name__, ['a'], tf.string))
run(tf.py_func(lambda s: type(s).__name__, [1], tf.string))
run(tf.py_func(lambda s: s.__iadd__(1), [[1]], tf.int32))
run(tf.py_func(lambda: 1 / 0, [], tf.int32))
run(tf.py_func(lambda: open('none'), [], tf.int32))
run(tf.py_func(lambda: None, [], []))
run(tf.Variable(1).initialized_value())
run(tf.Variable(tf.Variable(2) * 2))
run(tf.Variable(lambda: 1.0))
run(tf.assign(tf.Variable([1]), [1, 2]))
run(tf.Variable([1, 2])[0].assign(5))
run(tf.is_variable_initialized(tf.Variable(1)))
run(tf.get_variable('a', [2], tf.int32))
run(tf.get_variable('a', [], initializer=tf.ones_initializer))
run(tf.get_variable('a', [2], initializer=tf.constant_initializer([1])))
run(tf.get_variable('a', [2], initializer=tf.truncated_normal_initializer(seed=1)))
run(tf.get_variable('a', [2, 2], initializer=tf.orthogonal_initializer(seed=1)))
run(tf.get_variable('a', [2, 2], initializer=tf.variance_scaling_initializer(seed=1)))
run(tf.get_variable('a', [2], initializer=tf.uniform_unit_scaling_initializer(seed=1)))
type(tf.Variable(1, use_resource=True)).__name__
isinstance(tf.Variable(1, use_resource=True), tf.Variable)
isinstance(tf.Variable(1), tf.Tensor)
isinstance(tf.Variable(1, use_resource=True), tf.Tensor)
bool(tf.Variable(1))
tf.Variable(1) == 1
np.array(constant([1])).dtype.name
np.asarray([constant(1), constant(2)]).shape
np.shape(constant([1]))
float(constant(1.0))
'{}'.format(constant(1))
hasattr(constant(1), 'numpy')
constant(1).op.name
tf.Session().run(None)
tf.Session().run([])
tf.Session().run(1)
tf.Session().run('none:0')
run({'a': [constant(1), (constant(2),)]})
run(tf.report_uninitialized_variables([tf.Variable(1, collections=[])]))
tf.logging.get_verbosity()
[tf.logging.DEBUG, tf.logging.WARN, tf.logging.FATAL]
tf.compat.as_text(b'a')
tf.compat.as_bytes(1)
tf.compat.as_str_any(1)
tf.train.get_checkpoint_state('none')
tf.train.ClusterSpec({'a': ['b']}).as_dict()
run(tf.train.exponential_decay(1.0, 5, 2, 0.5, True))
run(tf.train.piecewise_constant(constant(3), [2], [1.0, 2.0]))
tf.train.string_input_producer('a')
tf.train.string_input_producer(np.array(['a', 'b']))
tf.train.batch([constant(1)], 2.0).shape.as_list()
tf.train.batch([constant(1)], Dimension(2)).shape.as_list()
tf.train.range_input_producer(Dimension(2)).shapes
tf.FIFOQueue(2, 'float').dtypes
tf.RandomShuffleQueue(2, 5, tf.int32).name
first(Dataset.from_tensor_slices(([1], ['a'])))
first(Dataset.from_tensor_slices([(1, 2)]))
first(Dataset.from_tensor_slices([{'a': 1}]))
first(Dataset.from_tensor_slices([]))
first(Dataset.from_tensor_slices(np.array(['a'])))
first(Dataset.from_tensors([1, 2]))
first(Dataset.from_tensors(tf.random_uniform([], seed=1)))
first(Dataset.from_tensors(1).map(lambda x: x + tf.Variable(1)))
first(Dataset.zip([Dataset.range(1), Dataset.range(1)]))
first(Dataset.range(5).batch(Dimension(2)))
first(Dataset.range(5).batch(constant(2)))
first(Dataset.range(5).batch(2.0))
first(Dataset.range(5).batch(np.int32(2)))
first(Dataset.range(5).shuffle(0))
first(Dataset.range(5).repeat(0))
first(Dataset.range(5).take(0))
first(Dataset.range(5).skip(-1))
first(Dataset.range(5).prefetch(0))
first(Dataset.range(5).prefetch(None))
first(Dataset.range(5).filter(lambda n: n > 2))
first(Dataset.range(5).filter(lambda n: n == 2))
first(Dataset.range(5).filter(lambda n: n != 0))
first(Dataset.range(5).filter(lambda n: n))
first(Dataset.range(5).map(lambda n: n, 0))
first(Dataset.range(5).map(lambda n: n, num_parallel_calls=-1))
first(Dataset.range(5).map(lambda n: {'a': [n, n]}))
first(Dataset.range(5).map(lambda n: (n, [1, 2], 's', 1.5)))
first(Dataset.range(5).map(lambda n: np.arange(2)))
first(Dataset.range(5).map(lambda n: tf.cond(n > 1, lambda: [n], lambda: [-n])))
first(Dataset.range(5).map(lambda n: tf.cond(n > 1, lambda: tf.zeros([2]), lambda: tf.zeros([3, 1]))))
first(Dataset.range(5).map(lambda n: tf.gradients(tf.to_float(n), [n])[0] is None))
first(Dataset.range(1, 5, 2).batch(9))
first(Dataset.range(5).padded_batch(2, []))
first(Dataset.range(5).map(lambda n: (n, n)).padded_batch(2, [[], []]))
first(Dataset.range(5).map(lambda n: (n, n)).padded_batch(2, ([], []), (0, 0)))
first(Dataset.range(5).map(lambda n: (n, tf.to_float(n))).padded_batch(2, ([], []), (np.int64(0), 0)))
first(Dataset.range(1, 5).map(tf.range).padded_batch(2, [None], 0))
first(Dataset.range(1, 5).map(tf.range).padded_batch(2, [-1]))
first(Dataset.range(1, 5).map(tf.range).batch(2))
first(tf.data.TFRecordDataset([]))
first(tf.data.TFRecordDataset('none'))
first(tf.data.TextLineDataset('.'))
run(Dataset.range(4).reduce(np.int64(0), lambda a, b: a + b))
Dataset.range(2).make_one_shot_iterator().output_shapes
len(Dataset.range(2))
bool(Dataset.range(0))
Dataset.range(2).options().experimental_deterministic
copy.copy(Dataset.range(2)).output_types
"""
for probe in PROBES.strip().splitlines():
    tf.reset_default_graph()
    try:
        print(probe, "=>", ascii(plain(eval(probe, NAMES))))
    except Exception as error:
        print(probe, "=> raises", type(error).__name__)
