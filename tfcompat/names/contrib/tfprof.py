"""The rows of `tf.contrib.tfprof`."""

from tfcompat.names.rows import from_module

_OURS = "tfcompat.contrib.tfprof"

MOVED = {
    "python.profiler.profile_context.ProfileContext": f"{_OURS}:ProfileContext",
    **from_module("contrib.tfprof.model_analyzer", _OURS, """
        FLOAT_OPS_OPTIONS PRINT_ALL_TIMING_MEMORY TRAINABLE_VARS_PARAMS_STAT_OPTIONS advise
        print_model_analysis
    """),
}

ALIASES = {"contrib.tfprof.tfprof_logger.write_op_log": "profiler.write_op_log"}
