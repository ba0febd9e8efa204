"""What old code needs from SciPy."""

from tfcompat.names.libraries import same

NAMES = {
    "scipy.misc": same("scipy.special", "comb factorial logsumexp"),
    "scipy.signal": {
        **same("scipy.signal.windows", "bartlett blackman gaussian hamming hann kaiser triang"),
        "hanning": "scipy.signal.windows:hann",
    },
}
