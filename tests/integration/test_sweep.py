"""Each probe in `sweep/probes` gives what TensorFlow 1.13.1 gave, or has a row with a reason."""

import functools
import json

import pytest
import tensorflow as tf

from tests.support.programs import output
from tests.sweep import tables, unprobed
from tfcompat import backend, versions
from tfcompat.core.placeholders import is_unsupported

RELEASE = versions.loaded_release()
ROWS = tables.rows()
PROGRAM = tables.HERE / "run.py"


def outcomes(run, requests, folder):
    """Runs the variants of each probe that `requests` lists, or all that work if it says None."""
    found, errors = {probe: {} for probe in requests}, ""
    for mode in ("graph", "eager"):
        chosen = {
            probe: variants and [v for v in variants if v.startswith("eager") == (mode == "eager")]
            for probe, variants in requests.items()
        }
        (folder / "requests.json").write_text(json.dumps(chosen))
        done = run(PROGRAM, mode, cwd=folder)
        assert done.returncode == 0, done.stdout[-200:] + done.stderr[-2000:]
        errors += done.stderr
        for probe, more in json.loads((folder / "outcomes.json").read_text()).items():
            found[probe].update(more)
    return found, errors.splitlines()


def differences(run, recording, folder):
    """A description of each difference, by its probe and variant."""
    got, errors = outcomes(run, {probe: list(each) for probe, each in recording.items()}, folder)
    return {
        (probe, variant): f"{variant}: {probe}\n  want {want}\n   got {got[probe][variant]}"
        + "".join(f"\n  {line}" for line in errors if line.startswith(f"{probe}, {variant}: "))
        for probe, wanted in recording.items()
        for variant, want in wanted.items()
        if not tables.agrees(want, got[probe][variant])
    }


def rows_for(probe):
    return [
        row for row in ROWS if row.probe == probe and row.releases[0] <= RELEASE <= row.releases[1]
    ]


def is_explained(probe, variant):
    return any(tables.covers(word, variant) for row in rows_for(probe) for word in row.variants)


def lookup(name):
    return functools.reduce(getattr, name.split("."), tf)


def require_none(problems):
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.mark.parametrize("area", tables.AREAS)
def test_area(area, run_case, tmp_path):
    recording = tables.read_recording(area)
    assert list(recording) == tables.probes(area), "record the new probes on 1.13.1"
    found = differences(run_case, recording, tmp_path)
    stale = [
        f"no longer differs: {word}: {probe}"
        for probe, variants in recording.items()
        for word in [word for row in rows_for(probe) for word in row.variants]
        if not any((probe, each) in found and tables.covers(word, each) for each in variants)
    ]
    require_none([text for key, text in found.items() if not is_explained(*key)] + stale)


def test_other_spellings(run_case, tmp_path):
    """Names that were one function in 1.13.1 are one here, or else each passes its probe."""
    recorded = {k: v for area in tables.AREAS for k, v in tables.read_recording(area).items()}
    called, respelled = unprobed.called(), {}
    for group in unprobed.functions():
        probed = [name for name in group if name in called]
        tested = list(map(lookup, probed))
        for name in group if probed else []:
            if not is_unsupported(lookup(name)) and lookup(name) not in tested:
                tested.append(lookup(name))
                probe = called[probed[0]]
                respelled[probe.replace(f"tf.{probed[0]}(", f"tf.{name}(")] = {
                    variant: outcome
                    for variant, outcome in recorded[probe].items()
                    if not is_explained(probe, variant)
                }
    found = differences(run_case, respelled, tmp_path)
    require_none([text for key, text in found.items() if not is_explained(*key)])


def test_each_row_is_about_a_probe():
    probes = {probe for area in tables.AREAS for probe in tables.probes(area)}
    assert [row.probe for row in ROWS if row.probe not in probes] == []


def test_the_list_of_functions_without_a_probe_is_exact():
    assert unprobed.FILE.read_text("utf-8") == unprobed.text(), "run python -m tests.sweep.unprobed"


@pytest.fixture
def real(request):
    if not request.config.getoption("plain"):
        pytest.skip("needs --plain")
    assert backend.root.__version__ == "1.13.1"
    return request.getfixturevalue("plain")


@pytest.mark.parametrize("area", tables.AREAS)
def test_reference(area, real, request, tmp_path):
    recording = tables.read_recording(area)
    if request.config.getoption("record"):
        new = [probe for probe in tables.probes(area) if probe not in recording]
        for probe, found in outcomes(real, dict.fromkeys(new), tmp_path)[0].items():
            # Eagerly, an error may only mean that the function needs a graph.
            recording[probe] = {
                variant: outcome
                for variant, outcome in found.items()
                if variant == "call" or area == "bad_data" or not outcome.startswith("raises")
            }
        recording = {probe: recording[probe] for probe in tables.probes(area)}
        tables.write_recording(area, recording)
    require_none(list(differences(real, recording, tmp_path).values()))
    raising = [probe for probe, each in recording.items() if each["call"].startswith("raises")]
    assert raising == (list(recording) if area == "bad_data" else [])


def test_reference_spellings(real, request, tmp_path):
    (tmp_path / "names.txt").write_text("\n".join(unprobed.public_functions()))
    listed = output(real(tables.HERE / "list_spellings.py", cwd=tmp_path))
    stored = tables.HERE / "recorded" / "spellings.txt"
    if request.config.getoption("record") and not stored.exists():
        stored.write_text(listed, "utf-8")
    assert stored.read_text("utf-8") == listed
