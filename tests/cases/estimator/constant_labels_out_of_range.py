"""A head's check of its labels fails when it is run, even if the labels are constants."""
import tensorflow as tf

for head, labels in [(tf.contrib.estimator.binary_classification_head(), [[1.5]]),
                     (tf.contrib.estimator.logistic_regression_head(), [[-0.5]])]:
    loss = head.create_loss({}, tf.estimator.ModeKeys.TRAIN, tf.constant([[0.0]]), tf.constant(labels))[0]
    print("built")
    try:
        tf.Session().run(loss)
    except tf.errors.InvalidArgumentError:
        print("refused")
