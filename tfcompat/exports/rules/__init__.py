"""For each later op, how to write it in those of 1.13.1. Importing this registers them all."""

from tfcompat.exports.rules import (  # noqa: F401
    arithmetic,
    datasets,
    images,
    indexing,
    matrices,
    normalization,
    parsers,
    sampling,
)
