"""Stateless random ops, which now take a key that another op makes of their seed."""

from __future__ import annotations

from tfcompat.exports.bodies import node_name
from tfcompat.exports.signatures import attribute
from tfcompat.exports.site import NoOldForm, Site, Value, require, rule

_KINDS = "RandomNormal RandomUniform RandomUniformInt TruncatedNormal"
# Philox, and the device's own choice.
_OLD_ALGORITHMS = (1, 3)


@rule(*(f"Stateless{kind}V2" for kind in _KINDS.split()))
def _seeded(site: Site) -> Value:
    key = site.body.by_name.get(node_name(site["key"].name))
    if key is None or not key.op.startswith("StatelessRandomGetKeyCounter"):
        raise NoOldForm
    require(site.body.constant(site["alg"].name) in (None, *_OLD_ALGORITHMS))
    seed = Value(key.input[0], attribute(key, "Tseed").type)
    return site.as_op(site.node.op[: -len("V2")], seed=seed)
