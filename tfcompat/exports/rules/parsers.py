"""The parsers of `Example`s. One op now parses either one record or a batch, and takes its keys
as tensors."""

from __future__ import annotations

from tfcompat.exports.rules.indexing import INT64
from tfcompat.exports.site import Site, Value, require, rule

_SEQUENCE_KEYS = [
    f"{part}_{kind}_keys" for part in ("context", "feature_list") for kind in ("sparse", "dense")
]


def _keys(site: Site, name: str) -> list[bytes]:
    return list(site.constant(site[name]))


def _is_single(site: Site) -> bool:
    return site.shape(site["serialized"]) == []


@rule("ParseExampleV2")
def _parse(site: Site) -> list[Value]:
    keys = {name: _keys(site, name) for name in ("sparse_keys", "dense_keys")}
    site.attr("num_sparse")
    _require_none_ragged(site, "ragged_value_types")
    return site.as_op("ParseSingleExample" if _is_single(site) else "ParseExample", **keys)


@rule("ParseSequenceExampleV2")
def _parse_sequences(site: Site) -> list[Value]:
    _require_none_ragged(site, "context_ragged_value_types", "feature_list_ragged_value_types")
    keys = {name: _keys(site, name) for name in _SEQUENCE_KEYS}
    counts = {f"N{name[: -len('_keys')]}": len(each) for name, each in keys.items()}
    lists, optional = keys["feature_list_dense_keys"], "feature_list_dense_missing_assumed_empty"
    keys[optional] = [key for key, may in zip(lists, site.constant(site[optional])) if may]
    if not _is_single(site):
        return site.as_op("ParseSequenceExample", **keys, **counts)
    outputs = site.as_op("ParseSingleSequenceExample", debug_name=b"", **keys)
    outputs = [outputs] if isinstance(outputs, Value) else outputs
    dense = outputs[len(outputs) - len(lists) :]
    return [*outputs, *(site.GatherV2(site.Shape(x, out_type=INT64), 0, 0) for x in dense)]


def _require_none_ragged(site: Site, *names: str) -> None:
    for name in names:
        require(not site.attr(name).list.type)
        site.attr(name.replace("value", "split"))
