"""contrib.learn's ready-made estimators: their variables, default optimizers, metrics and exports."""
import numpy as np
import tensorflow as tf

np.set_printoptions(formatter={"float": "{:.7f}".format}, linewidth=200)
learn, layers = tf.contrib.learn, tf.contrib.layers
AGES, WORDS = [[0.1], [0.9], [0.4], [0.7]], ["a", "b", "a", "c"]
age = layers.real_valued_column("age")
word = layers.sparse_column_with_keys("word", ["a", "b", "c"])
vector = layers.embedding_column(word, 2)


def inputs(labels):
    def input_fn():
        words = tf.SparseTensor([[row, 0] for row in range(4)], WORDS, [4, 1])
        features = {"age": tf.constant(AGES), "word": words, "weight": tf.constant([[1.], [2.], [1.], [3.]])}
        return features, tf.constant(labels)
    return input_fn


class SetsWeights(tf.train.SessionRunHook):
    """Puts the same numbers in the place of the random ones on every release."""

    def after_create_session(self, session, coord):
        for variable in tf.trainable_variables():
            shape = variable.shape.as_list()
            variable.load(np.cos(np.arange(np.prod(shape))).reshape(shape) / 2, session)


def tried(model, labels, shows_names=True):
    input_fn = inputs(labels)
    model.fit(input_fn=input_fn, steps=3, monitors=[SetsWeights()])
    print(type(model).__name__)
    for name in model.get_variable_names() if shows_names else ():
        print(" ", name, np.ravel(model.get_variable_value(name))[:1])
    for key, value in sorted(model.evaluate(input_fn=input_fn, steps=1).items()):
        print(" ", key, "%.4f" % value)
    return model, input_fn


model, input_fn = tried(learn.LinearClassifier([age, word], weight_column_name="weight"), [[0], [1], [0], [1]])
print([int(each) for each in model.predict(input_fn=input_fn)], next(model.predict_proba(input_fn=input_fn)))
serving = learn.build_parsing_serving_input_fn(layers.create_feature_spec_for_parsing([age, word]))
example = tf.train.Example()
example.features.feature["age"].float_list.value.append(0.9)
example.features.feature["word"].bytes_list.value.append(b"b")
served = tf.contrib.predictor.from_saved_model(model.export_savedmodel("export", serving))
print(sorted((k, v.tolist()) for k, v in served({"inputs": [example.SerializeToString()]}).items()))
served = tf.contrib.predictor.from_contrib_estimator(model, serving)
print(sorted((k, v.tolist()) for k, v in served({"examples": [example.SerializeToString()]}).items()))

model, input_fn = tried(learn.DNNClassifier(
    [3], [age, vector], n_classes=3, label_keys=["x", "y", "z"],
    embedding_lr_multipliers={vector: 0.5}), [["x"], ["z"], ["y"], ["z"]])
print(model.predict_classes(input_fn=input_fn, as_iterable=False))
model, input_fn = tried(learn.DNNLinearCombinedRegressor(
    linear_feature_columns=[word], dnn_feature_columns=[age], dnn_hidden_units=[2],
    dnn_optimizer=tf.train.AdamOptimizer(0.1), gradient_clip_norm=1.0), [1., 2., 3., 4.])
print(model.predict_scores(input_fn=input_fn, as_iterable=False))
core_age = tf.feature_column.numeric_column("age")
tried(learn.DNNLinearCombinedClassifier(
    n_classes=3, linear_feature_columns=[core_age], dnn_feature_columns=[core_age], dnn_hidden_units=[2],
    fix_global_step_increment_bug=True), [0, 1, 2, 1])
tried(learn.LinearRegressor([word], optimizer="Adam", _joint_weights=True), [1., 2., 3., 4.])
tried(learn.DNNRegressor([2], [age], activation_fn="tanh", label_dimension=2), [[1., 2.]] * 4, False)
tried(learn.LinearEstimator([age], learn.poisson_regression_head()), [1., 2., 3., 4.], False)
tried(learn.DNNEstimator(learn.binary_svm_head(), [2], [age]), [0, 1, 1, 0], False)
tried(learn.DNNLinearCombinedEstimator(learn.regression_head(), linear_feature_columns=[age]), [1., 2., 3., 4.], False)
