"""How tensors of strings are written as text."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.facades.operands import Function, Tensor
from tfcompat.namespace.backend import tf

_QUOTED = r'"((?:[^"\\]|\\.)*)"'


def without_quotes(string_format: Function) -> Function:
    """`tf.strings.format` and `tf.print` wrote `[word]`, and now write `["word"]`."""

    def formatting(
        inputs: Sequence[Any],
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
            written = string_format([tensor], placeholder, placeholder, summarize)
            parts += [tf.regex_replace(written, _QUOTED, r"\1"), text]
        return tf.string_join(parts, name=name or "StringFormat")

    return formatting
