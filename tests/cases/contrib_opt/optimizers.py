"""contrib.opt's optimizers, on dense and sparse gradients of reference and resource variables."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.opt.python.training import matrix_functions, sign_decay

opt, train = tf.contrib.opt, tf.train
TABLE = np.random.RandomState(0).uniform(-1, 1, [4, 2]).astype(np.float32)


def rounded(values, digits=5):
    return (np.round(np.asarray(values, np.float64), digits) + 0.0).tolist()


class AdagradW(opt.DecoupledWeightDecayExtension, train.AdagradOptimizer):
    def __init__(self, weight_decay, **kwargs):
        super(AdagradW, self).__init__(weight_decay, **kwargs)


def run(name, make, resource, sparse=True, digits=5, **options):
    with tf.Graph().as_default(), tf.Session() as sess:
        table = tf.get_variable("table", initializer=TABLE, use_resource=resource)
        scale = tf.get_variable("scale", initializer=[0.5, -1.5], use_resource=resource)
        step, rows = train.get_or_create_global_step(), tf.placeholder(tf.int32, [None])
        used = tf.gather(table if sparse else table - 0.0, rows)
        optimizer = make(tf.placeholder_with_default(np.int64(0), [], name="clock"), table)
        pairs = optimizer.compute_gradients(tf.nn.l2_loss(used * scale - 2))
        with tf.control_dependencies([getattr(gradient, "values", gradient) for gradient, _ in pairs]):
            update = optimizer.apply_gradients(pairs, step, **{k: v(table) for k, v in options.items()})
        sess.run(tf.global_variables_initializer())
        for clock, chosen in enumerate([[0], [1, 3], [0, 1, 0], [3]]):
            sess.run(update, {rows: chosen, "clock:0": clock})
        print(name, resource, rounded(table.eval().ravel(), digits), rounded(scale.eval(), digits), step.eval())
        if not resource:
            print("   ", sorted((v.op.name, v.shape.as_list()) for v in tf.global_variables()))


both = {
    "lazy adam": lambda clock, table: opt.LazyAdamOptimizer(0.1, 0.8, 0.9),
    "nadam": lambda clock, table: opt.NadamOptimizer(0.1),
    "adamax": lambda clock, table: opt.AdaMaxOptimizer(0.1),
    "adam gs": lambda clock, table: opt.AdamGSOptimizer(clock, 0.1),
    "lazy adam gs": lambda clock, table: opt.LazyAdamGSOptimizer(clock, 0.1),
    "adamw": lambda clock, table: opt.AdamWOptimizer(0.05, 0.1),
    "momentumw": lambda clock, table: opt.MomentumWOptimizer(0.05, 0.1, 0.9, use_nesterov=True),
    "own w": lambda clock, table: AdagradW(0.05, learning_rate=0.1),
    "extended": lambda clock, table: opt.extend_with_decoupled_weight_decay(train.RMSPropOptimizer)(0.05, learning_rate=0.1),
    "lars skipping": lambda clock, table: opt.LARSOptimizer(0.1, skip_list=["sca"], use_nesterov=True),
    "reg adagrad": lambda clock, table: opt.RegAdagradOptimizer(0.1),
    "moving average": lambda clock, table: opt.MovingAverageOptimizer(train.AdamOptimizer(0.1), 0.5),
    "clipping": lambda clock, table: opt.VariableClippingOptimizer(train.GradientDescentOptimizer(0.1), {table: [0, 1]}, 1.0),
}
for name, make in both.items():
    for resource in (False, True):
        if not (resource and name == "nadam"):  # 1.13.1 reads its resource slots out of order
            run(name, make, resource)

run("sum densifies", lambda clock, table: train.MomentumOptimizer(0.1, 0.9), False, sparse=False)
run("some decay", lambda clock, table: opt.AdamWOptimizer(0.2, 0.1), False, decay_var_list=lambda table: [table])
run("add sign", lambda clock, table: opt.AddSignOptimizer(0.1, 1.5, 0.8), False)
run("power sign", lambda clock, table: opt.PowerSignOptimizer(0.05, 2.0, sign_decay_fn=lambda step: 0.5), False)
run("add sign", lambda clock, table: opt.AddSignOptimizer(), True, sparse=False)
run("power sign", lambda clock, table: opt.PowerSignOptimizer(0.02), True, sparse=False)
run("stale", lambda clock, table: opt.DropStaleGradientOptimizer(train.GradientDescentOptimizer(0.1), 0), False)
run("too stale", lambda clock, table: opt.DropStaleGradientOptimizer(train.GradientDescentOptimizer(0.1), -1), False)
run("ggt", lambda clock, table: opt.GGTOptimizer(0.1, window=3, svd_eps=0.01), False, sparse=False, digits=4)
run("shampoo", lambda clock, table: opt.ShampooOptimizer(clock, learning_rate=0.1, epsilon=0.1), False, digits=4)
run("shampoo diagonal", lambda clock, table: opt.ShampooOptimizer(clock, 1, learning_rate=lambda step: 0.2 / step), False)
run("shampoo seldom", lambda clock, table: opt.ShampooOptimizer(
    clock, 3, 0.5, 0.5, 0.9, 0.1, 0.1, svd_interval=2, precond_update_interval=2, epsilon=0.1), False, digits=4)
run("shampoo iterative", lambda clock, table: opt.ShampooOptimizer(
    clock, learning_rate=0.1, epsilon=0.1, use_iterative_root=True), False, digits=3)

sess = tf.InteractiveSession()
for decay in (sign_decay.get_linear_decay_fn(8), sign_decay.get_cosine_decay_fn(8, 1.5, 1.0),
              sign_decay.get_restart_decay_fn(8, 2, 1.5)):
    print(rounded(sess.run([decay(step) for step in (0, 1, 3, 5, 6, 9)])))
matrix = tf.constant([[4.0, 1.0], [1.0, 3.0]])
print(rounded(matrix_functions.matrix_square_root(matrix, 2).eval(), 4),
      rounded(matrix_functions.matrix_inverse_pth_root(matrix, 2, -0.25).eval(), 4))

weight, gradient = tf.get_variable("weight", initializer=[[3.0, 4.0], [0.3, 0.4]]), tf.placeholder(tf.float32, [2, 2])
adagrad = opt.RegAdagradOptimizer(0.1)
with adagrad.avoid_updating_slots():
    regularise = adagrad.apply_gradients([(gradient, weight)])
multitask = opt.MultitaskOptimizerWrapper(train.MomentumOptimizer(0.1, 0.9))
clipped, norm = opt.clip_gradients_by_global_norm([(gradient, weight)], 1.0)
some_tasks = multitask.apply_gradients(clipped)
by_row = opt.VariableClippingOptimizer(train.GradientDescentOptimizer(0.1), {weight: [1]}, 2.0).minimize(
    tf.reduce_sum(tf.gather(weight, [0])))
averaging = opt.MovingAverageOptimizer(train.GradientDescentOptimizer(1.0), 0.75)
average = averaging.apply_gradients([(gradient, weight)])
decay_all = opt.AdamWOptimizer(0.5, 0.0).minimize(tf.reduce_sum(weight), decay_var_list=[tf.Variable(0.0)])
tf.global_variables_initializer().run()
for update, size in [(regularise, 1), (some_tasks, 1), (some_tasks, 0), (by_row, 0), (average, 2), (decay_all, 0)]:
    _, length = sess.run([update, norm], {gradient: np.full([2, 2], size)})
    print(rounded(weight.eval()), rounded(length), rounded(adagrad.get_slot(weight, "accumulator").eval()[0]))
path = averaging.swapping_saver().save(sess, "./swapped")
print([rounded(train.load_variable(path, name)) for name in ("weight", "weight/ExponentialMovingAverage")])


class FixedSteps(opt.ExternalOptimizerInterface):
    def _minimize(self, initial_val, loss_grad_func, step_callback, optimizer_kwargs, packed_bounds, **unused):
        print(rounded(packed_bounds), rounded(unused["inequality_grad_funcs"][0](initial_val)))
        for _ in range(optimizer_kwargs["steps"]):
            initial_val = initial_val - 0.1 * loss_grad_func(initial_val)[1]
            step_callback(initial_val)
        return initial_val


point, height, target = tf.Variable([[1.0, 2.0]]), tf.Variable(3.0), tf.placeholder(tf.float32)
loss = tf.reduce_sum(tf.square(point - target)) + tf.square(height)
search = FixedSteps(loss, [point, height], inequalities=[2 * height], var_to_bounds={point: (0, [5, 6])}, steps=2)
sess.run([point.initializer, height.initializer])
search.minimize(feed_dict={target: 4}, fetches=[loss, height], step_callback=lambda x: print("at", rounded(x)),
                loss_callback=lambda *values: print("loss", rounded(values)))
print(rounded(point.eval()), rounded(height.eval()))
