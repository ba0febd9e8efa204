"""Runs a frozen classifier, by default the Inception network that published scores use."""

from __future__ import annotations

import os
import tarfile
import urllib.request
from typing import Callable, Sequence

from tfcompat.backend import tf
from tfcompat.types import Message, Structure, Tensor, TensorLike

INCEPTION_URL = "http://download.tensorflow.org/models/frozen_inception_v1_2015_12_05.tar.gz"
INCEPTION_FROZEN_GRAPH = "inceptionv1_for_inception_score.pb"
INCEPTION_INPUT, INCEPTION_OUTPUT, INCEPTION_FINAL_POOL = "Mul:0", "logits:0", "pool_3:0"
INCEPTION_DEFAULT_IMAGE_SIZE = 299


def preprocess_image(
    images: Tensor,
    height: int = INCEPTION_DEFAULT_IMAGE_SIZE,
    width: int = INCEPTION_DEFAULT_IMAGE_SIZE,
    scope: str | None = None,
) -> Tensor:
    """Resizes one image or a batch, and takes values from 0 to 255 to between -1 and 1."""
    with tf.name_scope(scope, "preprocess"):
        is_single = images.shape.ndims == 3
        resized = tf.image.resize_bilinear(images[None] if is_single else images, [height, width])
        return ((resized[0] if is_single else resized) - 128) / 128


def get_graph_def_from_disk(filename: str) -> Message:
    with tf.gfile.GFile(filename, "rb") as file:
        return tf.GraphDef.FromString(file.read())


def get_graph_def_from_resource(filename: str) -> Message:
    return tf.GraphDef.FromString(tf.resource_loader.load_resource(filename))


def get_graph_def_from_url_tarball(
    url: str, filename: str, tar_filename: str | None = None
) -> Message:
    """The archive is downloaded unless it is at `tar_filename` already."""
    if not tar_filename or not os.path.exists(tar_filename):
        tar_filename, _ = urllib.request.urlretrieve(url, tar_filename)
    with tarfile.open(tar_filename) as archive:
        member = archive.extractfile(filename)
        if member is None:
            raise ValueError(f"{filename} in {tar_filename} is not a file")
        return tf.GraphDef.FromString(member.read())


def _default_graph_def_fn() -> Message:
    archive = os.path.basename(INCEPTION_URL)
    return get_graph_def_from_url_tarball(INCEPTION_URL, INCEPTION_FROZEN_GRAPH, archive)


def run_image_classifier(
    tensor: Tensor,
    graph_def: Message,
    input_tensor: str,
    output_tensor: str | Sequence[str],
    scope: str = "RunClassifier",
) -> Structure:
    names = [output_tensor] if isinstance(output_tensor, str) else output_tensor
    outputs = tf.import_graph_def(graph_def, {input_tensor: tensor}, names, name=scope)
    return outputs[0] if isinstance(output_tensor, str) else outputs


def run_inception(
    images: TensorLike,
    graph_def: Message = None,
    default_graph_def_fn: Callable[[], Message] | None = _default_graph_def_fn,
    image_size: int = INCEPTION_DEFAULT_IMAGE_SIZE,
    input_tensor: str = INCEPTION_INPUT,
    output_tensor: str | Sequence[str] = INCEPTION_OUTPUT,
) -> Structure:
    """Each output has one row for each image."""
    images = tf.convert_to_tensor(images)
    images.shape.assert_is_compatible_with([None, image_size, image_size, None])
    if graph_def is None:
        if default_graph_def_fn is None:
            raise ValueError("Pass either `graph_def` or `default_graph_def_fn`.")
        graph_def = default_graph_def_fn()
    outputs = run_image_classifier(images, graph_def, input_tensor, output_tensor)
    return tf.nest.map_structure(_as_rows, outputs)


def _as_rows(output: Tensor) -> Tensor:
    return tf.reshape(output, [tf.shape(output)[0], output.shape[1:].num_elements() or -1])
