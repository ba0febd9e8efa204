import os
import sys

if __name__ == "__main__":
    # `-m` puts the working folder first, where a user's `tokenize.py` would be run as Python's.
    if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
        sys.path[0] = os.devnull

    from tfcompat.cli.main import main

    main()
