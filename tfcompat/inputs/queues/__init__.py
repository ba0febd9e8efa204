"""Queue runners that read, compute and enqueue a chunk of records in each step.

The program keeps its reader, its queue and its threads. `runner_analysis` finds the parts of a
runner, `chunk_ops` builds the ops for a chunk, and a `chunk_worker` takes the place of the enqueue
op. Records go to a `sink`: the real queue, or a `column_queue` while only batches are asked for.

A `driver` gives a runner's steps to whoever has the threads: TensorFlow, through `sessions` and
`wrappers`, or eager mode.
"""
