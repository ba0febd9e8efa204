"""In a stereogram, the pixels that the two eyes see have one colour, and nearer ones lie closer."""
import numpy as np
import tensorflow as tf

depths = np.zeros((2, 6))
depths[1, 2:4] = 5
picture = tf.contrib.image.single_image_random_dot_stereograms(
    depths, convergence_dots_size=2, eye_separation=0.5, number_colors=1000,
    output_image_shape=[90, 12, 1], output_data_window=[84, 6])
print(picture.shape, picture.dtype.name)
with tf.Session() as sess:
    colours = sess.run(picture).astype(int) @ [1, 256, 65536]
for row in colours[[1, 5]].tolist():
    print([row.index(each) for each in row])
print(np.argwhere(colours == 0).tolist())
