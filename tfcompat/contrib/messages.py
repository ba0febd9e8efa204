"""Protocol buffers that are described at run time, so that they suit every protobuf release."""

from __future__ import annotations

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from tfcompat.types import Message


def new_file(name: str) -> Message:
    return descriptor_pb2.FileDescriptorProto(name=name, package="tensorflow", syntax="proto3")


def add_field(message: Message, name: str, number: int, kind: str, **more: object) -> None:
    """`kind` is a type such as "int64", or a message's name. A star marks a repeated field."""
    label, kind = "LABEL_REPEATED" if kind.endswith("*") else "LABEL_OPTIONAL", kind.rstrip("*")
    if kind[0].isupper():
        kind, more["type_name"] = "message", f".tensorflow.{kind}"
    message.field.add(name=name, number=number, type=f"TYPE_{kind.upper()}", label=label, **more)


def classes_of(file: Message) -> list[type[Message]]:
    # A pool of its own leaves the names free for another copy of the generated file.
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    build = getattr(message_factory, "GetMessageClass", None)
    build = build or message_factory.MessageFactory(pool).GetPrototype
    return [build(pool.FindMessageTypeByName(f"tensorflow.{x.name}")) for x in file.message_type]
