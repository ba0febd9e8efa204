"""Names that are adapted further in a process that executes eagerly.

Each adapter returns something that still acts as the original inside a graph.
"""

from __future__ import annotations

from tfcompat.names import api
from tfcompat.names.rows import spread, under

_EAGER = "tfcompat.inputs.eager"
_QUEUES = "FIFOQueue PaddingFIFOQueue PriorityQueue RandomShuffleQueue"
_PARSERS = "decode_csv decode_raw parse_example parse_single_example parse_single_sequence_example"

ADAPTED = spread({
    under("train", "input_producer range_input_producer string_input_producer"):
        f"{_EAGER}.producers:queue_producer",
    "train.limit_epochs train.slice_input_producer": f"{_EAGER}.producers:tensor_producer",
    "FixedLengthRecordReader IdentityReader LMDBReader TFRecordReader TextLineReader "
    "WholeFileReader": f"{_EAGER}.readers:reader_class",
    f"{_QUEUES} {under('queue', _QUEUES)} io.PaddingFIFOQueue io.PriorityQueue "
    "io.RandomShuffleQueue": f"{_EAGER}.queues:queue_class",
    under("train", """
        batch batch_join maybe_batch maybe_batch_join maybe_shuffle_batch maybe_shuffle_batch_join
        shuffle_batch shuffle_batch_join
    """): f"{_EAGER}.batches:batch_function",
    "train.QueueRunner train.queue_runner.QueueRunner": f"{_EAGER}.queues:runner_class",
    "train.add_queue_runner train.queue_runner.add_queue_runner": f"{_EAGER}.queues:add_runner",
    "train.start_queue_runners train.queue_runner.start_queue_runners":
        f"{_EAGER}.sessions:start_runners",
    "Session InteractiveSession": f"{_EAGER}.sessions:session_class",
    under("train", "MonitoredSession MonitoredTrainingSession SingularMonitoredSession"):
        f"{_EAGER}.sessions:monitored",
    """global_variables_initializer local_variables_initializer tables_initializer
       variables_initializer initialize_all_tables initialize_all_variables
       initialize_local_variables initialize_variables initializers.global_variables
       initializers.local_variables initializers.tables_initializer initializers.variables
       no_op""": f"{_EAGER}.op_adapters:initializer",
    "group": f"{_EAGER}.op_adapters:group",
    "constant": f"{_EAGER}.op_adapters:constant",
    "executing_eagerly": f"{_EAGER}.op_adapters:executing_eagerly",
    "reset_default_graph": f"{_EAGER}.op_adapters:reset_default_graph",
    "random.set_random_seed set_random_seed": f"{_EAGER}.op_adapters:outside_records",
    f"{_PARSERS} {under('io', _PARSERS)} io.parse_sequence_example":
        f"{_EAGER}.op_adapters:names_the_file",
    "python.eager.function.defun": f"{_EAGER}.op_adapters:runs_at_once",
    "GradientTape": f"{_EAGER}.op_adapters:gradient_tape",
    "train.Supervisor": f"{_EAGER}.op_adapters:supervisor_class",
    "data.Iterator": f"{_EAGER}.op_adapters:iterator_class",
    # These decide in Python, before any op sees the record, whether to run now.
    """Assert case cond debugging.Assert foldl foldr map_fn print py_function scan
       while_loop control_dependencies""": f"{_EAGER}.op_adapters:follows_records",
    "py_func": f"{_EAGER}.op_adapters:py_func",
    # These draw a number before they use the record.
    "layers.dropout nn.dropout random_crop " + under("image", """
        random_brightness random_contrast random_crop random_flip_left_right random_flip_up_down
        random_hue random_jpeg_quality random_saturation
    """): f"{_EAGER}.op_adapters:follows_records",
    "multinomial random_gamma random_normal random_poisson random_shuffle random_uniform "
    "truncated_normal " + under("random", """
        categorical gamma multinomial normal poisson shuffle truncated_normal uniform
    """): f"{_EAGER}.op_adapters:random_op",
    "gradients hessians placeholder sparse_placeholder sparse.placeholder summary.FileWriter "
    "summary.merge summary.merge_all "
    + under("train", "export_meta_graph import_meta_graph"):
        f"{_EAGER}.op_adapters:needs_graph",
    under("metrics", " ".join(api.members("metrics"))): f"{_EAGER}.op_adapters:needs_graph",
})
