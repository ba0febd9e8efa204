"""Each program under `cases` and `examples` prints what real TensorFlow 1.13.1 printed."""

import re
from pathlib import Path

import pytest

from tests.support.programs import differences, output, python
from tfcompat import (
    backend,
)
from tfcompat.backend import features

HERE = Path(__file__).parent
RELEASE = features.RELEASE

DRIFTED = RELEASE == (1, 15), "it is TensorFlow 1.15's own code, which differs from 1.13.1's"

# The cases that some releases cannot meet: whether this is one, and the reason.
UNMET = {
    "relocated/small_modules": (
        RELEASE in [(1, 15), (2, 10)],
        "1.15's own code differs, and the Lite converter of 2.10 prints a line of its own",
    ),
    "host/host_stays_modern": (RELEASE < (2, 16), "Keras 3 came with TensorFlow 2.16"),
    "host/queue_feeds_keras": (RELEASE < (2, 10), "it needs the Keras of TensorFlow 2.10"),
    **dict.fromkeys(
        """
        host/legacy_model_trains_eagerly host/module_keeps_the_gradient_of_a_defun
        host/seeded_module_draws_anew_in_each_call
        """.split(),
        (RELEASE < (2, 4), "tfcompat.module needs TensorFlow 2.4"),
    ),
    **dict.fromkeys(
        """
        answers/contrib_testing_helpers answers/distributions_check_when_run
        answers/keras_build_on_a_tape answers/keras_subclass_habits answers/test_util_decorators
        answers/estimator_exports_by_the_old_name answers/keras_cells_and_old_members
        answers/keras_fit_arguments answers/keras_in_a_graph answers/keras_layers_as_they_were
        answers/keras_layer_that_needs_values answers/keras_training_flag
        estimators/canned_estimators estimators/dnn_classifier_feature_columns
        estimators/experiments estimators/heads_and_extenders estimators/hooks_and_exporters
        estimators/keras_models estimators/serving_and_strategy_helpers
        estimators/tpu_helpers_without_a_tpu relocated/eager_tools
        estimators/layer_annotations relocated/evaluators
        models/keras_eager_training models/keras_every_layer
        models/keras_functions models/keras_stock_networks models/keras_training_and_saving
        models/layers_and_cells_each models/private_names sequences/seq2seq_attention
        answers/keras_eager_freezing answers/keras_weights_come_and_go estimators/rnn_estimators
        relocated/graph_editor_views relocated/split_checkpoints
        sequences/seq2seq_helpers slim/changed_in_1_15 surroundings/old_pickles
        """.split(),
        DRIFTED,
    ),
}


def cases(*folders):
    found = sorted(path for folder in folders for path in HERE.glob(f"{folder}/*.py"))
    assert found
    names = {path: f"{path.parent.name}/{path.stem}" for path in found}
    return [pytest.param(path, id=name, marks=marks(name)) for path, name in names.items()]


def marks(name):
    is_unmet, reason = UNMET.get(name, (False, ""))
    return [pytest.mark.xfail(reason=reason, strict=True)] if is_unmet else []


def reference(case):
    folder = HERE / "example_outputs" if case.parent.name == "examples" else case.parent
    return folder / f"{case.stem}.out"


def check(case, done):
    found = differences(reference(case).read_text("utf-8"), output(done))
    assert not found, "\n".join(found)


LEGACY = [
    each
    for each in cases("cases/*", "../examples")
    if not each.id.startswith(("forward/", "host/"))
]


@pytest.mark.parametrize("case", LEGACY + cases("cases/forward"))
def test_case_in_both_modes(case, command, tmp_path_factory):
    def with_the_speed_ups_and_without(*mode):
        done = command("run", "--explain", *mode, case, cwd=tmp_path_factory.mktemp("on"))
        check(case, done)
        if re.search(r": (partly )?sped up", done.stderr):
            folder = tmp_path_factory.mktemp("off")
            check(case, command("run", *mode, case, cwd=folder, env={"TFCOMPAT_VECTORIZE": "0"}))
        return done

    # A script that needs a graph is switched before its first line, so that was the default mode.
    if f"tfcompat: {case.name} uses" not in with_the_speed_ups_and_without("--eager").stderr:
        with_the_speed_ups_and_without()


@pytest.mark.parametrize(
    "case", [each for each in LEGACY if "TWIN" in each.values[0].read_text("utf-8")]
)
def test_twin_in_a_graph(case, command, tmp_path):
    check(case, command("run", case, cwd=tmp_path, env={"TWIN": "1"}))


@pytest.mark.parametrize("case", cases("cases/host", "cases/forward"))
def test_tf2_program_under_plain_python(case, tmp_path):
    check(case, python(case, cwd=tmp_path))


@pytest.mark.parametrize("case", cases("known_differences"))
def test_known_difference_still_differs(case, command, tmp_path):
    printed = output(command("run", case, cwd=tmp_path))
    found = differences(reference(case).read_text("utf-8"), printed)
    last_alike = (1, 15) if case.stem == "seeded_shuffle_then_repeat" else (1, 13)
    assert bool(found) == (RELEASE > last_alike)


@pytest.mark.parametrize(
    "case", [pytest.param(*each.values, id=each.id) for each in LEGACY + cases("known_differences")]
)
def test_reference(case, request, tmp_path):
    if not request.config.getoption("plain"):
        pytest.skip("needs --plain")
    assert backend.root.__version__ == "1.13.1"
    done = request.getfixturevalue("plain")(case, cwd=tmp_path, env={"TWIN": "1"})
    if request.config.getoption("record") and not reference(case).exists():
        reference(case).write_text(output(done), "utf-8")
    check(case, done)
