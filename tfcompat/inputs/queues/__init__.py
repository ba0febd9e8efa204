"""Queue runners that read, compute and enqueue a chunk of records in each step.

The program keeps its reader, its queue and its threads. `runner_analysis` finds the parts of a
runner, `chunk_ops` builds the ops for a chunk, and a `chunk_worker` takes the place of the enqueue
op. Records go to a `sink`: the real queue, or a `column_queue` while only batches are asked for.
"""
