"""The configuration of TensorBoard's embedding projector, with no need for TensorBoard itself."""

from __future__ import annotations

import os
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from tfcompat.backend import tf
from tfcompat.types import Message

# Each message's fields in the order of their numbers. A star marks a repeated one.
_MESSAGES = {
    "SpriteMetadata": "image_path:string single_image_dim:uint32*",
    "EmbeddingInfo": """
        tensor_name:string metadata_path:string bookmarks_path:string tensor_shape:uint32*
        sprite:SpriteMetadata tensor_path:string
    """,
    "ProjectorConfig": """
        model_checkpoint_path:string embeddings:EmbeddingInfo* model_checkpoint_dir:string
    """,
}


def _describe() -> Any:
    file = descriptor_pb2.FileDescriptorProto(
        name="projector_config.proto", package="tensorflow", syntax="proto3"
    )
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, entry in enumerate(fields.split(), 1):
            field_name, kind = entry.rstrip("*").split(":")
            field = message.field.add(name=field_name, number=number)
            field.label = field.LABEL_REPEATED if entry.endswith("*") else field.LABEL_OPTIONAL
            if kind in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, f".tensorflow.{kind}"
            else:
                field.type = getattr(field, f"TYPE_{kind.upper()}")
    _pool.Add(file)
    return _pool.FindFileByName(file.name)


# A pool of our own cannot clash with TensorBoard's copy of these messages.
_pool = descriptor_pool.DescriptorPool()
DESCRIPTOR = _describe()
_class_of = getattr(message_factory, "GetMessageClass", None)
_class_of = _class_of or message_factory.MessageFactory(_pool).GetPrototype
SpriteMetadata, EmbeddingInfo, ProjectorConfig = (
    _class_of(DESCRIPTOR.message_types_by_name[name]) for name in _MESSAGES
)


def visualize_embeddings(summary_writer: tf.summary.FileWriter, config: Message) -> None:
    """Write `config` beside the writer's event files, where TensorBoard looks for it."""
    folder = summary_writer.get_logdir()
    if folder is None:
        raise ValueError("The summary writer has no folder.")
    with tf.gfile.GFile(os.path.join(folder, "projector_config.pbtxt"), "w") as file:
        file.write(text_format.MessageToString(config))
