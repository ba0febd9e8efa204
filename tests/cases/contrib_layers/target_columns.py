"""The losses, predictions and metrics of the target columns of contrib.layers."""
import tensorflow as tf

one, three = tf.constant([[1.5], [-0.5], [0.2]]), tf.constant([[1.0, 0.0, 2.0], [0.5, 0.1, 0.0], [0.0, 3.0, 1.0]])
labels, features = tf.constant([[1], [1], [0]]), {"weight": tf.constant([1, 2, 5])}
session = tf.Session()


def show(metrics):
    session.run(tf.local_variables_initializer())
    session.run([update for _, update in metrics.values()])
    print(sorted((name, float(session.run(value))) for name, (value, _) in metrics.items()))


def highest(predictions, labels, weights=None):
    return tf.metrics.mean(tf.reduce_max(predictions))


for target, logits, metrics in [
    (tf.contrib.layers.regression_target(), one, {"highest": highest}),
    (tf.contrib.layers.regression_target("y", "weight"), one, None),
    (tf.contrib.layers.multi_class_target(2, weight_column_name="weight"), one, None),
    (tf.contrib.layers.multi_class_target(3), three, {"class": highest, ("chance", "probabilities"): highest}),
    (tf.contrib.slim.binary_svm_target(weight_column_name="weight"), one, {}),
]:
    print(target.num_label_columns, target.problem_type, target.label_name, target.weight_column_name,
          session.run(target.logits_to_predictions(logits)).tolist(),
          float(session.run(target.loss(logits, labels, features))), float(session.run(target.training_loss(logits, labels[:, 0], features))))
    show(target.get_eval_ops(features, logits, labels, metrics))
show({name: metric(tf.sigmoid(one), tf.to_float(labels), tf.constant([[1], [2], [5]]))
      for name, metric in tf.contrib.slim.get_default_binary_metrics_for_eval([0.3]).items()})
print(tf.contrib.slim.ProblemType().LOGISTIC_REGRESSION)

for bad in [lambda: tf.contrib.layers.multi_class_target(1), lambda: tf.contrib.layers.multi_class_target(3).loss(three, one, {}),
            lambda: tf.contrib.layers.regression_target().loss(three, labels, {}), lambda: target.logits_to_predictions(one, True),
            lambda: target.get_eval_ops(features, one, labels, {("a", "b"): highest})]:
    try:
        bad()
    except ValueError:
        print("ValueError")
