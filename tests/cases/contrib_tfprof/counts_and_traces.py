"""tfprof counts parameters and operations, and a ProfileContext traces the steps that it is told to."""
import os
import sys

import tensorflow as tf

# The native profiler prints notices of its own, which vary between releases.
sys.stdout = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
analyzer = tf.contrib.tfprof.model_analyzer
w = tf.get_variable("w", [4, 3])
y = tf.matmul(tf.ones([2, 4]), w, name="y")
graph = tf.get_default_graph()
quiet = lambda options: dict(options, output="none")
print(analyzer.print_model_analysis(graph, tfprof_options=quiet(analyzer.TRAINABLE_VARS_PARAMS_STAT_OPTIONS)).total_parameters)
counted = analyzer.print_model_analysis(graph, tfprof_cmd="op", tfprof_options=quiet(analyzer.FLOAT_OPS_OPTIONS))
print(counted.children[0].name, counted.children[0].float_ops)
tf.contrib.tfprof.tfprof_logger.write_op_log(graph, ".")
print(os.path.exists("tfprof_log"))

with tf.contrib.tfprof.ProfileContext("profiles", trace_steps=[], dump_steps=[2]) as context:
    context.add_auto_profiling("scope", quiet(analyzer.PRINT_ALL_TIMING_MEMORY), [1])
    with tf.Session() as sess:
        sess.run(w.initializer)
        for step in range(1, 5):
            if step == 4:
                context.trace_next_step()
                context.dump_next_step()
            sess.run(y)
    print(sorted(os.listdir("profiles")), list(context.get_profiles("scope")))
    print(context.get_profiles("scope")[1].total_requested_bytes > 0)
    try:
        context.get_profiles("op")
    except ValueError:
        print("no such profile")

print(list(analyzer.advise(graph, tfprof_options={"OperationChecker": {}}).checkers))
