"""The steps that odeint takes, gradients through both solvers, and what they refuse."""
import numpy as np
import tensorflow as tf

solve, fixed = tf.contrib.integrate.odeint, tf.contrib.integrate.odeint_fixed
rate = tf.constant(1.5, tf.float64)
swing = lambda y, t: tf.stack([y[1], -rate * tf.sin(y[0]) + t])
start, times = np.array([1.0, 0.0]), [0.0, 0.3, 2.0]
path, info = solve(swing, start, times, rtol=1e-4, full_output=True)
coarse = fixed(swing, start, times, 0.25, "midpoint")
turn = solve(lambda y, t: 1j * y, np.complex128(1), times, method="dopri5", options={"first_step": 0.1})
results = [path, coarse, tf.real(turn), fixed(lambda y, t: y, 1.0, times)]
results += [info[key] for key in sorted(info)] + tf.gradients(coarse, rate)
results += tf.gradients(solve(swing, start, times), rate)
print(path.shape, coarse.shape)
with tf.Session() as sess:
    for value in sess.run(results):
        print(" ".join("%.3f" % each for each in np.ravel(value)))
    for wrong in (
        lambda: solve(swing, start, [1.0, 0.0]),
        lambda: solve(swing, start, times, method="dopri5", options={"max_num_steps": 1}),
        lambda: solve(swing, start, times, method="euler"),
        lambda: solve(swing, start, times, options={}),
        lambda: solve(swing, [1, 0], times),
        lambda: fixed(swing, start, tf.constant([0, 1])),
        lambda: fixed(swing, start, times, method="euler"),
    ):
        try:
            sess.run(wrong())
        except (tf.errors.InvalidArgumentError, TypeError, ValueError) as error:
            print(type(error).__name__)
