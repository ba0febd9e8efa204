"""A library formats and matches with Python 3's rules."""
import logging, re, sys
logging.basicConfig(stream=sys.stdout, format="%(message)s")
logging.error("%s", 0.1 + 0.2)
print re.findall(r"(?u)\w+", "caf\xe9")
