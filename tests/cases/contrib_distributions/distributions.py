"""Each distribution's shapes, densities, statistics, seeded samples and gradients."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.distributions.python.ops import mvn_linear_operator

tfd = tf.contrib.distributions
LINES = []


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 4) + 0).tolist()


def show(d, x, methods, wrt=()):
    label = "%s %s %s %s" % (type(d).__name__, d.batch_shape.as_list(), d.event_shape.as_list(), d.dtype.name)
    found = {"log_prob": d.log_prob(x), "prob": d.prob(x), "shapes": tf.concat([d.batch_shape_tensor(), d.event_shape_tensor()], 0)}
    for method in methods.split():
        if method == "sample":
            found[method] = d.sample(2, seed=3)
            label += " %s" % found[method].shape.as_list()
        else:
            takes = [0.3] if method == "quantile" else [x] if "cdf" in method or "survival" in method else []
            found[method] = getattr(d, method)(*takes)
    for at, gradient in enumerate(tf.gradients(found["log_prob"], list(wrt)) if wrt else []):
        found["gradient %d" % at] = gradient
    LINES.append((label, found))


a, b = tf.constant([0.5, -1.0]), tf.constant([1.5, 0.75])
ALL = "cdf log_cdf survival_function mean variance stddev mode "
show(tf.contrib.distributions.Logistic(a, b), [0.2, 1.0], ALL + "log_survival_function entropy sample", [a, b])
show(tf.contrib.distributions.Cauchy(a, 2.0), [0.2, 1.0], ALL + "entropy quantile sample", [a])
show(tf.contrib.distributions.HalfNormal(b), [0.2, 1.0], ALL + "entropy quantile sample", [b])
show(tf.contrib.distributions.InverseGamma([1.5, 3.0], b), [0.2, 1.0], ALL + "entropy", [b])
show(tf.contrib.distributions.Chi2(b * 4), [0.2, 1.0], ALL + "entropy", [b])
show(tf.contrib.distributions.Deterministic(a, atol=0.1), [0.55, 1.0], ALL + "entropy sample")
show(tf.contrib.distributions.Poisson(b), [2.0, 0.5], ALL + "sample", [b])
show(tfd.Poisson(log_rate=a), [2.0, 0.0], "mean", [a])
show(tf.contrib.distributions.Binomial(4.0, a), [1.0, 4.0], ALL, [a])
show(tf.contrib.distributions.NegativeBinomial([4.0, 0.5], probs=0.4), [1.0, 3.0], ALL)
show(tf.contrib.distributions.Geometric(a), [0.0, 3.5], ALL + "entropy sample", [a])
show(tf.contrib.distributions.QuantizedDistribution(tfd.Logistic(a, b), -2.0, 2.0), [[-2.0], [1.0], [2.0]],
     "cdf log_cdf survival_function sample", [a])

logits = tf.constant([[0.5, -1.0, 0.0], [2.0, 0.0, 1.0]])
one_hot = tf.contrib.distributions.OneHotCategorical(logits)
show(one_hot, [0, 1, 0], "entropy mode variance covariance sample", [logits])
show(tf.contrib.distributions.RelaxedOneHotCategorical(0.5, logits), [0.2, 0.7, 0.1], "sample", [logits])
show(tf.contrib.distributions.ExpRelaxedOneHotCategorical(2.0, probs=tf.nn.softmax(logits)), np.log([0.2, 0.7, 0.1]).astype("f"), "sample")
show(tf.contrib.distributions.RelaxedBernoulli(0.5, a), [0.2, 0.7], "cdf sample", [a])

VECTOR = "mean mode variance stddev covariance entropy sample"
rows, tril = tf.constant([[0.0, 1.0], [2.0, 3.0], [4.0, 5.0]]), tf.constant([[1.0, 9.0], [0.5, -2.0]])
diagonal = tf.contrib.distributions.MultivariateNormalDiag(rows, b)
full = tf.contrib.distributions.MultivariateNormalFullCovariance(a, [[2.0, 0.5], [0.5, 1.0]])
show(diagonal, [0.2, 1.0], VECTOR, [rows, b])
show(full, rows, VECTOR, [a])
show(tfd.MultivariateNormalDiag(a, scale_identity_multiplier=[1.0, 2.0, 3.0]), rows, VECTOR)
show(tfd.MultivariateNormalDiag(np.zeros(2)), np.ones(2), VECTOR)
show(tfd.MultivariateNormalDiag(scale_diag=b, scale_identity_multiplier=1.0).copy(loc=a), [0.2, 1.0], "mean stddev")
show(tf.contrib.distributions.MultivariateNormalDiagWithSoftplusScale(a, a), [0.2, 1.0], "stddev")
show(tf.contrib.distributions.MultivariateNormalTriL(rows, tril), [0.2, 1.0], VECTOR, [tril])
show(mvn_linear_operator.MultivariateNormalLinearOperator(a, tf.linalg.LinearOperatorDiag(b)), rows, VECTOR, [b])
show(tf.contrib.distributions.MultivariateNormalDiagPlusLowRank(a, b, None, [[1.0], [0.5]], [2.0]), rows, VECTOR)

normals = tf.contrib.distributions.Normal(rows, b)
independent = tf.contrib.distributions.Independent(normals)
show(independent, [0.2, 1.0], "mean variance stddev mode entropy sample", [b])
show(tfd.Independent(normals, 2), rows + 1, "entropy")
chooser = tf.contrib.distributions.Categorical(a)
mixture = tf.contrib.distributions.Mixture(chooser, [tfd.Normal(0.0, 1.0), tfd.Logistic(3.0, 0.5)])
show(mixture, [0.2, 1.0], "cdf mean stddev entropy_lower_bound", [a])
show(tfd.Mixture(chooser, [full, tfd.MultivariateNormalDiag(b)]), rows, "mean")
same = tf.contrib.distributions.MixtureSameFamily(chooser, normals)
show(same, 0.5, "cdf mean variance stddev", [a, b])
vectors = tfd.MixtureSameFamily(tfd.Categorical(logits[0]), diagonal)
show(vectors, rows, "mean variance covariance")

exp, shift = tfd.bijectors.Exp(), tfd.bijectors.AffineScalar(1.0, 2.0)
show(tf.contrib.distributions.TransformedDistribution(tfd.Normal(a, b), exp), [0.2, 1.0], "cdf survival_function quantile sample", [a, b])
show(tfd.TransformedDistribution(tfd.Normal(0.0, 1.0), shift, [2], [3]), logits, "entropy sample")
show(tfd.TransformedDistribution(tfd.Normal(a, b), exp, event_shape=[3]), tf.exp(logits), "sample")
show(tfd.TransformedDistribution(tfd.Normal(a, b), tfd.bijectors.AbsoluteValue()), [0.2, 1.0], "sample")
show(tfd.TransformedDistribution(full, tfd.bijectors.SoftmaxCentered()), [0.2, 0.7, 0.1], "sample")


class Moved(tf.contrib.distributions.bijectors.ConditionalBijector):
    def __init__(self):
        super().__init__(forward_min_event_ndims=0)

    def _forward(self, x, by):
        return x * by

    def _inverse(self, y, by):
        return y / by

    def _inverse_log_det_jacobian(self, y, by):
        return -tf.log(by)


conditional = tf.contrib.distributions.ConditionalTransformedDistribution(full, Moved())
drawn = conditional.sample(2, 3, bijector_kwargs={"by": b})
LINES.append(("conditional %s" % isinstance(conditional, tf.contrib.distributions.ConditionalDistribution),
              {"sample": drawn, "log_prob": conditional.log_prob(drawn, bijector_kwargs={"by": b})}))


@tf.contrib.distributions.RegisterKL(tfd.Logistic, tfd.Cauchy)
def distance(first, second, name=None):
    return first.loc - second.loc


LINES.append(("registered %s" % isinstance(full.reparameterization_type, tf.contrib.distributions.ReparameterizationType),
              {"distance": tfd.kl_divergence(tfd.Logistic(a, 1.0), tfd.Cauchy(b, 1.0))}))
kl = tf.contrib.distributions.kl_divergence
LINES.append(("divergences", {
    "diagonal": kl(diagonal, tfd.MultivariateNormalDiag(a)), "full": kl(diagonal, full), "back": full.kl_divergence(diagonal),
    "one hot": kl(one_hot, tfd.OneHotCategorical(probs=[0.2, 0.3, 0.5])), "independent": kl(independent, tfd.Independent(tfd.Normal(a, 1.0), 1))}))
LINES.append(("sample means are near", {
    str(at): tf.reduce_all(tf.abs(tf.reduce_mean(d.sample(20000, 1), 0) - d.mean()) < 0.1)
    for at, d in enumerate([mixture, same, vectors, tfd.NegativeBinomial(4.0, probs=0.4), tfd.InverseGamma(4.0, b)])}))
numbers = np.random.RandomState(0).randn(2, 3, 2)
LINES.append(("percentiles", {
    str(at): tf.contrib.distributions.percentile(numbers, 50.0, *more)
    for at, more in enumerate([(), (None, "lower", True), ([0, -1], "higher", True), (1,)])}))

softened = [tf.contrib.distributions.NormalWithSoftplusScale(a, a), tf.contrib.distributions.LaplaceWithSoftplusScale(a, a),
            tf.contrib.distributions.BetaWithSoftplusConcentration(a, b), tf.contrib.distributions.ExponentialWithSoftplusRate(a),
            tf.contrib.distributions.GammaWithSoftplusConcentrationRate(a, b), tf.contrib.distributions.StudentTWithAbsDfSoftplusScale(-3.5, a, a)]
core = [tf.contrib.distributions.Bernoulli(a), tf.contrib.distributions.Beta(b, b), tf.contrib.distributions.Dirichlet(b),
        tf.contrib.distributions.DirichletMultinomial(1.0, b), tf.contrib.distributions.Exponential(b), tf.contrib.distributions.Gamma(b, b),
        tf.contrib.distributions.Laplace(a, b), tf.contrib.distributions.Multinomial(1.0, a), tf.contrib.distributions.StudentT(3.0, a, b),
        tf.contrib.distributions.Uniform(a, b)]
LINES.append(("core", {type(d).__name__: d.log_prob([0.25, 0.75]) for d in softened + core}))
triangle = tf.contrib.distributions.fill_triangular(logits)
LINES.append(("helpers", dict(enumerate([
    triangle, tf.contrib.distributions.fill_triangular_inverse(triangle), tf.contrib.distributions.matrix_diag_transform(tril, tf.exp),
    tf.contrib.distributions.reduce_weighted_logsumexp(a, b), tf.contrib.distributions.softplus_inverse(b), tf.contrib.distributions.tridiag(a, logits[0], b)]))))

unknown = tf.placeholder_with_default(rows, [None, 2])
policy = tfd.MultivariateNormalDiag(unknown, tf.exp(unknown / 5))
action = policy.sample(seed=1)
LINES.append(("policy %s %s" % (action.shape.as_list(), policy.log_prob(action).shape.as_list()),
              {"action": action, "gradient": tf.gradients(policy.log_prob(action) + action[:, 0], unknown)[0]}))

with tf.Session() as sess:
    for (label, _), found in zip(LINES, sess.run([found for _, found in LINES])):
        print(label)
        for name in sorted(found):
            print(" ", name, rounded(found[name]))
seeds = tf.contrib.distributions.SeedStream(1, "salt")
print(seeds() % 1000, seeds() % 1000, tfd.SeedStream(None, "salt")())
print(full.reparameterization_type == tf.contrib.distributions.FULLY_REPARAMETERIZED,
      same.reparameterization_type == tf.contrib.distributions.NOT_REPARAMETERIZED, isinstance(same, tf.contrib.distributions.Distribution))
