"""Each score of contrib.gan.eval, with a small frozen network in the place of Inception."""
import os
import tarfile

import numpy as np
import tensorflow as tf

scores = tf.contrib.gan.eval
rng = np.random.RandomState(0)
with tf.Graph().as_default() as network:
    pixels = tf.placeholder(tf.float32, [None, 299, 299, 3], name="Mul")
    pool = tf.reduce_mean(pixels[:, :40, :40], [1, 2], keepdims=True, name="pool_3")
    tf.matmul(pool[:, 0, 0], np.float32(9 * rng.randn(3, 4)), name="logits")
tf.train.write_graph(network, ".", "inceptionv1_for_inception_score.pb", as_text=False)
# With the archive at hand, nothing is downloaded.
with tarfile.open("frozen_inception_v1_2015_12_05.tar.gz", "w:gz") as archive:
    archive.add("inceptionv1_for_inception_score.pb")
frozen = scores.get_graph_def_from_disk("inceptionv1_for_inception_score.pb")
assert frozen == scores.get_graph_def_from_resource(os.path.abspath("inceptionv1_for_inception_score.pb"))

small = [tf.constant(rng.randint(0, top, (6, 16, 16, 3)), tf.uint8) for top in (256, 150)]
real, made = map(scores.preprocess_image, small)
a, b = tf.constant(rng.randn(23, 4), tf.float32), tf.constant(rng.randn(17, 4) * 2 + 1, tf.float32)
corner = lambda images: images[:, 0, 0]
results = [
    scores.preprocess_image(small[0][0], 2, 1),
    scores.run_inception(real, frozen, output_tensor=["pool_3:0", "logits:0"])[0][0],
    scores.run_image_classifier(real, frozen, "Mul:0", "logits:0")[0],
    scores.inception_score(real, num_batches=2),
    scores.frechet_inception_distance(real, made, num_batches=3),
    scores.kernel_inception_distance(real, made),
    scores.kernel_inception_distance_and_std(real, made, max_block_size=3),
    scores.classifier_score(real, corner),
    scores.frechet_classifier_distance(real, made, corner),
    scores.kernel_classifier_distance(real, made, corner),
    scores.kernel_classifier_distance_and_std(real, made, corner),
    scores.mean_only_frechet_classifier_distance_from_activations(a, b),
    scores.diagonal_only_frechet_classifier_distance_from_activations(a, b),
    scores.kernel_classifier_distance_from_activations(a, b),
    scores.kernel_classifier_distance_and_std_from_activations(a, b, 7),
    scores.image_grid(tf.reshape(tf.range(12.0), [6, 2]), (2, 3), (2, 1), 1),
    scores.image_reshaper(tf.reshape(tf.range(1.0, 7), [3, 1, 2, 1])),
]
stripes = tf.cast(small[0] // 16, tf.float32) + np.float32(np.arange(16) % 2 * 200)[:, None]
distances = [
    scores.sliced_wasserstein_distance(small[0], stripes, 8, 200, 3, use_svd=use_svd) for use_svd in (False, True)
]
with tf.Session() as sess:
    for value in sess.run(results):
        print(np.shape(value), " ".join("%.4f" % each for each in np.ravel(value)))
    print([(len(levels), bool(2 * levels[0][0] < levels[0][1])) for levels in sess.run(distances)])
