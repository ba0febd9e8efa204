"""`random`, which drew a whole number by scaling a float. A seed gives Python 2's numbers."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Set
from typing import Any, Callable, MutableSequence, Sequence

from tfcompat.python2.runtime.arithmetic import hashed

_EXACT_IN_A_FLOAT = 2**53


class Random(random.Random):
    def seed(self, a: Any = None) -> None:  # type: ignore[override]
        super().seed(_as_a_number(a))

    def _randbelow(self, n: int) -> int:
        if n < _EXACT_IN_A_FLOAT:
            return int(self.random() * n)
        while True:
            drawn = self.getrandbits(int(math.log(n - 1, 2) + 1.00001))
            if drawn < n:
                return drawn

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        ends = (0, start, step) if stop is None else (start, stop, step)
        first, last, stride = whole = tuple(map(int, ends))
        if whole != ends:
            raise ValueError("non-integer argument for randrange()")
        count = -((first - last) // stride) if stride else 0
        if count <= 0:
            raise ValueError(f"empty range for randrange() {whole}")
        return first + stride * self._randbelow(count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any], random: Callable[[], float] | None = None) -> None:
        draw = random or self.random
        for last in range(len(x) - 1, 0, -1):
            other = int(draw() * (last + 1))
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Any, k: int) -> list[Any]:  # type: ignore[override]
        items: Sequence[Any] = (
            tuple(population) if isinstance(population, (Set, Mapping)) else population
        )
        return [items[at] for at in super().sample(range(len(items)), k)]


def _as_a_number(seed: Any) -> Any:
    if seed is None or hasattr(seed, "__index__"):
        return seed if seed is None else int(seed)
    return hashed(seed) % 2**64


def seed(a: object = None) -> None:
    random.seed(_as_a_number(a))


# It draws from the module's own generator, which libraries seed and use too.
_shared = Random(0)
vars(_shared).update(random=random.random, getrandbits=random.getrandbits)
choice, randint, randrange = _shared.choice, _shared.randint, _shared.randrange
sample, shuffle = _shared.sample, _shared.shuffle
