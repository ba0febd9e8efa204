"""What the loaded TensorFlow can do, or has changed, where looking for a name would not tell."""

from __future__ import annotations

import numpy as np

from tfcompat import versions
from tfcompat.backend.loading import import_tensorflow

import_tensorflow()
RELEASE = versions.loaded_release()
_IS_1_13, _IS_TF1 = RELEASE == versions.OLDEST_SUPPORTED, RELEASE < (2, 0)

# The release as a whole.
IS_THE_REFERENCE = _IS_1_13
IS_NEWER_THAN_KNOWN = RELEASE > versions.NEWEST_KNOWN
STARTS_IN_GRAPH_MODE = _IS_TF1
HAS_CONTRIB = _IS_TF1
HAS_ESTIMATOR = RELEASE < versions.FIRST_WITH_KERAS_3
HAS_KERAS_3 = RELEASE >= versions.FIRST_WITH_KERAS_3

# Ops.
HAS_TF32 = RELEASE >= (2, 4)
MAXIMUM_PASSES_NAN_ON = not _IS_TF1
ADJUST_GAMMA_SCALES_ARRAYS = _IS_1_13
SUPPRESSES_BOXES_AT_THE_THRESHOLD = RELEASE < (2, 10)
PARSERS_TAKE_ANY_RANK = not _IS_TF1
PARSERS_REFUSE_EMPTY_FEATURES = not _IS_TF1
GLOB_REFUSES_MISSING_FOLDERS = _IS_TF1
HAS_LMDB_READER = not versions.needs_lmdb("LMDBReader", RELEASE)

# Sessions. With NumPy 2, a feed becomes an array of its own type first, and is then cast.
CASTS_FEEDS_AFTERWARDS = RELEASE >= (2, 18) and not np.__version__.startswith("1.")
GRAPHS_OWN_A_THREAD = _IS_1_13

# Eager execution.
CONVERTS_EAGER_OPERANDS = _IS_1_13 or not _IS_TF1
TAKES_ARRAYS_WITHOUT_A_COPY = not _IS_TF1
SPARSE_TENSORS_ARE_PLAIN = not _IS_TF1

# Datasets.
DATASETS_BELONG_TO_A_GRAPH = not _IS_1_13
CAN_SAVE_DATASETS = RELEASE >= (2, 4)
DATASETS_READ_AHEAD = not _IS_TF1
MAP_COUNTS_CALLS_IN_INT64 = RELEASE >= (2, 2)
OPTIONS_ARE_A_STAGE = RELEASE >= (2, 6)
# It does on 2.15, and not on the releases at either end.
UNBATCH_MAY_CRASH_ON_EMPTY_ROWS = (2, 10) < RELEASE < (2, 22)
GENERATORS_ARE_SLOW = RELEASE >= (2, 4)
HAS_DATASET_STATISTICS = _IS_TF1
FUSES_SHUFFLE_WITH_REPEAT = _IS_TF1
SEEDS_EAGER_SHUFFLES_ONCE = (1, 13) < RELEASE < (2, 4)
ITERATOR_CLEAN_UP_CAN_DEADLOCK = _IS_1_13

# Keras 2: the package of its source, and the attribute in which a layer keeps its own layers.
if HAS_KERAS_3:
    KERAS_SOURCES = "tf_keras.src"
else:
    KERAS_SOURCES = "keras.src|keras" if RELEASE >= (2, 6) else "tensorflow.python.keras"
KERAS_SUBLAYERS = "_layers" if RELEASE < (2, 5) else "_self_tracked_trackables"
