"""Writes the other files in this folder. Run it here, on real TensorFlow 1.13.1."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import cudnn_rnn, image, resampler, rnn, seq2seq
from tensorflow.contrib.image.ops import gen_image_ops
from tensorflow.contrib.image.python.ops import distort_image_ops
from tensorflow.contrib.layers.python.ops.sparse_feature_cross_op import sparse_feature_cross

rng = np.random.RandomState(0)


def noise(*shape):
    return rng.uniform(-1, 1, shape).astype(np.float32)


def write(name):
    tf.train.write_graph(tf.get_default_graph(), ".", name, as_text=False)
    tf.reset_default_graph()


def beam_search():
    thought = tf.placeholder(tf.float32, [None, 3], "thought")
    cell, table = rnn.LSTMBlockCell(3), tf.get_variable("table", initializer=4 * noise(5, 3))
    state = seq2seq.tile_batch(rnn.LSTMStateTuple(thought, thought), 2)
    decoder = seq2seq.BeamSearchDecoder(cell, table, tf.fill(tf.shape(thought)[:1], 0), 4, state, 2, tf.layers.Dense(5))
    beams = tf.identity(seq2seq.dynamic_decode(decoder, maximum_iterations=4)[0].predicted_ids, "beams")
    with tf.Session() as sess:
        for variable in tf.global_variables():
            variable.load(2 * noise(*variable.shape.as_list()), sess)
        tf.saved_model.simple_save(sess, "beam_search", {"thought": thought}, {"beams": beams})
    tf.reset_default_graph()


def nested():
    """GatherTree in a loop, in a branch, on constants in a loop, and in a dataset's function."""
    ids = tf.placeholder(tf.int32, [None, None, 1, 2], "ids")
    tree = lambda x, name=None: seq2seq.gather_tree(x, x % 2, [3], 9, name=name)
    tf.identity(tf.map_fn(tree, ids), "looped")
    first = ids[0]
    tf.identity(tf.cond(tf.placeholder(tf.bool, [], "flag"), lambda: tree(first), lambda: -first), "branched")
    fixed = [tf.convert_to_tensor(x) for x in (first, first % 2, [3], 9)]
    total = tf.while_loop(lambda i, _: i < 3, lambda i, x: (i + 1, x + seq2seq.gather_tree(*fixed)), (0, 0 * first))
    tf.identity(total[1], "summed")
    with tf.control_dependencies([tf.assert_less(first, 50)]):
        tree(first, "guarded")
    rows = tf.data.Dataset.from_tensors(np.int32([[[1, 2]], [[3, 4]], [[5, 8]]])).map(tree)
    tf.identity(rows.make_one_shot_iterator().get_next(), "mapped")
    write("nested.pb")


def other_ops():
    images = tf.placeholder_with_default(noise(2, 3, 4, 3), [None, 3, 4, 3], "images")
    for mode in ("NEAREST", "BILINEAR"):
        moves = np.float32([1, 0, 0, 0, 1, 0, 0, 0]) + noise(2, 8) * np.float32([0.3] * 6 + [0.05] * 2)
        gen_image_ops.image_projective_transform(images, moves, mode, name=mode.lower())
    tf.identity(distort_image_ops.adjust_hsv_in_yiq(images, 0.7, 0.6, 1.2), "recoloured")
    warp = noise(2, 2, 5, 2) * 3 + 1.5
    warp[0, 0] = [[-1, 0], [0, 0], [3, 2], [4, 1], [1, -0.5]]
    warp = tf.constant(warp)
    samples = tf.identity(resampler.resampler(images, warp), "resampled")
    for name, gradient in zip(("by_images", "by_warp"), tf.gradients(tf.sin(samples), [images, warp])):
        tf.identity(gradient, name)
    words = tf.SparseTensor([[0, 0], [0, 1], [2, 0]], ["a", "b_X_", "c"], [3, 2])
    columns = [words, tf.constant([[5], [6], [-7]], tf.int64), tf.constant([["x", "y"]] * 3)]
    for name, options in [("text", {}), ("hashed", dict(hashed_output=True)),
                          ("bucketed", dict(hashed_output=True, num_buckets=1000)),
                          ("keyed", dict(hashed_output=True, num_buckets=1000, hash_key=12345))]:
        cross = sparse_feature_cross(columns, **options)
        tf.identity(tf.sparse_tensor_to_dense(cross, 0 if options else ""), name)
    write("other_ops.pb")


def unsupplied():
    image.connected_components(tf.identity(tf.constant([[1, 0], [0, 1]]), "pixels"))
    write("unsupplied.pb")


def cudnn():
    """What a cuDNN layer's saver stores, and what the compatible cells compute from that.

    Only packing the vector needs a GPU. It holds every matrix and then every bias.
    """
    kinds = {
        "CudnnLSTM": cudnn_rnn.CudnnCompatibleLSTMCell, "CudnnGRU": cudnn_rnn.CudnnCompatibleGRUCell,
        "CudnnRNNTanh": rnn.BasicRNNCell, "CudnnRNNRelu": lambda units: rnn.BasicRNNCell(units, tf.nn.relu)}
    inputs, results, values = noise(3, 2, 4), {}, {}
    for kind, cell in kinds.items():
        for direction in ("unidirectional", "bidirectional"):
            name = "%s_%s" % (kind, direction)
            layer = getattr(cudnn_rnn, kind)(2, 3, direction=direction)
            layer._input_size = 4
            matrices = [noise(*shape) for shape in layer.canonical_weight_shapes]
            biases = [noise(*shape) for shape in layer.canonical_bias_shapes]
            tf.Variable(np.concatenate([x.ravel() for x in matrices + biases]), name=name + "/opaque_kernel")
            saveable = object.__new__(layer._saveable_cls)
            saveable._num_layers, saveable._direction = 2, direction
            converter = saveable._format_converter_cls(2, 3, 4, direction=direction)
            canonical = converter._cu_canonical_to_tf_canonical(matrices, biases)
            for keys, tensors in zip(saveable._tf_canonical_names(), canonical):
                values.update({"%s/%s" % (name, key): tf.convert_to_tensor(x) for key, x in zip(keys, tensors)})
            with tf.variable_scope(name):
                options = dict(inputs=tf.constant(inputs), dtype=tf.float32, time_major=True)
                if direction == "unidirectional":
                    outputs, states = tf.nn.dynamic_rnn(rnn.MultiRNNCell([cell(3), cell(3)]), **options)
                else:
                    outputs, *sides = rnn.stack_bidirectional_dynamic_rnn([cell(3), cell(3)], [cell(3), cell(3)], **options)
                    states = [state for pair in zip(*sides) for state in pair]
            states = [[x.h for x in states], [x.c for x in states]] if kind == "CudnnLSTM" else [list(states)]
            results.update({name: outputs, name + "_state": tf.stack(states)})
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        variables = {v.op.name: v for v in tf.global_variables()}
        sess.run([variables[key].assign(value) for key, value in values.items()])
        tf.train.Saver().save(sess, "./cudnn", write_meta_graph=False, write_state=False)
        np.savez("cudnn.npz", inputs=inputs, **sess.run(results))


for make in (beam_search, nested, other_ops, unsupplied, cudnn):
    make()
