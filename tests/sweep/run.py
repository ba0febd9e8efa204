"""Runs the requests in `requests.json`, and writes what they gave to `outcomes.json`.

A request is a probe with its variants. With none, it is every variant that works.
"""

import gc
import json
import os
import sys
import tempfile
import warnings
from pathlib import Path

import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.sweep.tables import agrees  # noqa: E402
from tests.sweep.trial import SHAPES, Trial  # noqa: E402


def explore(probe, prefix):
    plain = Trial(probe, "call")
    found = {"call": plain.outcome()}
    if found["call"].startswith("raises"):
        is_about_data = not prefix or isinstance(plain.error, tf.OpError)
        return {prefix + "call": found["call"]} if is_about_data else {}
    for variant in ["gradient"] + ([] if prefix else ["name", "variables", *SHAPES]):
        if variant in SHAPES and not plain.has_inputs:
            continue
        outcome = Trial(probe, variant).outcome()
        if outcome.strip("-() ") and not outcome.startswith("raises"):
            found[variant] = outcome
    for form, changeable in plain.changeable.items():
        # As many arguments as can take this form without changing the values.
        accepted = form
        for key in changeable:
            outcome = Trial(probe, f"{accepted} {key}").outcome()
            if agrees(found["call"].partition(" | ")[0], outcome):
                found.pop(accepted, None)
                accepted += f" {key}"
                found[accepted] = outcome
    return {prefix + variant: outcome for variant, outcome in found.items()}


def replay(probe, variants):
    found = {}
    for variant in variants:
        trial = Trial(probe, variant)
        found[variant] = trial.outcome()
        if trial.error:
            print(f"{probe}, {variant}: {str(trial.error)[-300:]!r}", file=sys.stderr)
    return found


def main(mode):
    warnings.simplefilter("ignore")
    tf.logging.set_verbosity(tf.logging.ERROR)
    if mode == "eager":
        tf.enable_eager_execution()
    prefix = "eager " if mode == "eager" else ""
    home, outcomes = Path.cwd(), {}
    requests = json.loads((home / "requests.json").read_text())
    os.chdir(tempfile.mkdtemp(dir=home))
    # Or else a sixth of the time goes on searching TensorFlow's modules for garbage.
    gc.set_threshold(100_000)
    for probe, variants in requests.items():
        # If TensorFlow crashes, this says where.
        print(probe, flush=True)
        outcomes[probe] = explore(probe, prefix) if variants is None else replay(probe, variants)
    (home / "outcomes.json").write_text(json.dumps(outcomes))


main(*sys.argv[1:])
