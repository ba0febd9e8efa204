"""Pillow's sizes of text, default filter and font, and lenient coordinates."""
import zlib

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps


def digest(*pictures):
    print(*["%s %s %x" % (each.mode, each.size, zlib.crc32(each.tobytes())) for each in pictures])


pixels = np.random.RandomState(0).randint(0, 256, (40, 60, 3)).astype(np.uint8)
picture = Image.fromarray(pixels)
digest(picture.resize((17, 9)), picture.resize((17, 9), Image.ANTIALIAS), picture.resize(size=np.float32([8, 8])))
digest(picture.convert("L"), picture.convert("RGBA").convert("L"), ImageOps.fit(picture, (20, 20)))
digest(Image.fromarray(pixels, "YCbCr"), Image.fromarray(pixels[..., 0].astype(np.int8), "L"),
       Image.fromarray(pixels / 255.0, "RGB"), Image.fromarray(pixels[..., 0], mode="P"))

draw, font = ImageDraw.Draw(picture), ImageFont.load_default()
print(font.getsize("cat: 97%"), draw.textsize("cat"), draw.textsize("a\nlonger", font), draw.multiline_textsize("a", spacing=2))
draw.rectangle([30.7, 20.2, 5.5, 3], outline="red")
draw.rectangle([tuple(np.float32([2, 30])), tuple(np.float32([9, 22]))], fill="blue")
digest(picture)
draw.ellipse([30, 30, 10, 10], fill="green")
digest(picture)
draw.text((3.6, 4.4), "cat", fill="white")
digest(picture)
