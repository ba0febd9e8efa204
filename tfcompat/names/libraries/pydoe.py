"""What old code needs from pyDOE."""

from tfcompat.names.libraries import OURS, same

MODULES = {"pyDOE": "pydoe"}
NAMES = {"pyDOE": same(f"{OURS}.pydoe", "lhs")}
