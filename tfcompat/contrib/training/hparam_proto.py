"""The `HParamDef` message."""

from __future__ import annotations

from tfcompat.contrib.messages import add_field, classes_of, new_file
from tfcompat.types import Message

# For each kind of value: the field numbers of a single value and of a list.
_KINDS = {"int64": (1, 4), "float": (2, 5), "bytes": (3, 6), "bool": (7, 8)}


def _describe() -> Message:
    file = new_file("hparam.proto")
    definition = file.message_type.add(name="HParamDef")
    value = definition.nested_type.add(name="HParamType", oneof_decl=[{"name": "kind"}])
    for kind, (single, several) in _KINDS.items():
        listing = definition.nested_type.add(name=f"{kind.capitalize()}List")
        add_field(listing, "value", 1, f"{kind}*")
        add_field(value, f"{kind}_value", single, kind, oneof_index=0)
        add_field(value, f"{kind}_list", several, f"HParamDef.{listing.name}", oneof_index=0)
    entry = definition.nested_type.add(name="HparamEntry", options={"map_entry": True})
    add_field(entry, "key", 1, "string")
    add_field(entry, "value", 2, "HParamDef.HParamType")
    add_field(definition, "hparam", 1, "HParamDef.HparamEntry*")
    return file


(HParamDef,) = classes_of(_describe())
DESCRIPTOR = HParamDef.DESCRIPTOR.file
