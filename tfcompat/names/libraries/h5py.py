"""What old code needs from h5py."""

from tfcompat.names.libraries import OURS

NAMES = {"h5py:Dataset": {"value": f"{OURS}.h5py:dataset_value"}}
REPAIRS = {"h5py": f"{OURS}.h5py:repair"}
