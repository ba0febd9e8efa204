"""What old code needs from Pillow."""

from tfcompat.names.libraries import renamed

NAMES = {
    "PIL": {"PILLOW_VERSION": "PIL:__version__"},
    "PIL.Image": renamed("PIL.Image", {
        "ANTIALIAS": "LANCZOS", "CUBIC": "BICUBIC", "LINEAR": "BILINEAR",
    }),
}
