"""What old code needs from PyYAML."""

from tfcompat.names.libraries import OURS

REPAIRS = {"yaml": f"{OURS}.yaml:repair"}
