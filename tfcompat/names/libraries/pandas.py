"""What old code needs from pandas."""

from tfcompat.names.libraries import OURS

_AS_MATRIX = f"{OURS}.pandas:as_matrix"
NAMES = {
    "pandas:DataFrame": {"as_matrix": _AS_MATRIX, "iteritems": "pandas:DataFrame.items"},
    "pandas:Series": {"as_matrix": _AS_MATRIX, "iteritems": "pandas:Series.items"},
}
