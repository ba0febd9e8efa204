"""Writes what a probe gave as one short line of text."""

import zlib

import numpy as np
import tensorflow as tf
from google.protobuf.message import Message

_LISTED = 8


class Steps:
    """Results that are fetched in turn. A function among them is called with the fetcher."""

    def __init__(self, *steps):
        self.steps = steps


def is_tensor(value):
    return isinstance(value, (tf.Tensor, tf.Variable))


def parts_of(value):
    """The direct parts of a structure, or None for anything else."""
    if isinstance(value, dict):
        return [part for key in sorted(value, key=str) for part in (str(key), value[key])]
    if isinstance(value, tf.SparseTensor):
        return ["sparse", value.indices, value.values, value.dense_shape]
    if isinstance(value, tf.RaggedTensor):
        return ["ragged", value.values, value.row_splits]
    if isinstance(value, tf.IndexedSlices):
        return ["slices", tf.convert_to_tensor(value)]
    return list(value) if isinstance(value, (list, tuple)) else None


def leaves(value):
    parts = parts_of(value)
    return [value] if parts is None else [leaf for part in parts for leaf in leaves(part)]


def describe(result, fetch):
    """`fetch` turns a list of tensors and ops into their values."""
    shapes = []

    def expand(value):
        parts = parts_of(value)
        return value if parts is None else [expand(part) for part in parts]

    def write(value, values):
        if isinstance(value, list):
            return f"({' '.join([write(part, values) for part in value])})"
        if isinstance(value, Steps):
            steps = [step(each(fetch) if callable(each) else each) for each in value.steps]
            return f"({' then '.join(steps)})"
        if is_tensor(value):
            shapes.append(_static_shape(value.shape))
        return _text(values.get(id(value), value))

    def step(value):
        value = expand(value)
        wanted = [
            each for each in leaves(value) if is_tensor(each) or isinstance(each, tf.Operation)
        ]
        return write(value, dict(zip(map(id, wanted), fetch(wanted) if wanted else [])))

    text = step(result)
    return text if tf.executing_eagerly() or not shapes else f"{text} | {' '.join(shapes)}"


def _static_shape(shape):
    if shape.ndims is None:
        return "*"
    return f"[{','.join('?' if size is None else str(size) for size in shape.as_list())}]"


def _text(value):
    if isinstance(value, (np.ndarray, np.generic)):
        kind = "string" if value.dtype.kind in "OSU" else value.dtype.name
        return f"{kind}{list(value.shape)}".replace(" ", "") + _elements(np.ravel(value))
    if isinstance(value, float):
        return repr(float(f"{value:.6g}") + 0.0)
    if isinstance(value, tf.TensorShape):
        return _static_shape(value)
    if isinstance(value, tf.DType):
        return value.name
    if isinstance(value, Message):
        return f"({' '.join(f'{key.name}={_field(each)}' for key, each in value.ListFields())})"
    if isinstance(value, (bytes, str)):
        data = value.encode() if isinstance(value, str) else value
        short = value if len(value) <= 60 else f"{len(data)} bytes, checksum {zlib.crc32(data)}"
        return ascii(short).replace("|", r"\x7c")
    if isinstance(value, (int, type(None), tf.Dimension)):
        return str(value)
    raise NotImplementedError(f"A probe must not give a {type(value).__name__}")


def _field(value):
    if isinstance(value, (Message, bytes, str, int, float)):
        return _text(value)
    parts = parts_of(dict(value) if hasattr(value, "items") else list(value))
    return f"({' '.join(map(_text, parts))})"


def _elements(flat):
    """All of a few. Of many, the first ones and a summary that depends on all."""
    if flat.dtype.kind == "c":
        flat = np.stack([flat.real, flat.imag], 1).ravel()
    listed = [each[0] if isinstance(each, tuple) else each for each in flat.tolist()]
    if len(listed) > _LISTED and flat.dtype.kind == "f":
        weighted = flat.astype(np.float64) * np.random.RandomState(0).uniform(0.5, 1.5, len(flat))
        listed = [*listed[:3], "...", float(weighted.mean()), float(np.abs(weighted).mean())]
    elif len(listed) > _LISTED:
        listed = [*listed[:3], "...", zlib.crc32(ascii(listed).encode())]
    return "".join(" ..." if each == "..." else f" {_text(each)}" for each in listed)
