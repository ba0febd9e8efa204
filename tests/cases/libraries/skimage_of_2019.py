"""scikit-image's removed names and old defaults."""
import numpy as np
from skimage import color, draw, filters, io, measure, morphology, transform

image = np.random.RandomState(0).rand(12, 12, 3).astype("f")
for each in (transform.resize(image, (5, 5)), transform.resize(image[..., 0] > 0.5, (20, 20)), transform.rescale(image, 0.5),
             filters.gaussian(image.astype(float), 1), color.rgb2grey(image[..., 0]),
             morphology.dilation(image[..., 0], selem=np.ones((3, 3)))):
    print(each.dtype, each.shape, "%.4f %.4f" % (each.mean(), each.ravel()[1]))
print("%.4f %.4f %.4f" % (measure.compare_psnr(image, image**2), measure.compare_mse(image, image**2),
                          measure.compare_ssim(image, image**2, multichannel=True)), len(draw.circle(5, 5, 3)[0]))
io.imsave("image.png", image)
print(io.imread("image.png")[0, :2].tolist())
