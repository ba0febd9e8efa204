"""Queue runners that read, compute and enqueue a chunk of records in each step.

The program keeps its reader, its queue and its threads. `anatomy` finds the parts of a runner,
`additions` builds the ops for a chunk, and a `pump` takes the place of the enqueue op. Records go
to an `outlet`: the real queue, or a `shelf` that stands in for it while only batches are asked for.
"""
