"""Turns the ops that compute one record into ops that compute many at once.

The promise is one-sided: if the new ops succeed, each record would have succeeded with the same
values. They may fail where no record would, so callers keep the per-record ops to fall back on.
"""
