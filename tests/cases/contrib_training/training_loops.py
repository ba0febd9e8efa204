"""contrib.training's loops and slim's: training, checkpoints and evaluation."""
import numpy as np
import tensorflow as tf

training, slim = tf.contrib.training, tf.contrib.slim


def rounded(values):
    return np.round(np.asarray(values, np.float64), 5).tolist()


def model():
    tf.reset_default_graph()
    weight = slim.model_variable("weight", initializer=[3.0, -4.0])
    return weight, tf.nn.l2_loss(weight), tf.train.GradientDescentOptimizer(0.1)


weight, loss, optimizer = model()
pairs = optimizer.compute_gradients(loss)
with tf.Session() as sess:
    sess.run(weight.initializer)
    for changed in (training.clip_gradient_norms(pairs, 1.0), training.multiply_gradients(pairs, {weight: 2.0}),
                    slim.learning.clip_gradient_norms(pairs, 2.0), slim.learning.multiply_gradients(pairs, {"weight": 3.0})):
        print(rounded(changed[0][0].eval()))
print([each.op.name for each in training.add_gradients_summaries(pairs) + slim.learning.add_gradients_summaries(pairs)])
step = training.create_train_op(loss, optimizer, transform_grads_fn=training.clip_gradient_norms_fn(2.0))
training.train(step, "first", hooks=[tf.train.StopAtStepHook(3)])
print(training.wait_for_new_checkpoint("first", timeout=0), list(training.checkpoints_iterator("first", timeout=0)))

weight, loss, optimizer = model()
step = slim.learning.create_train_op(loss, optimizer, clip_gradient_norm=1.0)
slim.learning.train(
    step, "second", number_of_steps=2, init_fn=slim.assign_from_checkpoint_fn("first/model.ckpt-3", [weight]),
    train_step_fn=lambda *args: slim.learning.train_step(*args), save_interval_secs=0, save_summaries_secs=0)

weight, loss, _ = model()
slim.get_or_create_global_step()
mean, update = tf.metrics.mean(loss)
tf.summary.scalar("mean", mean)
count = training.get_or_create_eval_step()
hooks = lambda: [training.StopAfterNEvalsHook(3), training.SummaryAtEndHook("events")]
print(rounded(training.evaluate_once("first/model.ckpt-3", eval_ops=update, final_ops=[mean, count], hooks=hooks())))
print(rounded(training.evaluate_repeatedly("second", eval_ops=update, final_ops=mean, hooks=hooks(), max_number_of_evaluations=1)))
print(rounded(slim.evaluation.evaluate_once("", "first/model.ckpt-3", "events", 2, eval_op=update, final_op=[mean, count])))
print(rounded(slim.evaluation.evaluation_loop("", "second", "events", eval_op=update, final_op=mean, max_number_of_evaluations=1)))
print(slim.evaluation.wait_for_new_checkpoint("second", timeout=0), list(slim.evaluation.checkpoints_iterator("second", timeout=0)))
(events,) = tf.gfile.Glob("events/*")
print([(e.step, v.tag, rounded(v.simple_value)) for e in tf.train.summary_iterator(events) for v in e.summary.value])
