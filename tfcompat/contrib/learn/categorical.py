"""Turns a table of categories into a table of numbers."""

from __future__ import annotations

import math
import sys
from typing import Any, Iterator

import numpy as np

from tfcompat.contrib.learn.vocabulary import CategoricalVocabulary
from tfcompat.contrib.pickling import pickled_in
from tfcompat.types import Array


def setup_processor_data_feeder(x: Any) -> Any:
    """Something that yields the rows of `x`. A pandas frame would yield its column names."""
    pandas = sys.modules.get("pandas")
    return x.to_numpy() if pandas and isinstance(x, pandas.DataFrame) else x


def _is_missing(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


@pickled_in("tensorflow.contrib.learn.python.learn.preprocessing.categorical")
class CategoricalProcessor:
    """Has a vocabulary for each column, or one that they `share`. NaN and unknown values are 0."""

    def __init__(
        self, min_frequency: int = 0, share: bool = False, vocabularies: Any = None
    ) -> None:
        self.min_frequency, self.share, self.vocabularies_ = min_frequency, share, vocabularies

    def freeze(self, freeze: bool = True) -> None:
        for vocabulary in self.vocabularies_:
            vocabulary.freeze(freeze)

    def fit(self, x: Any, unused_y: object = None) -> CategoricalProcessor:
        for row in setup_processor_data_feeder(x):
            if self.vocabularies_ is None:
                fresh = [CategoricalVocabulary() for _ in row]
                self.vocabularies_ = fresh[:1] * len(fresh) if self.share else fresh
            for column, value in enumerate(row):
                if not _is_missing(value):
                    self.vocabularies_[column].add(value)
        for vocabulary in self.vocabularies_ if self.min_frequency > 0 else ():
            vocabulary.trim(self.min_frequency)
        self.freeze()
        return self

    def fit_transform(self, x: Any, unused_y: object = None) -> Iterator[Array]:
        self.fit(x)
        return self.transform(x)

    def transform(self, x: Any) -> Iterator[Array]:
        self.freeze()
        for row in setup_processor_data_feeder(x):
            numbers = [
                0 if _is_missing(value) else self.vocabularies_[column].get(value)
                for column, value in enumerate(row)
            ]
            yield np.array(numbers, np.int64)
