"""What runs inside the program on both sides.

The reference loads this package from its folder, so it imports nothing else of tfcompat. It may
be Python 2.7, so the code keeps to what `compare/lowering.py` can respell, and to the standard
library of both.
"""
