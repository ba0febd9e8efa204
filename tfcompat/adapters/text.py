"""How tensors of strings are written as text."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.types import Tensor, TensorLike

_QUOTED = r'"((?:[^"\\]|\\.)*)"'


def without_quotes(string_format: Function) -> Function:
    """`tf.strings.format` and `tf.print` wrote a flat `[a b...]`, with no quotes."""

    def one(tensor: Tensor, summarize: int) -> Tensor:
        return string_format([tensor], "%s", "%s", summarize)

    def strings(tensor: Tensor, summarize: int) -> Tensor:
        flat = tf.reshape(tensor, [-1])
        shown = flat if summarize < 0 else flat[:summarize]
        written = tf.regex_replace(one(shown, -1), _QUOTED, r"\1")
        is_cut = tf.size(shown) < tf.size(flat)
        return tf.where(is_cut, tf.regex_replace(written, r"\]$", "...]"), written)

    def formatting(
        inputs: Sequence[TensorLike],
        template: str = "%s",
        placeholder: str = "%s",
        summarize: int = 3,
        name: str | None = None,
    ) -> Tensor:
        tensors = [tf.convert_to_tensor(each) for each in inputs]
        if all(each.dtype != tf.string for each in tensors):
            return string_format(tensors, template, placeholder, summarize, name)
        first, *texts = template.split(placeholder)
        parts = [first]
        for tensor, text in zip(tensors, texts):
            write = strings if tensor.dtype == tf.string else one
            parts += [write(tensor, summarize), text]
        return tf.string_join(parts, name=name or "StringFormat")

    return formatting
