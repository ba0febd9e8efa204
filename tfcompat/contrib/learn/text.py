"""Turns documents into rows of numbers, all of one length."""

from __future__ import annotations

import itertools
import re
from typing import Callable, Iterable, Iterator

import numpy as np

from tfcompat.backend import tf
from tfcompat.contrib import pickling
from tfcompat.contrib.learn.vocabulary import CategoricalVocabulary
from tfcompat.types import Array, DType

_as_in_1_13 = pickling.pickled_in("tensorflow.contrib.learn.python.learn.preprocessing.text")

_ACRONYM, _CAMEL_HUMP, _WORD = r"[A-Z]{2,}(?![a-z])", r"[A-Z][a-z]+(?=[A-Z])", r"[\'\w\-]+"
TOKENIZER_RE = re.compile("|".join([_ACRONYM, _CAMEL_HUMP, _WORD]))


@_as_in_1_13
def tokenizer(iterator: Iterable[str]) -> Iterator[list[str]]:
    """The words of each document."""
    return (TOKENIZER_RE.findall(document) for document in iterator)


def _row(numbers: Iterable[int], length: int, dtype: DType) -> Array:
    padded = itertools.chain(numbers, itertools.repeat(0))
    return np.fromiter(padded, dtype, count=length)


@_as_in_1_13
class ByteProcessor:
    """Represents a document by its first bytes in UTF-8."""

    def __init__(self, max_document_length: int) -> None:
        self.max_document_length = max_document_length

    def fit(self, x: object) -> None:
        """Does nothing, because bytes need no vocabulary."""

    def fit_transform(self, x: Iterable[str | bytes]) -> Iterator[Array]:
        return self.transform(x)

    def transform(self, x: Iterable[str | bytes]) -> Iterator[Array]:
        for document in x:
            data = document.encode("utf-8") if isinstance(document, str) else memoryview(document)
            yield _row(bytes(data), self.max_document_length, np.uint8)

    def reverse(self, x: Iterable[Array]) -> Iterator[str]:
        """The text of each row, or nothing where a row is not UTF-8."""
        for row in x:
            try:
                text = np.asarray(row).astype(np.uint8).tobytes().rstrip(b"\0").decode("utf-8")
            except UnicodeDecodeError:
                text = ""
            yield text


@_as_in_1_13
class VocabularyProcessor:
    """Represents a document by the numbers of its first words. Padding and unknown words are 0."""

    def __init__(
        self,
        max_document_length: int,
        min_frequency: int = 0,
        vocabulary: CategoricalVocabulary | None = None,
        tokenizer_fn: Callable[[Iterable[str]], Iterable[Iterable[str]]] | None = None,
    ) -> None:
        self.max_document_length, self.min_frequency = max_document_length, min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[str], unused_y: object = None) -> VocabularyProcessor:
        """Learn the words that occur more than `min_frequency` times, and no others later."""
        for word in itertools.chain.from_iterable(self._tokenizer(raw_documents)):
            self.vocabulary_.add(word)
        if self.min_frequency > 0:
            self.vocabulary_.trim(self.min_frequency)
        self.vocabulary_.freeze()
        return self

    def fit_transform(
        self, raw_documents: Iterable[str], unused_y: object = None
    ) -> Iterator[Array]:
        self.fit(raw_documents)
        return self.transform(raw_documents)

    def transform(self, raw_documents: Iterable[str]) -> Iterator[Array]:
        for words in self._tokenizer(raw_documents):
            yield _row(map(self.vocabulary_.get, words), self.max_document_length, np.int64)

    def reverse(self, documents: Iterable[Array]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, row)) for row in documents)

    def save(self, filename: str) -> None:
        data = pickling.dumps(self)
        with tf.gfile.GFile(filename, "wb") as file:
            file.write(data)

    @classmethod
    def restore(cls, filename: str) -> VocabularyProcessor:
        """Unpickle a saved processor. Like any pickle, the file must be trusted."""
        with tf.gfile.GFile(filename, "rb") as file:
            return pickling.loads(file.read())
