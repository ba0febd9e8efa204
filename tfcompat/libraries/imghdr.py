"""`imghdr`, with which programs weed out files that are not the images that they seem."""

from __future__ import annotations

import os
import re
from typing import IO

__all__ = ["what"]
_SIGNATURES = {
    "jpeg": rb".{6}(JFIF|Exif)",
    "png": rb"\x89PNG\r\n\x1a\n",
    "gif": rb"GIF8[79]a",
    "tiff": rb"MM|II",
    "rgb": rb"\x01\xda",
    "pbm": rb"P[14][ \t\n\r]",
    "pgm": rb"P[25][ \t\n\r]",
    "ppm": rb"P[36][ \t\n\r]",
    "rast": rb"\x59\xa6\x6a\x95",
    "xbm": rb"#define ",
    "bmp": rb"BM",
    "webp": rb"RIFF.{4}WEBP",
    "exr": rb"\x76\x2f\x31\x01",
}


def what(file: str | os.PathLike[str] | IO[bytes], h: bytes | None = None) -> str | None:
    if h is None:
        if isinstance(file, (str, os.PathLike)):
            with open(file, "rb") as opened:
                return what(opened)
        position, h = file.tell(), file.read(32)
        file.seek(position)
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, h, re.S)), None)
