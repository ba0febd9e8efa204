"""What a legacy program's `import keras` gives. The view takes this module's place."""

import sys

from tfcompat.standalone.view import RESOLVER

sys.modules[__name__] = RESOLVER.overlay("")
