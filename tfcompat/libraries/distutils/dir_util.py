"""Makes, copies and removes whole folders."""

from __future__ import annotations

import os
import shutil


def mkpath(name: str, mode: int = 0o777) -> None:
    os.makedirs(name or ".", mode, exist_ok=True)


def copy_tree(src: str, dst: str) -> list[str]:
    copied: list[str] = []
    shutil.copytree(
        src, dst, copy_function=lambda a, b: copied.append(shutil.copy2(a, b)), dirs_exist_ok=True
    )
    return copied


def remove_tree(directory: str) -> None:
    shutil.rmtree(directory)
