"""`contrib.learn.datasets`: the loaders, by name."""

from __future__ import annotations

from typing import Any, Mapping

from tfcompat.contrib.learn.datasets import base, mnist, synthetic, text_datasets
from tfcompat.core.patching import Function

DATASETS: dict[str, Function] = {
    "iris": base.load_iris,
    "boston": base.load_boston,
    "mnist": mnist.load_mnist,
    "dbpedia": text_datasets.load_dbpedia,
}
SYNTHETIC: dict[str, Function] = {"circles": synthetic.circles, "spirals": synthetic.spirals}


def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Any:
    """Only "dbpedia" takes notice of the last two arguments."""
    return _named(name, DATASETS)(*([size, test_with_fake_data] if name == "dbpedia" else []))


def make_dataset(
    name: str,
    n_samples: int = 100,
    noise: float | None = None,
    seed: int | None = 42,
    *args: object,
    **kwargs: object,
) -> base.Dataset:
    return _named(name, SYNTHETIC)(n_samples, noise, seed, *args, **kwargs)


def _named(name: str, loaders: Mapping[str, Function]) -> Function:
    if name not in loaders:
        raise ValueError(f"There is no dataset {name!r}. Choose from {sorted(loaders)}.")
    return loaders[name]
