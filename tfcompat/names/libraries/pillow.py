"""What old code needs from Pillow."""

from tfcompat.names.libraries import OURS, Call, by_owner, renamed, same

LAST_OLD_RELEASE = (6, 2)
_HERE = f"{OURS}.pillow"
_NEAREST = 0

NAMES = {
    "PIL": {"PILLOW_VERSION": "PIL:__version__"},
    "PIL.Image": renamed("PIL.Image", {
        "ANTIALIAS": "LANCZOS", "CUBIC": "BICUBIC", "LINEAR": "BILINEAR",
        "PILLOW_VERSION": "__version__",
    }),
    "PIL.ImageDraw:ImageDraw": same(_HERE, "multiline_textsize textsize"),
    "PIL.ImageFont:FreeTypeFont": same(_HERE, "getoffset getsize getsize_multiline"),
    "PIL.ImageFont:ImageFont": same(_HERE, "getsize"),
    "PIL.ImageFont:TransposedFont": same(_HERE, "getsize"),
}

CALLS = by_owner({
    "PIL.Image": {
        "fromarray": Call(through=f"{_HERE}:fromarray"),
    },
    "PIL.Image:Image": {
        "convert": Call(through=f"{_HERE}:convert"),
        "resize": Call(defaults={"resample": _NEAREST}, through=f"{_HERE}:with_whole_size"),
        "save": Call(through=f"{_HERE}:save"),
    },
    "PIL.ImageDraw": {"Draw": Call(through=f"{_HERE}:with_bitmap_font")},
    "PIL.ImageDraw:ImageDraw": {
        "arc chord ellipse pieslice": Call(through=f"{_HERE}:ellipse"),
        "multiline_text text": Call(through=f"{_HERE}:text"),
        "rectangle": Call(through=f"{_HERE}:rectangle"),
    },
    "PIL.ImageFont": {"load_default": Call(through=f"{_HERE}:load_default")},
    "PIL.ImageOps": {"fit pad": Call(defaults={"method": _NEAREST})},
})
