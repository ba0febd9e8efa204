"""Random ops without a seed. Each record gets numbers of its own."""

from __future__ import annotations

from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import Stacked, Value, prepend, shared


@rule("RandomStandardNormal RandomUniform RandomUniformInt TruncatedNormal")
def _draw(site: Site, shape: Value, *bounds: Value) -> Value:
    return Stacked(site.again(prepend(site.job.count, shape), *map(shared, bounds)))
