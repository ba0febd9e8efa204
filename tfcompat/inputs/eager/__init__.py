"""Queue pipelines, iterators and sessions under eager execution.

A pipeline lives in a private graph with real queues. The thread enters that graph at a read
(`scope`), so that the ops which follow apply to each record, and leaves it at the batch call or
when a value is asked for. Batches come back as eager tensors, and `provenance` has their source.
"""
