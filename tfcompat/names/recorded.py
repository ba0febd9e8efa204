"""What the tables give on each tested TensorFlow, for tools that must not import it.

A fact is "lacks:2.22", "gained:2.22" or "needs:tf_keras", and holds for a set of paths.
"""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from pathlib import Path

from tfcompat.core.overlay import join
from tfcompat.names import api

FILE = Path(__file__).with_name("recorded.txt")
RELEASES = [(1, 13), (1, 15), (2, 4), (2, 10), (2, 15), (2, 16), (2, 22)]


@functools.lru_cache(maxsize=None)
def facts() -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for head, body in re.findall(r"^\[(.*)\]([^[]*)", FILE.read_text("utf-8"), re.MULTILINE):
        paths, module = set(), ""
        for word in body.split():
            if word.endswith(":"):
                module = word[len("tf.") : -1]
            else:
                names = list(api.members(module)) if word == "*" else [word]
                paths |= {join(module, name) for name in names}
        for fact in head.split():
            found[fact] |= paths
    return found


def fact_of(verb: str, release: tuple[int, ...]) -> str:
    return f"{verb}:{release[0]}.{release[1]}"


def lacking(release: tuple[int, ...]) -> set[str]:
    """The names of 1.13.1 that are refused, with every companion package installed."""
    return set.intersection(*(facts()[fact_of("lacks", each)] for each in _around(release)))


def gained(release: tuple[int, ...]) -> set[str]:
    """The later names that the documented modules have."""
    return set.union(*(facts()[fact_of("gained", each)] for each in _around(release)))


def needing(package: str) -> set[str]:
    return facts()[f"needs:{package}"]


def _around(release: tuple[int, ...]) -> list[tuple[int, int]]:
    """A release that is not tested gets the benefit of the doubt between its neighbours."""
    older = [each for each in RELEASES if each <= release]
    return older[-1:] + [each for each in RELEASES if each >= release][:1]
