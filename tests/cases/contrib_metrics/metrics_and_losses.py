"""contrib.metrics over two batches, and contrib.losses with their gradients."""
import numpy as np
import tensorflow as tf

metrics, losses = tf.contrib.metrics, tf.contrib.losses
rng = np.random.RandomState(0)


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 5) + 0.0).tolist()


score, weight, truth = (tf.placeholder(dtype, [8]) for dtype in (tf.float32, tf.float32, tf.bool))
logits, label = tf.placeholder(tf.float32, [8, 4]), tf.placeholder(tf.int64, [8])
guess, real, best, top = score > 0.5, tf.to_float(truth), tf.argmax(logits, 1), tf.to_int64(tf.nn.top_k(logits, 2).indices)
unit, marks, cuts = tf.nn.l2_normalize(logits, 1), tf.one_hot(label, 4), [0.3, 0.6]
streams = [
    metrics.streaming_accuracy(best, label, weight), metrics.streaming_auc(score, truth), metrics.streaming_concat(score[:2]),
    metrics.streaming_covariance(score, real, weight), metrics.streaming_curve_points(truth, score, num_thresholds=3),
    metrics.streaming_dynamic_auc(tf.to_int64(truth), score), metrics.streaming_false_negative_rate(guess, truth),
    metrics.streaming_false_negative_rate_at_thresholds(score, truth, cuts), metrics.streaming_false_negatives(guess, truth),
    metrics.streaming_false_negatives_at_thresholds(score, truth, cuts), metrics.streaming_false_positive_rate(guess, truth),
    metrics.streaming_false_positive_rate_at_thresholds(score, truth, cuts), metrics.streaming_false_positives(guess, truth),
    metrics.streaming_false_positives_at_thresholds(score, truth, cuts), metrics.streaming_mean(score, weight),
    metrics.streaming_mean_absolute_error(score, real), metrics.streaming_mean_cosine_distance(unit, marks, 1),
    metrics.streaming_mean_iou(best, label, 4), metrics.streaming_mean_relative_error(score, real, weight),
    metrics.streaming_mean_squared_error(score, real), metrics.streaming_mean_tensor(score[:2]),
    metrics.streaming_pearson_correlation(score, real), metrics.streaming_percentage_less(score, 0.4),
    metrics.streaming_precision(guess, truth), metrics.streaming_precision_at_thresholds(score, truth, cuts),
    metrics.streaming_recall(guess, truth), metrics.streaming_recall_at_k(logits, label, 2),
    metrics.streaming_recall_at_thresholds(score, truth, cuts), metrics.streaming_root_mean_squared_error(score, real),
    metrics.streaming_sensitivity_at_specificity(score, truth, 0.5), metrics.streaming_specificity_at_sensitivity(score, truth, 0.5),
    metrics.streaming_sparse_average_precision_at_k(logits, label, 2), metrics.streaming_sparse_average_precision_at_top_k(top, label),
    metrics.streaming_sparse_precision_at_k(logits, label, 2), metrics.streaming_sparse_precision_at_top_k(top, label),
    metrics.streaming_sparse_recall_at_k(logits, label, 2), metrics.sparse_recall_at_top_k(label, top),
    metrics.streaming_true_negatives(guess, truth), metrics.streaming_true_negatives_at_thresholds(score, truth, cuts),
    metrics.streaming_true_positives(guess, truth), metrics.streaming_true_positives_at_thresholds(score, truth, cuts),
    metrics.auc_using_histogram(truth, score, [0.0, 1.0], 10), metrics.auc_with_confidence_intervals(tf.to_int64(truth), score),
    metrics.cohen_kappa(label, best, 4), metrics.count(score, weight), metrics.f1_score(truth, score),
    metrics.precision_at_recall(truth, score, 0.5), metrics.recall_at_precision(truth, score, 0.5),
    metrics.precision_recall_at_equal_thresholds(truth, score, num_thresholds=3),
]
values, updates = metrics.aggregate_metrics(*streams)
print(metrics.aggregate_metric_map({"a": (1, 2)}))
print([v.op.name.rpartition("/")[0] for v in tf.local_variables()])
sess = tf.InteractiveSession()
sess.run(tf.local_variables_initializer())
for _ in range(2):
    feeds = {score: rng.rand(8), weight: rng.rand(8), truth: rng.rand(8) > 0.5, logits: rng.randn(8, 4), label: rng.randint(4, size=8)}
    sess.run(updates, feeds)
for number, value in enumerate(sess.run(values, feeds)):
    print(number, rounded(value))
print([rounded(x) for x in sess.run([metrics.accuracy(best, label, weight), metrics.confusion_matrix(label, best, 4)], feeds)])
a, b = tf.constant([[1, 2, 3]]), tf.constant([[2, 3, 4]])
print([x.eval().values.tolist() for x in (metrics.set_difference(a, b), metrics.set_intersection(a, b), metrics.set_union(a, b))],
      metrics.set_size(metrics.set_union(a, b)).eval().tolist())

soft, pairs = tf.nn.softmax(logits), losses.metric_learning
several = [tf.SparseTensor([[0, i % 3]], [1.0], [1, 3]) for i in range(8)]
terms = [
    losses.absolute_difference(logits, marks, weight), losses.compute_weighted_loss(logits, weight),
    losses.cosine_distance(unit, marks, 1), losses.hinge_loss(logits, marks)[0], losses.log_loss(soft, marks),
    losses.mean_pairwise_squared_error(logits, marks), losses.mean_squared_error(logits, marks, 2.0),
    losses.sigmoid_cross_entropy(logits, marks, label_smoothing=0.1), losses.softmax_cross_entropy(logits, marks, weight, 0.1),
    losses.sparse_softmax_cross_entropy(logits, label), pairs.contrastive_loss(truth, logits, marks, 3.0),
    pairs.lifted_struct_loss(label, logits), pairs.npairs_loss(label, logits, marks), pairs.triplet_semihard_loss(label, unit),
    pairs.npairs_loss_multilabel(several, logits, marks),
]
for value, gradient in sess.run([(term, tf.gradients(term, logits)[0]) for term in terms], feeds):
    print(rounded(value), rounded(gradient[0]))
losses.add_loss(tf.constant(1.0))
print(len(losses.get_losses()), losses.get_regularization_losses(), rounded(losses.get_total_loss().eval(feeds)))
try:
    pairs.cluster_loss(label, logits, 1.0, margin_type="unknown")
except (ImportError, ValueError):  # the first without scikit-learn
    print("no such clustering")
