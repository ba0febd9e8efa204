"""Writes `tfcompat/names/old_ops.txt`. Run it on TensorFlow 1.13.1."""

import collections
from pathlib import Path

import tensorflow as tf
from tensorflow.core.framework import op_def_pb2
from tensorflow.python import pywrap_tensorflow
from tensorflow.python.framework import kernels

HEAD = """\
# The ops of TensorFlow 1.13.1 and its contrib: each one's name, number of inputs and attributes.
# `T=1,2` gives the numbers of the only dtypes that it runs on. Written by tools/record_ops.py.
"""


def load_contrib():
    """Some of its libraries are only loaded when a program first uses them."""
    for library in sorted(Path(tf.contrib.rnn.__file__).parents[1].rglob("python/**/*.so")):
        if "_ops" in library.name and "tensorrt" not in str(library):
            tf.load_op_library(str(library))


def dtypes(attribute, op_kernels):
    allowed = set(attribute.allowed_values.list.type)
    limits = [
        {
            dtype
            for each in kernel.constraint
            if each.name == attribute.name
            for dtype in types(each)
        }
        for kernel in op_kernels
    ]
    if not limits or not all(limits):
        return allowed
    # This build has no kernels for a GPU, where nearly every op takes half precision.
    return set().union(*limits, allowed & {tf.half.as_datatype_enum})


def types(constraint):
    return constraint.allowed_values.list.type


def line(op, op_kernels):
    words = [op.name, str(len(op.input_arg))]
    for attribute in op.attr:
        numbers = sorted(dtypes(attribute, op_kernels)) if attribute.type == "type" else []
        words.append(attribute.name + "=" * bool(numbers) + ",".join(map(str, numbers)))
    return " ".join(words) + "\n"


def main():
    assert tf.__version__ == "1.13.1"
    load_contrib()
    on_a_cpu = collections.defaultdict(list)
    for kernel in kernels.get_all_registered_kernels().kernel:
        if kernel.device_type == "CPU":
            on_a_cpu[kernel.op].append(kernel)
    listed = pywrap_tensorflow.TF_GetBuffer(pywrap_tensorflow.TF_GetAllOpList())
    ops = [op for op in op_def_pb2.OpList.FromString(listed).op if op.name[0] != "_"]
    target = Path(__file__).parents[1] / "tfcompat" / "names" / "old_ops.txt"
    target.write_text(HEAD + "".join(sorted(line(op, on_a_cpu[op.name]) for op in ops)), "utf-8")


if __name__ == "__main__":
    main()
