"""Libraries with one place where they took in a `str`, whichever function the program called."""

from __future__ import annotations

import functools
import re
from types import ModuleType
from typing import Any

from tfcompat.core import imports, legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.python2 import own_files
from tfcompat.python2.runtime import text

_IN_BETWEEN = "h5py", "tfcompat.core", "tfcompat.libraries", "tfcompat.python2"


def _as_text(real: Function, *args: object, **kwargs: object) -> object:
    return real(*[text.as_unicode(v) if isinstance(v, str) else v for v in args], **kwargs)


def _document(real: Function, vectorizer: Any, doc: object) -> object:
    """A vectorizer has an encoding of its own."""
    is_raw = vectorizer.input == "content" and isinstance(doc, str) and text.is_bytes(doc)
    return real(vectorizer, text.to_bytes(str(doc)) if is_raw else doc)


def _for_hdf5(data: Any) -> object:
    """HDF5 has a type for an array of bytes, and none for an array of text."""
    from tfcompat.python2.modules import arrays

    caller: Any = legacy_code.caller(*_IN_BETWEEN)
    is_own = own_files.is_own(caller.get("__name__"), caller.get("__file__"))
    return arrays.as_bytes(data) if is_own else data


def _dataset(real: Function, group: object, name: Any, *args: Any, **kwargs: Any) -> object:
    kwargs.update(zip(("shape", "dtype", "data"), args))
    data = _for_hdf5(kwargs.pop("data", None))
    return _as_text(real, group, name, data=data, **kwargs)


def _attribute(
    real: Function, attrs: object, name: str, data: Any, *args: Any, **kwargs: Any
) -> Any:
    return _as_text(real, attrs, name, _for_hdf5(data), *args, **kwargs)


def _element(real: Function, dataset: Any, key: object, value: object) -> object:
    return real(dataset, key, _for_hdf5(value) if dataset.dtype.kind in "OS" else value)


_PLACES: list[tuple[str, str, Function]] = [
    ("gensim.utils", "any2unicode to_unicode", _as_text),
    ("h5py", "AttributeManager.create", _attribute),
    ("h5py", "Dataset.__setitem__", _element),
    ("h5py", "Group.create_dataset", _dataset),
    ("jieba._compat", "strdecode", _as_text),
    ("matplotlib.text", "Text.set_text", _as_text),
    ("sklearn.feature_extraction.text", "CountVectorizer.decode", _document),
    ("sklearn.feature_extraction.text", "HashingVectorizer.decode", _document),
    ("yaml.representer", "BaseRepresenter.represent_scalar", _as_text),
]
# Ours, and the one that TensorFlow 1 still has.
_TOKENIZERS = (
    "tfcompat.contrib.learn.text",
    "tensorflow.contrib.learn.python.learn.preprocessing.text",
)


def watch() -> None:
    for module, names, adapter in _PLACES:
        imports.after_import(module, functools.partial(_adapt, names, adapter))
    for module in _TOKENIZERS:
        imports.after_import(module, _take_bytes_for_letters)
    imports.after_import("pandas.core.algorithms", _tell_strings_apart)


@patches(When.USED)
def _tell_strings_apart(patch: Patch, algorithms: ModuleType) -> None:
    """Under --python2, pandas hashes strings as objects, or it would confuse escaped bytes."""
    tables = vars(algorithms)["_hashtables"]
    patch.set(algorithms, "_hashtables", {**tables, "string": tables["object"]})


@patches(When.USED)
def _take_bytes_for_letters(patch: Patch, module: ModuleType) -> None:
    """Under --python2, `VocabularyProcessor` finds the words of a `str` as if it were Latin-1."""
    letters = text.from_bytes(bytes(code for code in range(128, 256) if chr(code).isalnum()))
    pattern = module.TOKENIZER_RE.pattern.replace(r"\w", rf"\w{letters}")
    patch.set(module, "TOKENIZER_RE", re.compile(pattern))


@patches(When.USED)
def _adapt(patch: Patch, names: str, adapter: Function, module: ModuleType) -> None:
    """Under --python2, this takes a `str` that holds any bytes."""
    for name in names.split():
        kind, _, member = name.rpartition(".")
        patch.around(getattr(module, kind) if kind else module, member)(adapter)
