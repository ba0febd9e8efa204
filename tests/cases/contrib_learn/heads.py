"""The losses, predictions and metrics of contrib.learn's heads."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.learn.python.learn.estimators import head as head_lib

np.set_printoptions(formatter={"float": "{:.7f}".format}, linewidth=200)
learn = tf.contrib.learn
LOGITS = [[1., -2., .5], [-1., .3, .2]]


def show(head, logits, labels):
    with tf.Graph().as_default(), tf.Session() as sess:
        model = head.create_model_fn_ops({"w": [2., 5.]}, "eval", labels(), logits=tf.constant(logits))
        sess.run(tf.local_variables_initializer())
        print(isinstance(head, learn.Head), head.logits_dimension, sess.run(model.loss))
        for key, value in sorted(sess.run(model.predictions).items()):
            print(" ", key, np.ravel(value))
        sess.run([update for _, update in model.eval_metric_ops.values()])
        for key, (value, _) in sorted(model.eval_metric_ops.items()):
            print(" ", key, "%.4f" % sess.run(value))


show(learn.multi_class_head(3, weight_column_name="w", metric_class_ids=[1]), LOGITS, lambda: [[0], [2]])
show(learn.multi_label_head(3, weight_column_name="w", metric_class_ids=[2], head_name="tags"), LOGITS,
     lambda: tf.SparseTensor([[0, 0], [1, 0], [1, 1]], [0, 1, 2], [2, 2]))
show(learn.multi_class_head(3, loss_fn=lambda labels, logits, weights=1.: tf.reduce_max(logits)), LOGITS, lambda: [0, 1])
show(learn.multi_head([
    learn.multi_class_head(2, "a", head_name="one", thresholds=[0.2]),
    learn.regression_head("b", label_dimension=2, head_name="two", link_fn=tf.tanh),
    head_lib.loss_only_head(lambda: tf.constant(7.)),
], [1., 2., 3.]), LOGITS, lambda: {"a": [[1], [0]], "b": [[1., 2.], [3., 4.]]})

with tf.Graph().as_default(), tf.Session() as sess:
    model = learn.multi_class_head(3, enable_centered_bias=True).create_model_fn_ops(
        {}, "train", [0, 2], learn.no_op_train_fn, LOGITS)
    sess.run(tf.global_variables_initializer())
    sess.run(model.train_op)
    print([(each.name, sess.run(each).tolist()) for each in tf.global_variables()])

with tf.Graph().as_default():
    model = learn.regression_head().create_model_fn_ops(
        {}, "train", [1.], learn.no_op_train_fn, logits_input=tf.ones([1, 4]))
    print([each.name for each in tf.global_variables()], model.output_alternatives[None][0] == learn.ProblemType.LINEAR_REGRESSION)
    print(type(model.estimator_spec()).__name__, learn.PredictionKey.SCORES in model.predictions, learn.head.mkey.CLASS_AUC)
    for bad in [lambda: learn.multi_class_head(1), lambda: learn.multi_head([learn.regression_head()]),
                lambda: learn.multi_class_head(3).create_model_fn_ops({}, "eval", [.5, 1.], logits=LOGITS),
                lambda: learn.regression_head().create_model_fn_ops({}, "infer", logits=LOGITS),
                lambda: learn.ModelFnOps("train", loss=1.), lambda: learn.ModelFnOps("eval", 1., [1., 2.])]:
        try:
            bad()
        except ValueError:
            print("refused")
