"""A distribution checks even a constant parameter only when it runs, and knows its parameters' shapes."""
import tensorflow as tf

ds = tf.contrib.distributions
bad = [
    ds.Cauchy([1.0], [-5.0], validate_args=True).mode(),
    ds.HalfNormal([-1.0], validate_args=True).mean(),
    ds.bijectors.AbsoluteValue(validate_args=True).inverse_log_det_jacobian(-1.0, 0),
]
with tf.Session() as session:
    for each in bad:
        try:
            session.run(each)
        except tf.errors.InvalidArgumentError:
            print("refused")
    for family in (ds.Chi2, ds.HalfNormal, ds.Logistic):
        print(sorted((name, shape.as_list()) for name, shape in family.param_static_shapes([2, 3]).items()))
