"""`tfcompat doctor`: what is installed, what works with it, and how to mend the rest."""

from __future__ import annotations

import platform
import sys
import textwrap

import tfcompat
from tfcompat.check import installed
from tfcompat.core.patching import When
from tfcompat.doctor import mismatches, patches, trials
from tfcompat.errors import TensorFlowMissingError

_PACKAGES = "keras tf-keras tf-slim tensorflow-estimator numpy protobuf h5py scipy lmdb".split()


def doctor() -> int:
    print("Installed")
    _show("Python", platform.python_version())
    _show("tfcompat", tfcompat.__version__)
    for name in [*(installed.tensorflows() or ["tensorflow"]), *_PACKAGES]:
        _show(name, installed.version(name) or "not installed")

    print("\nWhat works", flush=True)
    outcomes = trials.run()
    for each in outcomes:
        _show(each.title, each.state)

    mends = mismatches.mends()
    failed = [each.title for each in outcomes if each.has_failed]
    if not mends and set(failed) - {trials.GPU}:
        mends = [mismatches.unexplained()]
    if trials.GPU in failed:
        mends.append(mismatches.unused_gpu())
    optional = mismatches.optional_mends()
    for title, listed in [("To mend", mends), ("If you need it", optional)]:
        if listed:
            print(f"\n{title}")
        for reason, command in listed:
            print(f"  {reason}\n    {command}")
    print(f"\n{len(mends)} to mend." if mends else "\nNothing to mend.")
    return 1 if mends else 0


def show_patches() -> int:
    try:
        listed = patches.all_patches()
    except TensorFlowMissingError as error:
        print(f"tfcompat: {error}", file=sys.stderr)
        return 1
    for when in When:
        print(f"{when.value}\n")
        by_reason: dict[str, list[str]] = {}
        for patch in (each for each in listed if each.when is when):
            by_reason.setdefault(patch.reason, []).extend(patch.targets)
        for reason, targets in by_reason.items():
            print(textwrap.fill(reason, 100, initial_indent="  ", subsequent_indent="  "))
            print(*(f"    {target}\n" for target in dict.fromkeys(targets)), sep="")
    return 0


def _show(name: str, state: str) -> None:
    print(f"  {name:32}{state}")
