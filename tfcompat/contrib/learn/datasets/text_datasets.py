"""The DBpedia classification data."""

from __future__ import annotations

import os
import shutil
import tarfile
from typing import Any

import numpy as np

from tfcompat.contrib.learn.datasets import base
from tfcompat.errors import UnsupportedError

DBPEDIA_URL = "https://github.com/le-scientifique/torchDatasets/raw/master/dbpedia_csv.tar.gz"
_FOLDER = "dbpedia_csv"
_PARTS = "train", "test"
_SMALL_RATIO = 1000


def maybe_download_dbpedia(data_dir: str) -> None:
    folder = os.path.join(data_dir, _FOLDER)
    if all(os.path.exists(os.path.join(folder, f"{part}.csv")) for part in _PARTS):
        return
    with tarfile.open(base.maybe_download(f"{_FOLDER}.tar.gz", data_dir, DBPEDIA_URL)) as archive:
        os.makedirs(folder, exist_ok=True)
        # Taking plain files by their last name keeps the archive from writing anywhere else.
        for member in filter(tarfile.TarInfo.isfile, archive):
            source: Any = archive.extractfile(member)
            with open(os.path.join(folder, os.path.basename(member.name)), "wb") as file:
                shutil.copyfileobj(source, file)


def load_dbpedia(size: str = "small", test_with_fake_data: bool = False) -> base.Datasets:
    """Titles and abstracts with their classes. The "small" size is one row in a thousand."""
    if test_with_fake_data:
        raise UnsupportedError(
            "tfcompat has no copy of the sample texts. Leave out `test_with_fake_data`."
        )
    data_dir = os.path.join(os.environ.get("TF_EXP_BASE_DIR", ""), "dbpedia_data")
    maybe_download_dbpedia(data_dir)

    def read(part: str) -> base.Dataset:
        stem = os.path.join(data_dir, _FOLDER, part)
        if size == "small":
            base.shrink_csv(f"{stem}.csv", _SMALL_RATIO)
            stem += "_small"
        return base.load_csv_without_header(f"{stem}.csv", np.int32, str, target_column=0)

    train, test = map(read, _PARTS)
    return base.Datasets(train, None, test)
