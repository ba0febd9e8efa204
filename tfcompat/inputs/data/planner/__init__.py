"""Rebuilds the stages before a batch, so that the program's functions run for many records at once.

Records are taken in chunks, computed together, and split up again into rows. The stages that only
move records, such as `shuffle`, stay where they were and move the rows. So the order of the records
and the place of each error do not change.
"""
