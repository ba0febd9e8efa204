"""Numbers for categories. The attributes have the names that saved vocabularies hold."""

from __future__ import annotations

import collections
from typing import Any, Hashable

from tfcompat.contrib.pickling import pickled_in


@pickled_in("tensorflow.contrib.learn.python.learn.preprocessing.categorical_vocabulary")
class CategoricalVocabulary:
    """Gives categories ids from 1, in order of arrival. Once frozen, it gives new ones 0."""

    def __init__(self, unknown_token: Hashable = "<UNK>", support_reverse: bool = True) -> None:
        self._unknown_token, self._support_reverse = unknown_token, support_reverse
        self._freq: dict[Hashable, int] = collections.defaultdict(int)
        self._freeze = False
        self._renumber([])

    def _renumber(self, categories: list[Hashable]) -> None:
        in_order = [self._unknown_token, *categories]
        self._mapping = {category: number for number, category in enumerate(in_order)}
        if self._support_reverse:
            self._reverse_mapping = in_order

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Hashable) -> int:
        if not self._freeze and category not in self._mapping:
            self._mapping[category] = len(self._mapping)
            if self._support_reverse:
                self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Hashable, count: int = 1) -> None:
        if self.get(category) > 0:
            self._freq[category] = self._freq.get(category, 0) + count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keep what was seen strictly between the two frequencies, the commonest first."""
        ranked = sorted(self._freq.items(), key=lambda x: (-x[1], isinstance(x[0], str), x[0]))
        limit = max_frequency if max_frequency > 0 else float("inf")
        self._freq = {each: count for each, count in ranked if min_frequency < count < limit}
        self._renumber(list(self._freq))

    def reverse(self, class_id: int) -> Any:
        if not self._support_reverse:
            raise ValueError("`reverse` needs a vocabulary made with `support_reverse=True`.")
        return self._reverse_mapping[class_id]
