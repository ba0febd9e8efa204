"""The configuration of TensorBoard's embedding projector, with no need for TensorBoard itself."""

from __future__ import annotations

import os

from google.protobuf import text_format

from tfcompat.backend import tf
from tfcompat.contrib.messages import add_field, classes_of, new_file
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


def _describe() -> Message:
    file = new_file("projector_config.proto")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, entry in enumerate(fields.split(), 1):
            field_name, kind = entry.split(":")
            add_field(message, field_name, number, kind)
    return file


SpriteMetadata, EmbeddingInfo, ProjectorConfig = classes_of(_describe())
DESCRIPTOR = ProjectorConfig.DESCRIPTOR.file


def visualize_embeddings(summary_writer: tf.summary.FileWriter, config: Message) -> None:
    """Write `config` beside the writer's event files, where TensorBoard looks for it."""
    folder = summary_writer.get_logdir()
    if folder is None:
        raise ValueError("The summary writer has no folder.")
    with tf.gfile.GFile(os.path.join(folder, "projector_config.pbtxt"), "w") as file:
        file.write(text_format.MessageToString(config))
