"""What TensorFlow 1.15's own contrib, or tf-slim, does differently from 1.13.1, or lacks."""
import numpy as np
import tensorflow as tf
from tensorflow.examples.tutorials.mnist import mnist as tutorial

framework, layers, slim = tf.contrib.framework, tf.contrib.layers, tf.contrib.slim


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 5) + 0.0).tolist()


rng = np.random.RandomState(0)
labels = tf.constant([3, 1, 4])
logits = tutorial.inference(tf.constant(rng.rand(3, tutorial.IMAGE_PIXELS), tf.float32), 5, 4)
loss = tutorial.loss(logits, labels)
step, correct = tutorial.training(loss, 0.1), tutorial.evaluation(logits, labels)
print(tutorial.IMAGE_SIZE, tutorial.NUM_CLASSES, logits.name, [(v.op.name, v.shape.as_list()) for v in tf.global_variables()])
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    print(round(float(tf.trainable_variables()[0].eval().std()) * 28 / 0.88))
    for variable in tf.trainable_variables():
        variable.load(rng.uniform(-0.1, 0.15, variable.shape.as_list()))
    for _ in range(2):
        print(rounded(loss.eval()), correct.eval(), correct.dtype.name, sess.run(step))

sess, row = tf.InteractiveSession(), tf.constant([3.0, 1.0, 2.0])
print("float16", np.round(layers.layer_norm(tf.constant([[0.0, 0.0625]], tf.float16), False, False).eval(), 1).tolist())
print(framework.CriticalSection().execute(lambda x, by: x * by, row, by=2.0, name="locked").eval().tolist())

# The gradient of a norm needs the norm. With other losses, 1.13.1's update races with the loss.
print(sorted(layers.OPTIMIZER_CLS_NAMES), layers.OPTIMIZER_SUMMARIES)
for optimizer, options in [("Adam", {}), ("Momentum", {"clip_gradients": 1.0}), ("SGD", {"clip_gradients": slim.adaptive_clipping_fn()}),
                           ("Adagrad", {"learning_rate_decay_fn": lambda rate, step: rate / 2, "gradient_multipliers": {"w:0": 2.0}})]:
    with tf.Graph().as_default(), tf.Session() as sess:
        loss = tf.norm(tf.get_variable("w", initializer=[3.0, -4.0]))
        step = layers.optimize_loss(loss, tf.train.get_or_create_global_step(), 0.1, optimizer, **options)
        sess.run(tf.global_variables_initializer())
        print(optimizer, rounded([step.eval() for _ in range(3)]), [v.op.name for v in tf.global_variables()])
for create in (tf.contrib.training.create_train_op, slim.learning.create_train_op):
    with tf.Graph().as_default(), tf.Session() as sess:
        step = create(tf.norm(tf.Variable([3.0, -4.0])), tf.train.GradientDescentOptimizer(0.1))
        sess.run(tf.global_variables_initializer())
        print(rounded([step.eval() for _ in range(3)]))

for resource in (False, True):
    with tf.Graph().as_default(), tf.Session() as sess:
        weight = tf.Variable([3.0, -4.0], use_resource=resource)
        step = tf.contrib.opt.LARSOptimizer(0.1, weight_decay=0.2, eeta=0.5).minimize(tf.nn.l2_loss(weight - 1))
        sess.run(tf.global_variables_initializer())
        for _ in range(3):
            sess.run(step)
        print("lars", rounded(weight.eval()))

with tf.Graph().as_default(), tf.Session() as sess:
    normal = layers.batch_norm(tf.constant([[1.0, -2.0], [4.0, 0.5]]), 0.5, renorm=True, renorm_clipping={"rmax": 2.0}, renorm_decay=0.5)
    sess.run(tf.global_variables_initializer())
    for _ in range(2):
        sess.run(tf.get_collection(tf.GraphKeys.UPDATE_OPS))
        print("renorm", rounded(normal.eval()), [(v.op.name, rounded(v.eval())) for v in tf.global_variables()])


class Owner(tf.nn.rnn_cell.RNNCell):
    """What its attributes hold counts among its own variables and losses."""

    def __init__(self):
        super().__init__()
        self.inner = tf.nn.rnn_cell.DropoutWrapper(tf.nn.rnn_cell.ResidualWrapper(tf.nn.rnn_cell.BasicRNNCell(2)))
        self.layer = tf.layers.Dense(2, kernel_regularizer=tf.nn.l2_loss)
        self.gain, self.steps = tf.Variable(2.0, name="gain"), tf.Variable(0.0, False, name="steps")

    def __call__(self, inputs, state, scope=None):
        return self.inner(self.gain * self.layer(inputs), state)


with tf.Graph().as_default():
    cell = Owner()
    cell(tf.ones([2, 3]), tf.ones([2, 2]))
    print([(v.name, v.dtype.name) for v in cell.trainable_variables], len(cell.variables), len(cell.losses))
