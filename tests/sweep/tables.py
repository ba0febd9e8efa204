"""Reads the sweep's text files: the probes, their recordings, and the accepted differences."""

import re
from collections import namedtuple
from pathlib import Path

from tests.support.programs import same_line

HERE = Path(__file__).parent
AREAS = sorted(path.stem for path in HERE.glob("probes/*.txt"))
CALL = re.compile(r"\btf\.([\w.]+)(?=\()")
_CHOICES = re.compile(r"\{([\w.]+(?: [\w.]+)+)\}")
_SAME = "same"

Row = namedtuple("Row", "probe variants releases reason")


def lines_of(name):
    lines = (HERE / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def expanded(line):
    """`tf.{sin cos}(x)` stands for two probes."""
    match = _CHOICES.search(line)
    if not match:
        return [line]
    start, end = line[: match.start()], line[match.end() :]
    return [each for word in match.group(1).split() for each in expanded(start + word + end)]


def probes(area):
    return [probe for line in lines_of(f"probes/{area}.txt") for probe in expanded(line)]


def read_recording(area):
    """For each probe, the outcome of each variant: its values, then ` | ` and static shapes."""
    recording = {}
    exists = (HERE / f"recorded/{area}.txt").exists()
    for line in lines_of(f"recorded/{area}.txt") if exists else []:
        if not line.startswith(" "):
            outcomes = recording[line] = {}
            continue
        variants, _, outcome = line.strip().partition(": ")
        for variant in variants.split(", "):
            is_same = outcome.partition(" | ")[0] == _SAME
            outcomes[variant] = outcome.replace(_SAME, _model(outcomes, variant), is_same)
    return recording


def write_recording(area, recording):
    lines = ["# What TensorFlow 1.13.1 gave. docs/development.md explains the notation."]
    for probe, outcomes in recording.items():
        grouped, earlier = {}, {}
        for variant, outcome in outcomes.items():
            values, bar, shapes = outcome.partition(" | ")
            is_same = values == _model(earlier, variant)
            grouped.setdefault((_SAME if is_same else values) + bar + shapes, []).append(variant)
            earlier[variant] = outcome
        lines += [probe, *(f"  {', '.join(names)}: {text}" for text, names in grouped.items())]
    (HERE / f"recorded/{area}.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _model(outcomes, variant):
    """The values that `same` stands for."""
    model = "gradient" if variant == "eager gradient" else "call"
    return outcomes.get(model, "").partition(" | ")[0]


def agrees(want, got):
    """The values are equal, and each static shape knows at least what 1.13.1's knew."""
    (values, _, shapes), (our_values, _, our_shapes) = want.partition(" | "), got.partition(" | ")
    pairs = list(zip(shapes.split(), our_shapes.split()))
    patterns = [
        ".*" if old == "*" else re.escape(old).replace(r"\?", r"(\?|\d+)") for old, _ in pairs
    ]
    return (
        same_line(values, our_values)
        and len(pairs) == len(shapes.split())
        and all(re.fullmatch(pattern, new) for pattern, (_, new) in zip(patterns, pairs))
    )


def rows():
    """The accepted differences."""
    found = []
    for line in lines_of("differences.txt"):
        if line.startswith("["):
            releases, _, reason = line[1:].partition("] ")
            first, last = (tuple(map(int, each.split("."))) for each in releases.split(" to "))
        else:
            variants, _, probe = line.strip().partition(": ")
            found += [
                Row(each, variants.split(", "), (first, last), reason) for each in expanded(probe)
            ]
    return found


def spellings():
    """Groups of public names that were one function in 1.13.1."""
    return [line.split() for line in lines_of("recorded/spellings.txt")]


def covers(word, variant):
    """In a row, `all` is every variant, and `numpy` also stands for `numpy 1 2`."""
    return word == "all" or f"{variant} ".startswith(f"{word} ")
