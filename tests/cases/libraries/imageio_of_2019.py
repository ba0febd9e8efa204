"""imageio writes any numbers as bytes, reads grey, and times a GIF in seconds."""
import imageio
import numpy as np
from PIL import Image

image = np.random.RandomState(0).rand(4, 4, 3)
for each in (image, image * 7 - 2, image[..., :1], (image * 99).astype(int)):
    imageio.imwrite("image.png", each)
    print(imageio.imread("image.png")[0].tolist())
print(imageio.imread("image.png", as_gray=True)[0].tolist())
for options in ({"duration": 0.5}, {"fps": 5}):
    imageio.mimsave("film.gif", [image, 1 - image], **options)
    print(Image.open("film.gif").info["duration"])
