"""Each program under `cases` and `examples` prints what real TensorFlow 1.13.1 printed."""

import importlib.util
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.programs import differences, output, python
from tfcompat import backend
from tfcompat.backend import features
from tfcompat.versions import release_of

TESTS = Path(__file__).parents[1]
RELEASE = features.RELEASE

DRIFTED = RELEASE == (1, 15), "it is TensorFlow 1.15's own code, which differs from 1.13.1's"

# The cases that some releases cannot meet: whether this is one, and the reason.
UNMET = {
    "contrib_lite/convert_and_interpret": (RELEASE == (2, 10), "its converter prints a line"),
    "libraries/numpy_arguments": (
        sys.version_info < (3, 9),
        "code is rewritten from Python 3.9 on",
    ),
    "libraries/numpy_text_and_types_of_2019": (
        sys.version_info < (3, 9) and release_of(np.__version__) >= (1, 20),
        "code is rewritten from Python 3.9 on",
    ),
    "contrib_learn/reading_batches_eagerly": (
        RELEASE < (2, 0),
        "TensorFlow 1 has its own contrib.learn, which reads only in a graph",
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
        contrib_checkpoint/split_checkpoints contrib_distribute/serving_and_strategy_helpers
        contrib_eager/eager_tools
        contrib_eager/bad_arguments contrib_graph_editor/bad_arguments
        contrib_eager/evaluators contrib_estimator/heads_and_extenders
        contrib_estimator/layer_annotations contrib_estimator/rnn_estimators
        contrib_graph_editor/graph_editor_views contrib_learn/experiments
        contrib_nn/activations_and_losses
        contrib_seq2seq/seq2seq_attention contrib_seq2seq/seq2seq_helpers
        contrib_slim/changed_in_1_15 contrib_testing/contrib_testing_helpers
        contrib_tpu/tpu_helpers_without_a_tpu estimator/canned_estimators
        estimator/dnn_classifier_feature_columns estimator/estimator_exports_by_the_old_name
        estimator/hooks_and_exporters estimator/keras_models keras/keras_build_on_a_tape
        keras/keras_cells_and_old_members keras/keras_eager_freezing keras/keras_eager_training
        keras/keras_every_layer keras/keras_fit_arguments keras/keras_functions
        keras/keras_in_a_graph keras/keras_layer_that_needs_values keras/keras_layers_as_they_were
        keras/keras_stock_networks keras/keras_subclass_habits keras/keras_training_and_saving
        keras/keras_training_flag keras/keras_weights_come_and_go layers/layers_and_cells_each
        data/dataset_statistics_tags data/iterator_checkpoints_hold_the_dataset
        data/parallel_interleave_opens_inputs_in_turn
        contrib_gan/every_score contrib_gan/gan_scores_from_activations
        contrib_saved_model/save_keras_model_from_contrib keras/keras_private_data_helpers
        python/matmul_with_broadcast
        libraries/old_pickles python/private_names python/test_util_decorators
        """.split(),
        DRIFTED,
    ),
}

# These need a library that not every environment has.
NEEDS = {
    f"libraries/{package}_of_2019": package
    for package in "cv2 gym imageio librosa matplotlib networkx skimage sklearn".split()
}
# The references that `reference2019` checks, since they need the libraries of that time.
OF_2019 = re.compile(
    r"standalone_keras/|libraries/(\w+_of_2019|label_text_|scipy_|numpy_arg|numpy_prom|weights_in)"
)

# The sample that `tox -e quick` runs: one short case for each of the main parts.
QUICK = """
    contrib_crf/contrib_crf_scores_and_decoding contrib_data/contrib_data_spellings
    contrib_framework/arg_scope_from_its_deep_module contrib_rnn/contrib_rnn_block_cells
    data/tagged_sentences_padded_batch estimator/canned_linear_classifier
    io/parse_defaults_and_errors keras/keras_predict_classes layers/layers_dense_reuse_dropout
    libraries/removed_names tf/frozen_graph_with_a_contrib_op tf/variables_and_scopes
    train/table_shuffle_batch
""".split()


def cases(*folders):
    found = sorted(path for folder in folders for path in TESTS.glob(f"{folder}/*.py"))
    assert found
    names = {path: f"{path.parent.name}/{path.stem}" for path in found}
    return [pytest.param(path, id=name, marks=marks(name)) for path, name in names.items()]


def marks(name):
    is_unmet, reason = UNMET.get(name, (False, ""))
    found = [pytest.mark.xfail(reason=reason, strict=True)] if is_unmet else []
    if name in NEEDS and not importlib.util.find_spec(NEEDS[name]):
        found.append(pytest.mark.skip(reason=f"needs {NEEDS[name]}"))
    return found + ([pytest.mark.quick] if name in QUICK else [])


def reference(case):
    folder = TESTS / "example_outputs" if TESTS not in case.resolve().parents else case.parent
    return folder / f"{case.stem}.out"


def check(case, done):
    found = differences(reference(case).read_text("utf-8"), output(done))
    assert not found, "\n".join(found)


LEGACY = [
    each
    for each in cases("cases/*", "../examples")
    if not each.id.startswith(("forward/", "host/"))
]


@pytest.mark.quick
def test_each_listed_case_exists():
    listed = [*UNMET, *QUICK]
    assert [name for name in listed if not (TESTS / "cases" / f"{name}.py").exists()] == []


@pytest.mark.parametrize("case", LEGACY + cases("cases/forward"))
def test_case_in_both_modes(case, run_case, tmp_path_factory):
    def with_the_speed_ups_and_without(*mode):
        done = run_case("--explain", *mode, case, cwd=tmp_path_factory.mktemp("on"))
        check(case, done)
        if re.search(r": (partly )?sped up", done.stderr):
            folder = tmp_path_factory.mktemp("off")
            check(case, run_case(*mode, case, cwd=folder, env={"TFCOMPAT_VECTORIZE": "0"}))
        return done

    if case.parent.name == "standalone_keras":  # In eager mode, `keras` is the installed one.
        with_the_speed_ups_and_without()
    # A script that needs a graph is switched before its first line, so that was the default mode.
    elif f"tfcompat: {case.name} uses" not in with_the_speed_ups_and_without("--eager").stderr:
        with_the_speed_ups_and_without()


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(*each.values, id=each.id)
        for each in LEGACY
        if "TWIN" in each.values[0].read_text("utf-8")
    ],
)
def test_twin_in_a_graph(case, run_case, tmp_path):
    check(case, run_case(case, cwd=tmp_path, env={"TWIN": "1"}))


@pytest.mark.parametrize("case", cases("cases/host", "cases/forward"))
def test_tf2_program_under_plain_python(case, tmp_path):
    check(case, python(case, cwd=tmp_path))


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(*each.values, id=each.id)
        for each in LEGACY + cases("known_differences")
        if "/python2_" not in each.id  # `test_python2.py` checks those.
    ],
)
def test_reference(case, request, tmp_path):
    if not request.config.getoption("plain"):
        pytest.skip("needs --plain")
    assert backend.root.__version__ == "1.13.1"
    if bool(OF_2019.match(request.node.callspec.id)) != np.__version__.startswith("1.16."):
        pytest.skip("the other of `reference` and `reference2019` checks it")
    done = request.getfixturevalue("plain")(case, cwd=tmp_path, env={"TWIN": "1"})
    if request.config.getoption("record") and not reference(case).exists():
        reference(case).write_text(output(done), "utf-8")
    check(case, done)
