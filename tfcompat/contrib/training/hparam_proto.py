"""The `HParamDef` message, described at run time so that it suits every protobuf release."""

from __future__ import annotations

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from tfcompat.types import Message

_Field = descriptor_pb2.FieldDescriptorProto
_SCOPE = ".tensorflow.HParamDef"
# For each kind of value: its wire type, and the field numbers of a single value and of a list.
_KINDS = {
    "int64": (_Field.TYPE_INT64, 1, 4),
    "float": (_Field.TYPE_FLOAT, 2, 5),
    "bytes": (_Field.TYPE_BYTES, 3, 6),
    "bool": (_Field.TYPE_BOOL, 7, 8),
}


def _add(
    message: Message, name: str, number: int, kind: int | str, many: bool = False, **more: object
) -> None:
    """Add a field. `kind` is a wire type, or the name of a nested message."""
    if isinstance(kind, str):
        kind, more["type_name"] = _Field.TYPE_MESSAGE, f"{_SCOPE}.{kind}"
    label = _Field.LABEL_REPEATED if many else _Field.LABEL_OPTIONAL
    message.field.add(name=name, number=number, type=kind, label=label, **more)


def _message_class() -> type[Message]:
    file = descriptor_pb2.FileDescriptorProto(
        name="hparam.proto", package="tensorflow", syntax="proto3"
    )
    definition = file.message_type.add(name="HParamDef")
    value = definition.nested_type.add(name="HParamType")
    value.oneof_decl.add(name="kind")
    for kind, (wire_type, single, several) in _KINDS.items():
        listing = definition.nested_type.add(name=f"{kind.capitalize()}List")
        _add(listing, "value", 1, wire_type, many=True)
        _add(value, f"{kind}_value", single, wire_type, oneof_index=0)
        _add(value, f"{kind}_list", several, listing.name, oneof_index=0)
    entry = definition.nested_type.add(name="HparamEntry")
    entry.options.map_entry = True
    _add(entry, "key", 1, _Field.TYPE_STRING)
    _add(entry, "value", 2, value.name)
    _add(definition, "hparam", 1, entry.name, many=True)

    # A pool of its own leaves the name free for a program's copy of the generated file.
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    build = getattr(message_factory, "GetMessageClass", None)
    build = build or message_factory.MessageFactory(pool).GetPrototype
    return build(pool.FindMessageTypeByName(_SCOPE[1:]))


HParamDef = _message_class()
DESCRIPTOR = HParamDef.DESCRIPTOR.file
