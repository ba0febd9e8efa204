"""What old code needs from imageio."""

from tfcompat.names.libraries import OURS, Call, by_owner

LAST_OLD_RELEASE = (2, 27)
_HERE = f"{OURS}.imageio"

CALLS = by_owner({
    "imageio": {
        "imread": Call(through=f"{_HERE}:imread"),
        "imsave imwrite": Call("uri im format", through=f"{_HERE}:imwrite"),
        "mimsave mimwrite": Call("uri ims format", through=f"{_HERE}:mimwrite"),
    },
})
