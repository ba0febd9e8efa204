"""The supported public functions that no probe calls. Run this module to write their list."""

import itertools
import textwrap

from tests.sweep import tables
from tfcompat.names import api, recorded

FILE = tables.HERE / "unprobed.txt"


def public_functions():
    return [
        f"{module}.{name}".lstrip(".")
        for module in api.public_modules()
        if not module.startswith("compat.v1")
        for name, kind in api.public_members(module).items()
        if kind == "function"
    ]


def called():
    """The first probe that calls each name. One with bad data does not count."""
    areas = [area for area in tables.AREAS if area != "bad_data"]
    probes = [probe for area in areas for probe in tables.probes(area)]
    return {name: probe for probe in reversed(probes) for name in tables.CALL.findall(probe)}


def functions():
    """Each supported function once, as the list of its spellings."""
    lacking = recorded.lacking(recorded.RELEASES[-1])
    groups = {name: group for group in tables.spellings() for name in group}
    everything = {tuple(groups.get(name, [name])) for name in public_functions()}
    supported = [[name for name in group if name not in lacking] for group in sorted(everything)]
    return list(filter(None, supported))


def text():
    probed, everything = called().keys(), functions()
    left = sorted(
        f"tf.{group[0]}".rpartition(".")[::2] for group in everything if probed.isdisjoint(group)
    )
    lines = [f"# {len(left)} of the {len(everything)} supported public functions have no probe."]
    for module, names in itertools.groupby(left, lambda each: each[0]):
        listed = " ".join(name for _, name in names)
        lines += textwrap.wrap(f"{module}: {listed}", 100, subsequent_indent="    ")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), "utf-8")
