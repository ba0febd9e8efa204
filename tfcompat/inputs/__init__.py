"""Records, parsing, datasets and queues."""
