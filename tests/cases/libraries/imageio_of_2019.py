"""imageio writes any numbers as bytes, reads grey, and times a GIF in seconds."""
import imageio
import numpy as np
from PIL import Image, PngImagePlugin

image = np.random.RandomState(0).rand(4, 4, 3)
for each in (image, image * 7 - 2, image[..., :1], (image * 99).astype(int)):
    imageio.imwrite("image.png", each)
    print(imageio.imread("image.png")[0].tolist())
print(imageio.imread("image.png", as_gray=True)[0].tolist())
for options in ({"duration": 0.5}, {"fps": 5}):
    imageio.mimsave("film.gif", [image, 1 - image], **options)
    print(Image.open("film.gif").info["duration"])

gamma = PngImagePlugin.PngInfo()
gamma.add(b"gAMA", (50000).to_bytes(4, "big"))
Image.fromarray(np.full((2, 3), 64, np.uint8)).save("gamma.png", pnginfo=gamma)
print(imageio.imread("gamma.png", ignoregamma=True)[0], imageio.imread("gamma.png", pilmode="RGB").shape)
turned = b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0"
Image.new("RGB", (3, 2)).save("photo.jpg", exif=turned)
print(imageio.imread("photo.jpg").shape, imageio.imread("photo.jpg", exifrotate=False).shape,
      imageio.imread(open("photo.jpg", "rb").read(), "jpg", as_gray=True).shape)
