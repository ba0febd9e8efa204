"""tf.keras's losses, metrics, activations, initializers, constraints, backend and preprocessing."""
import numpy as np
import tensorflow as tf
from tensorflow.python.util import nest

keras = tf.keras
K = keras.backend
rng = np.random.RandomState(0)


def digest(values):
    values = np.asarray(values, np.float64)
    return "%s %.4f" % (list(values.shape), (values.ravel() * np.cos(np.arange(values.size))).sum())


def show(name, *tensors):
    print(name, *map(digest, K.get_session().run(nest.flatten(tensors))))


def const(*shape):
    return K.constant(rng.uniform(-1, 1, shape))


truth = K.constant([[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 1, 0]])
ids, logits = K.constant([[1], [0], [2], [1]]), K.constant([[40, -40, 0], [1, 2, 3], [0, 0.5, 0.6], [-1, 2, 0]])
for guess in [K.softmax(logits), K.sigmoid(logits), K.constant(rng.uniform(0, 1, (4, 3))), truth]:
    for name in """binary_crossentropy categorical_crossentropy categorical_hinge cosine cosine_proximity hinge KLD
            kld kullback_leibler_divergence logcosh MAE MAPE MSE MSLE mae mape mse msle mean_absolute_error poisson
            mean_absolute_percentage_error mean_squared_error mean_squared_logarithmic_error squared_hinge""".split():
        show(name, getattr(keras.losses, name)(truth, guess), keras.losses.get(name)(truth, guess))
    for name in "binary_accuracy categorical_accuracy top_k_categorical_accuracy cosine cosine_proximity hinge".split():
        show(name, getattr(keras.metrics, name)(truth, guess), keras.metrics.get(name)(truth, guess))
    show("sparse", keras.losses.sparse_categorical_crossentropy(ids, guess),
         keras.metrics.sparse_categorical_accuracy(ids, guess), keras.metrics.sparse_top_k_categorical_accuracy(ids, guess, 2))
for name in """BinaryCrossentropy CategoricalCrossentropy MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredError
        MeanSquaredLogarithmicError""".split():
    guess = K.softmax(const(4, 3))
    show(name, getattr(keras.losses, name)()(truth, guess, K.constant([1, 2, 0, 1])),
         getattr(keras.losses, name)(reduction="sum")(truth, guess))
M = keras.metrics
for make in [M.Accuracy, M.BinaryAccuracy, M.CategoricalAccuracy, M.FalseNegatives, M.FalsePositives, M.TrueNegatives,
             M.TruePositives, lambda: M.Precision(0.3, "strict"), M.Recall, lambda: M.SensitivityAtSpecificity(0.5, 10, "a"),
             lambda: M.SpecificityAtSensitivity(0.5)]:
    metric = make()
    value = metric(truth, K.softmax(logits))
    show(metric.name, value)
show("means", M.Mean()([1, 2], [1, 3]), M.SparseCategoricalAccuracy()(ids, logits))
for name in "elu exponential hard_sigmoid linear relu selu sigmoid softmax softplus softsign tanh".split():
    function = keras.activations.deserialize(keras.activations.serialize(keras.activations.get(name)))
    show(name, function(const(2, 2, 3)))
I = keras.initializers
for made in [I.Constant(2), I.Identity(2.0), I.Ones(), I.Zeros()] + [make(seed=1) for make in (
        I.Orthogonal, I.RandomNormal, I.RandomUniform, I.TruncatedNormal, I.VarianceScaling, I.glorot_normal,
        I.glorot_uniform, I.he_normal, I.he_uniform, I.lecun_normal, I.lecun_uniform, I.normal, I.uniform)]:
    show("drawn", made((3, 3)), I.deserialize(I.serialize(made))((3, 3)))
for name in "normal uniform truncated_normal random_normal random_uniform glorot_normal orthogonal".split():
    print(name, sorted((key, str(value)) for key, value in I.get(name).get_config().items()))
R, S = keras.regularizers, keras.constraints
for made in [R.l1(l=0.5), R.l2(l=0.5), R.l1_l2(), R.L1L2(1, 2), R.get("l2"), R.deserialize(R.serialize(R.l1()))]:
    show(sorted((key, round(value, 4)) for key, value in made.get_config().items() if value), made(logits))
for made in [S.MaxNorm(1), S.MinMaxNorm(1, 2, 0.5), S.NonNeg(), S.UnitNorm(), S.get("max_norm"), S.Constraint()]:
    show(S.serialize(made)["class_name"], made(logits))
print(keras.utils.serialize_keras_object(S.UnitNorm()), keras.losses.serialize(keras.losses.mse),
      keras.utils.deserialize_keras_object("f", {"f": abs})(-1), keras.metrics.deserialize("mae").__name__)

a, b, image, cube = const(2, 3), const(2, 3), const(1, 4, 4, 2), const(1, 2, 2, 2, 1)
for name in """abs batch_flatten cos elu exp flatten hard_sigmoid l2_normalize max mean min ones_like prod relu round
        shape sigmoid sign sin softmax softplus softsign sqrt square std stop_gradient sum tanh to_dense transpose var
        zeros_like argmax argmin all any expand_dims""".split():
    show(name, getattr(K, name)(a))
for name in "equal greater greater_equal less less_equal maximum minimum not_equal".split():
    show(name, getattr(K, name)(a, b))
for name, call in dict(
    arange=lambda: K.arange(1, 5), clip=lambda: K.clip(a, 0, 0.5), log=lambda: K.log(K.pow(a, 2)),
    dot=lambda: K.dot(const(2, 2, 3), const(2, 3, 2)), dots=lambda: K.batch_dot(const(2, 3, 4), const(2, 4, 2)),
    dots_4d=lambda: K.batch_dot(const(2, 3, 4, 5), const(2, 3, 5, 2)),
    dots_4d_axes=lambda: K.batch_dot(const(2, 3, 4, 5), const(2, 3, 2, 5), [3, 3]),
    dots_mixed=lambda: K.batch_dot(const(2, 4), const(2, 3, 4), [1, 2]),
    dots_capsules=lambda: K.batch_dot(const(2, 3, 4), const(2, 3, 5, 4), [2, 3]),
    dots_routing=lambda: K.batch_dot(const(2, 3, 5), const(2, 3, 5, 4), [2, 2]),
    dots_first=lambda: K.batch_dot(const(2, 3, 4), const(2, 3, 5), 1),
    conv=lambda: [K.conv1d(const(1, 4, 2), const(2, 2, 1), padding="causal"), K.conv2d(image, const(2, 2, 2, 1)),
                  K.conv3d(cube, const(1, 1, 1, 1, 2)), K.conv2d_transpose(image, const(1, 1, 1, 2), (1, 4, 4, 1)),
                  K.separable_conv2d(image, const(2, 2, 2, 1), const(1, 1, 2, 1))],
    pool=lambda: [K.pool2d(image, (2, 2), pool_mode="avg"), K.pool3d(cube, (2, 2, 2))],
    resize=lambda: [K.resize_images(image, 2, 3, "channels_last"), K.resize_volumes(cube, 1, 2, 1, "channels_last")],
    bilinear=lambda: K.resize_images(image, 2, 2, "channels_last", "bilinear"),
    pad=lambda: [K.spatial_2d_padding(image), K.spatial_3d_padding(cube), K.temporal_padding(const(1, 2, 2))],
    shapes=lambda: [K.repeat(a, 2), K.repeat_elements(a, 2, 1), K.reverse(a, 1), K.tile(a, [1, 2]), K.stack([a, b]),
                    K.squeeze(image, 0), K.permute_dimensions(a, (1, 0)), K.reshape(a, (-1,)), K.concatenate([a, b]),
                    K.gather(a, [1]), K.one_hot([1], 3), K.eye(2), K.ones((2,)), K.zeros((2,)), K.cast(a, "int32")],
    norm=lambda: [K.normalize_batch_in_training(image, None, None, [0, 1, 2]), K.bias_add(a, const(3)),
                  K.batch_normalization(a, b, K.abs(b), b, a)],
    fold=lambda: [K.foldl(K.maximum, a), K.foldr(K.minimum, a), K.map_fn(K.sum, a), K.switch(a > 0, a, b)],
    rnn=lambda: K.rnn(lambda x, states: (x + states[0], [x]), const(2, 2, 3), [a], mask=K.constant([[1, 1], [1, 0]])),
    ctc=lambda: [K.ctc_batch_cost(K.constant([[0, 1]]), K.softmax(const(1, 4, 3)), K.constant([[4]]), K.constant([[2]])),
                 K.ctc_decode(K.softmax(const(2, 4, 3)), [4, 2]), K.ctc_decode(K.softmax(const(2, 4, 3)), [4, 2], False),
                 K.to_dense(K.ctc_label_dense_to_sparse(K.constant([[1, 2]], "int32"), K.constant([1], "int32")))],
    random=lambda: [K.random_normal((3,), seed=1), K.random_uniform((3,), seed=1), K.truncated_normal((3,), seed=1),
                    K.random_binomial((5,), 0.5, seed=1), K.dropout(a, 0.5, seed=1),
                    K.random_normal_variable((2,), 0, 1, seed=1), K.random_uniform_variable((2,), 0, 1, seed=1)],
    phase=lambda: [K.in_train_phase(a, b), K.in_test_phase(a, b), K.in_top_k(a, K.constant([0, 1], "int32"), 1)],
    dots_plain=lambda: K.batch_dot(a, b, 1), dots_longer=lambda: K.batch_dot(const(2, 3, 4), const(2, 4), [2, 1]),
    entropy=lambda: [K.binary_crossentropy(truth, logits, True), K.categorical_crossentropy(truth, logits, True),
                     K.sparse_categorical_crossentropy(ids, logits, True)],
).items():
    show(name, call())
print(K.backend(), K.epsilon(), K.floatx(), K.image_data_format(), K.ndim(a), K.dtype(a), K.count_params(a),
      K.is_sparse(a), K.get_uid("x"), K.cast_to_floatx(np.arange(2)).dtype, keras.__version__)

P = keras.preprocessing
picture = rng.uniform(0, 255, (6, 8, 3)).astype("float32")
print("shifted", digest(P.image.apply_affine_transform(picture, tx=2)), digest(P.image.apply_affine_transform(picture, 30, 1, 2, 10, 0.8, 1.2)))
for name, arguments in dict(random_rotation=[40], random_shift=[0.3, 0.1], random_shear=[20], random_zoom=[(0.6, 1.3)]).items():
    np.random.seed(0)
    print(name, digest(getattr(P.image, name)(picture, *arguments, 0, 1, 2)))
print(digest(P.image.random_channel_shift(picture, 9, 2)), digest(P.image.apply_channel_shift(picture, 9, 2)))
for options in [dict(width_shift_range=0.4), dict(rotation_range=30, shear_range=9), dict(zoom_range=0.4, horizontal_flip=True),
                dict(featurewise_center=True, samplewise_std_normalization=True, channel_shift_range=5),
                dict(rescale=0.5, brightness_range=(0.5, 1.5))]:
    augment = P.image.ImageDataGenerator(**options)
    augment.fit(picture[None])
    print(sorted(options), digest(next(augment.flow(np.stack([picture, picture / 2]), seed=3))))
tokenizer = P.text.Tokenizer(5, oov_token="?")
tokenizer.fit_on_texts(["The cat, the dog.", "A dog; a DOG!"])
print(tokenizer.word_index, tokenizer.texts_to_sequences(["the bird dog"]), digest(tokenizer.texts_to_matrix(["a dog"], "tfidf")))
print(P.text.text_to_word_sequence(text="A b, c"), P.text.hashing_trick("a b", 9, "md5"), len(P.text.one_hot(text="a b", n=5)))
print(P.sequence.pad_sequences([[1], [2, 3, 4]], 2, padding="post").tolist(), digest(P.sequence.make_sampling_table(4)),
      P.sequence.skipgrams([1, 2], 3, negative_samples=0, shuffle=False),
      digest(P.sequence.TimeseriesGenerator(np.arange(6), np.arange(6), 2)[0][0]), digest(keras.utils.normalize(picture)))
