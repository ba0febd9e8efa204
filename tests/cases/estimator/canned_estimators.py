"""Each canned estimator's variables, scores, predictions and exported signatures."""
import numpy as np
import tensorflow as tf

columns = tf.feature_column
heads = tf.contrib.estimator


def rounded(values):
    values = np.asarray(values)
    return np.round(values.astype("float64"), 4).tolist() if values.dtype.kind == "f" else values.tolist()


class FixedWeights(tf.estimator.SessionRunHook):
    def after_create_session(self, session, coord):
        rng = np.random.RandomState(0)
        for variable in sorted(tf.trainable_variables(), key=lambda v: v.name):
            variable.load(rng.uniform(-0.8, 0.8, variable.shape.as_list()), session)


def inputs(labels):
    features = {"age": [0.2, 0.35, 0.5, 0.7], "job": [0, 2, 1, 2], "w": [1.0, 2.0, 0.5, 1.0]}
    return lambda: tf.data.Dataset.from_tensors((features, labels))


age = columns.numeric_column("age")
job = columns.categorical_column_with_identity("job", 3)
wide, deep = [age, job], [age, columns.embedding_column(job, 2)]
both = dict(linear_feature_columns=wide, dnn_feature_columns=deep, dnn_hidden_units=[2], dnn_activation_fn=tf.tanh)
two, three, real = [0, 1, 1, 1], [0, 2, 1, 2], [0.5, 1.0, 0.25, 0.75]
models = [
    ("baseline classes", tf.estimator.BaselineClassifier(n_classes=3, weight_column="w"), three),
    ("baseline numbers", tf.estimator.BaselineRegressor(), real),
    ("baseline head", tf.estimator.BaselineEstimator(heads.poisson_regression_head()), real),
    ("linear numbers", tf.estimator.LinearRegressor(wide, weight_column="w"), real),
    ("linear head", tf.estimator.LinearEstimator(heads.logistic_regression_head(), wide, optimizer="SGD"), real),
    ("deep numbers", tf.estimator.DNNRegressor([3], deep, batch_norm=True, optimizer="Adam", activation_fn=tf.tanh), real),
    ("deep head", tf.estimator.DNNEstimator(heads.multi_class_head(3), [2], deep, optimizer="RMSProp"), three),
    ("both classes", tf.estimator.DNNLinearCombinedClassifier(**both), two),
    ("both numbers", tf.estimator.DNNLinearCombinedRegressor(**both), real),
    ("both head", tf.estimator.DNNLinearCombinedEstimator(heads.binary_classification_head(thresholds=[0.4]), **both), two),
]
for label, model, labels in models:
    scores = model.train(lambda: inputs(labels)().repeat(3), [FixedWeights()]).evaluate(inputs(labels))
    print(label, [(name, rounded(scores[name])) for name in sorted(scores)])
    print(" ", tf.train.list_variables(model.model_dir))
    if label.endswith("classes"):
        print(" ", [(key, rounded(value)) for key, value in sorted(next(model.predict(inputs(labels))).items())])

receiver = tf.estimator.export.build_parsing_serving_input_receiver_fn(columns.make_parse_example_spec(wide))
with tf.Session() as sess:
    loaded = tf.saved_model.loader.load(sess, ["serve"], models[7][1].export_saved_model("exported", receiver))
for key, signature in sorted(loaded.signature_def.items()):
    outputs = sorted((name, info.name) for name, info in signature.outputs.items())
    print(key, signature.method_name, sorted(signature.inputs), outputs)
print(sorted(tf.estimator.classifier_parse_example_spec(wide, "y", weight_column="w")))
print(tf.estimator.regressor_parse_example_spec(wide, "y", label_dimension=2)["y"].shape)
