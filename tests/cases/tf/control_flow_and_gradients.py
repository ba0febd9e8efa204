"""Version 1 control flow, and gradients that are fetched one at a time."""
import tensorflow as tf

x, y, flag = tf.placeholder(tf.float32, []), tf.placeholder(tf.float32, []), tf.placeholder(tf.bool, [])
a, b, table = tf.Variable(2.0), tf.Variable(3.0), tf.Variable([[1.0], [2.0]])
unused, counter = tf.Variable(0.0), tf.Variable(0)
branch = tf.cond(flag, lambda: tf.assign_add(counter, 1), lambda: tf.identity(counter))
power = tf.while_loop(lambda i, p: i < 3, lambda i, p: (i + 1, p * a), [0, b])[1]
print("ops", sorted({op.type for op in tf.get_default_graph().get_operations()} & {"Switch", "Merge", "Enter", "If", "While"}))
two_tasks = tf.gradients(a * x + b * y + tf.reduce_sum(tf.nn.embedding_lookup(table, [1])), [a, b, table, unused])
print("kinds", [type(each) is tf.IndexedSlices for each in two_tasks], two_tasks[3], two_tasks[0].shape)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    print("cond", [int(sess.run(branch, {flag: each})) for each in (True, False, True)])
    print("one task's feed is enough", float(sess.run(two_tasks[0], {x: 5.0})), sess.run(two_tasks[2].values).tolist())
    first = tf.gradients(power, [a, b])
    print("through a loop", [float(each) for each in sess.run(first)])
    second = tf.gradients(tf.gradients(a ** 3 * b, [a, b])[0], xs=[a, b])
    print("second order", [float(each) for each in sess.run(second)])
    inside = tf.cond(flag, lambda: tf.add_n(tf.gradients(a * b, [a, b])), lambda: 0.0)
    print("inside a branch", float(sess.run(inside, {flag: True})))
    print("through a branch", [float(each) for each in sess.run(tf.gradients(tf.cond(flag, lambda: a * a, lambda: b + 0), [a, b]), {flag: True})])
