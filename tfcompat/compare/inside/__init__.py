"""What runs inside the program on both sides.

The reference loads this package from its folder, so it imports nothing else of tfcompat.
"""
